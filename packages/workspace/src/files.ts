import { createHash } from 'node:crypto';
import { createReadStream, type Stats } from 'node:fs';
import { copyFile, lstat, readlink, stat, utimes } from 'node:fs/promises';

const MAX_CONCURRENT_FILES = 16;

/** Resolves with `undefined` if `path` does not exist. */
export function tryLstat(path: Buffer | string): Promise<Stats | undefined> {
  return lstat(path).catch((error) => {
    if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR') throw error;
    return undefined;
  });
}

/** Git stores only regular files and symlinks as blobs. */
export function isBlob(stats: Stats | undefined): stats is Stats {
  return stats !== undefined && (stats.isFile() || stats.isSymbolicLink());
}

export function getGitMode(stats: Stats): string {
  if (stats.isSymbolicLink()) return '120000';
  return stats.mode & 0o100 ? '100755' : '100644';
}

/** Returns the unfiltered blob id of `path`, and whether its content has a carriage return. */
export async function readBlob(path: Buffer, stats: Stats, idLength = 40): Promise<{ id: string; hasCr: boolean }> {
  const hash = createHash(idLength === 40 ? 'sha1' : 'sha256').update(`blob ${stats.size}\0`);
  let hasCr = false;
  for await (const chunk of stats.isFile() ? createReadStream(path) : [await readlink(path, 'buffer')]) {
    hash.update(chunk);
    hasCr ||= chunk.includes('\r');
  }
  return { id: hash.digest('hex'), hasCr };
}

/** Preserves the mtime, which git uses to detect racily clean index entries. */
export async function copyIndex(from: string, to: string): Promise<void> {
  const { atime, mtime } = await stat(from);
  await copyFile(from, to);
  await utimes(to, atime, mtime);
}

/** Runs `action` with bounded concurrency, so that many files do not exhaust the descriptors. */
export async function forEachFile<T>(items: Iterable<T>, action: (item: T) => Promise<void>): Promise<void> {
  const queue = [...items].values();
  const drainQueue = async () => {
    for (const item of queue) await action(item);
  };
  await Promise.all(Array.from({ length: MAX_CONCURRENT_FILES }, drainQueue));
}
