import { constants } from 'node:fs';
import { lstat, open, readdir, rename, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Readable } from 'node:stream';
import { createInputError, LlmorchError } from '@llmorch/protocol';
import type { SharedFile } from './message-file.ts';
import { message } from './messages.ts';
import { ignoreErrorCodes, type SessionDirectory } from './session-directory.ts';

/** `AsyncIterable` includes readable streams. */
export type SharedContent = string | Uint8Array | AsyncIterable<string | Uint8Array>;

/** The `shared` directory. Each `name` is a relative path with `/` as the separator. */
export class SharedDirectory {
  readonly #session: SessionDirectory;

  constructor(session: SessionDirectory) {
    this.#session = session;
  }

  /** Creates or replaces file `name` atomically. The result can be attached to a message. */
  write(name: string, content: SharedContent, mimeType = 'application/octet-stream'): Promise<SharedFile> {
    return this.#session.run(async () => {
      const segments = toPathSegments(name);
      await this.#session.createDirectory(...segments.slice(0, -1));
      const path = await this.#session.resolvePath(...segments);
      let size = 0;
      await this.#session.writeFileAtomically(content, path, async (tempPath) => {
        ({ size } = await lstat(tempPath));
        await rename(tempPath, path);
      });
      return { path: name, name: basename(name), mimeType, size };
    });
  }

  read(name: string): Promise<Readable> {
    return this.#session.run(async () => {
      const handle = await open(await this.locate(name), constants.O_RDONLY | constants.O_NOFOLLOW);
      return handle.createReadStream();
    });
  }

  /** Returns the absolute path of `name`, or rejects if it is not an existing regular file. */
  locate(name: string): Promise<string> {
    return this.#session.run(async () => {
      const path = await this.#session.resolvePath(...toPathSegments(name));
      if ((await lstat(path).catch(ignoreErrorCodes('ENOENT')))?.isFile()) return path;
      throw createInputError(message('mailbox.missing', { name: JSON.stringify(name) }));
    });
  }

  /** Lists the regular files in `directory` (default: the top level), sorted by name. */
  list(directory?: string): Promise<string[]> {
    return this.#session.run(async () => {
      const segments = directory === undefined ? ['shared'] : toPathSegments(directory);
      const path = await this.#session.resolvePath(...segments);
      const files = (await readdir(path, { withFileTypes: true })).filter((entry) => entry.isFile());
      return files.map(({ name }) => (directory === undefined ? name : `${directory}/${name}`)).sort();
    });
  }

  /** Removes the file, symbolic link or directory `name`, recursively. */
  remove(name: string): Promise<void> {
    return this.#session.run(async () => {
      const parent = await this.#session.resolvePath(...toPathSegments(name).slice(0, -1));
      await rm(join(parent, basename(name)), { recursive: true, force: true });
    });
  }
}

function toPathSegments(name: string): string[] {
  const segments = name.split('/');
  // A lone surrogate would be encoded as U+FFFD, so different names would map to the same file.
  if (!segments.some((segment) => /^\.{0,2}$|[\\\0\p{Cs}]/u.test(segment))) return ['shared', ...segments];
  throw new LlmorchError('not_allowed', message('mailbox.badName', { name: JSON.stringify(name) }));
}
