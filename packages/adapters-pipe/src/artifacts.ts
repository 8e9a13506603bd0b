import { randomUUID } from 'node:crypto';
import { copyFile, lstat, mkdir, readdir, rename, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, isAbsolute, join, resolve } from 'node:path';
import { type Attachment, createInputError, getErrorMessage } from '@llmorch/protocol';
import { message } from './messages.ts';

const HOUR_MS = 3_600_000;
const RETENTION_MS = 7 * 24 * HOUR_MS;

/** Moves one reply's `files` out of the agent's temp directory, which is deleted when the agent exits. */
export type SaveArtifacts = (files: readonly Omit<Attachment, 'size'>[]) => Promise<Attachment[]>;

export function createArtifactStore(artifactsDir: string | undefined): SaveArtifacts {
  // The XDG specification requires that a relative path is ignored.
  const { XDG_CACHE_HOME: cacheHome = '' } = process.env;
  const cacheDirectory = isAbsolute(cacheHome) ? cacheHome : join(homedir(), '.cache');
  const root = resolve(artifactsDir ?? join(cacheDirectory, 'llmorch', 'artifacts'));
  let prunedAt = 0;

  return async (files) => {
    if (files.length === 0) return [];
    if (artifactsDir === undefined && Date.now() - prunedAt > HOUR_MS) {
      prunedAt = Date.now();
      // Errors are ignored: another process may be pruning concurrently, and the next run removes what remains.
      pruneExpiredArtifacts(root).catch(() => {});
    }
    const directory = join(root, randomUUID());
    try {
      const savedByPath = new Map<string, Attachment>();
      for (const file of files) {
        if (savedByPath.has(file.path)) continue;
        // Two artifacts may have the same file name.
        const subdirectory = join(directory, String(savedByPath.size));
        const path = join(subdirectory, basename(file.path));
        await mkdir(subdirectory, { recursive: true, mode: 0o700 });
        await rename(file.path, path).catch((error) =>
          error.code === 'EXDEV' ? copyFile(file.path, path) : Promise.reject(error),
        );
        savedByPath.set(file.path, { ...file, path, size: (await lstat(path)).size });
      }
      return [...savedByPath.values()];
    } catch (cause) {
      await rm(directory, { recursive: true, force: true }).catch(() => {});
      const errorMessage = message('pipe.artifactsNotSaved', { path: root, detail: getErrorMessage(cause) });
      throw createInputError(errorMessage, { cause });
    }
  };
}

async function pruneExpiredArtifacts(root: string): Promise<void> {
  for (const name of await readdir(root)) {
    const directory = join(root, name);
    if (Date.now() - (await lstat(directory)).mtimeMs > RETENTION_MS)
      await rm(directory, { recursive: true, force: true });
  }
}
