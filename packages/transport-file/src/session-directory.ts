import { randomUUID } from 'node:crypto';
import { chmod, lstat, mkdir, open, readdir, realpath, rm, rmdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { createInputError, getErrorMessage, LlmorchError } from '@llmorch/protocol';
import { message } from './messages.ts';
import { getOwnerId, isOwnerAlive } from './owner.ts';

export const STATE_DIRECTORY = '.mailbox';
const SUBDIRECTORIES = ['inbox', 'outbox', 'shared', STATE_DIRECTORY];

/** Returns a `catch` handler that ignores system errors with one of `codes`, and rethrows all others. */
export function ignoreErrorCodes(...codes: string[]): (error: NodeJS.ErrnoException) => undefined {
  return (error) => {
    if (!codes.includes(error.code ?? '')) throw error;
  };
}

/** The mailbox's root directory. Every path that the mailbox accesses is resolved through this class. */
export class SessionDirectory {
  readonly root: string;
  readonly #ownerId: string | undefined;
  readonly #closeController = new AbortController();
  readonly closed: AbortSignal = this.#closeController.signal;

  private constructor(root: string, ownerId: string | undefined) {
    this.root = root;
    this.#ownerId = ownerId;
  }

  static open(directory: string): Promise<SessionDirectory> {
    return wrapErrors(directory, async () => {
      await mkdir(directory, { recursive: true, mode: 0o700 });
      const session = new SessionDirectory(await realpath(directory), await getOwnerId(process.pid));
      // Another writer may have created these directories world-readable.
      await Promise.all(SUBDIRECTORIES.map(async (name) => chmod(await session.createDirectory(name), 0o700)));
      await Promise.all(['inbox', 'outbox'].map((box) => session.createDirectory(STATE_DIRECTORY, box)));
      const tempDirectory = await session.createDirectory(STATE_DIRECTORY, 'drafts');
      for (const name of await readdir(tempDirectory)) {
        if (!(await isOwnerAlive(name))) await rm(join(tempDirectory, name), { recursive: true, force: true });
      }
      return session;
    });
  }

  /** Runs `operation`, or rejects if the mailbox is closed. */
  async run<Result>(operation: () => Promise<Result>): Promise<Result> {
    this.closed.throwIfAborted();
    return wrapErrors(this.root, operation);
  }

  /** Joins `segments` to `root`, and throws if any of them is a symbolic link. The path does not have to exist. */
  async resolvePath(...segments: string[]): Promise<string> {
    let path = this.root;
    for (const segment of segments) {
      path = join(path, segment);
      const stats = await lstat(path).catch(ignoreErrorCodes('ENOENT'));
      if (stats?.isSymbolicLink()) throw new LlmorchError('not_allowed', message('mailbox.symlink', { path }));
    }
    return path;
  }

  async createDirectory(...segments: string[]): Promise<string> {
    const path = await this.resolvePath(...segments);
    const firstCreated = await mkdir(path, { recursive: true, mode: 0o700 });
    for (let directory = path; firstCreated && directory.length >= firstCreated.length; directory = dirname(directory))
      await fsyncPath(dirname(directory));
    return path;
  }

  /** Returns a unique path prefixed with `#ownerId`, so that files left by a crash can be identified and removed. */
  async createTempPath(): Promise<string> {
    return join(await this.resolvePath(STATE_DIRECTORY, 'drafts'), `${this.#ownerId}.${randomUUID()}`);
  }

  /** Writes `content` to a temp file, calls `moveFile` to create `target` atomically, and resolves after the fsync. */
  async writeFileAtomically(
    content: Parameters<typeof writeFile>[1],
    target: string,
    moveFile: (tempPath: string, target: string) => Promise<void>,
  ): Promise<void> {
    const tempPath = await this.createTempPath();
    try {
      await writeFile(tempPath, content, { flag: 'wx', mode: 0o600 });
      await fsyncPath(tempPath);
      await moveFile(tempPath, target);
      await fsyncPath(dirname(target));
    } finally {
      await rm(tempPath, { force: true });
    }
  }

  close(): void {
    this.#closeController.abort(new LlmorchError('closed', message('mailbox.closed', { path: this.root })));
  }

  /** Deletes `SUBDIRECTORIES`, and `root` only if it is then empty. `rm` removes a symbolic link, not its target. */
  remove(): Promise<void> {
    return wrapErrors(this.root, async () => {
      for (const name of SUBDIRECTORIES) await rm(join(this.root, name), { recursive: true, force: true });
      await rmdir(this.root).catch(ignoreErrorCodes('ENOTEMPTY', 'ENOENT'));
    });
  }
}

async function fsyncPath(path: string): Promise<void> {
  const handle = await open(path);
  await handle.sync().finally(() => handle.close());
}

/** Runs `operation`, and wraps any other error in an `LlmorchError` that names `path`. */
export async function wrapErrors<Result>(path: string, operation: () => Promise<Result>): Promise<Result> {
  try {
    return await operation();
  } catch (cause) {
    if (cause instanceof LlmorchError) throw cause;
    throw createInputError(message('mailbox.failed', { path, detail: getErrorMessage(cause) }), {
      cause,
    });
  }
}
