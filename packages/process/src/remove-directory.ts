import { chmod, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';

/** Removes the directory `path` recursively, including read-only subdirectories such as Go's module cache. */
export async function removeDirectory(path: string): Promise<void> {
  const removeTree = () => rm(path, { recursive: true, force: true, maxRetries: 3 });
  await removeTree().catch(() => makeTreeWritable(path).then(removeTree));
}

async function makeTreeWritable(directory: string): Promise<void> {
  // Ignore errors: the failed `rm` may still be deleting entries, and the retry reports any persistent error.
  await chmod(directory, 0o700).catch(() => {});
  for (const entry of await readdir(directory, { withFileTypes: true }).catch(() => [])) {
    if (entry.isDirectory()) await makeTreeWritable(join(directory, entry.name));
  }
}
