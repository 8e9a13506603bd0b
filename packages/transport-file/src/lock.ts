import { mkdir, readdir, rename, rm, rmdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { isOwnerAlive } from './owner.ts';
import type { BoxContext } from './read-box.ts';
import { ignoreErrorCodes, STATE_DIRECTORY } from './session-directory.ts';

type ReleaseLock = () => Promise<void>;

/**
 * Locks message file `name`. Returns a function that releases the lock, or `undefined` if a live process holds it.
 *
 * A lock is a directory with one entry, named after its holder. `rename` replaces only a missing or empty directory,
 * and a dead holder's entry is removed by name, so only one of two concurrent takeovers can succeed.
 */
export async function tryAcquireLock({ session, box }: BoxContext, name: string): Promise<ReleaseLock | undefined> {
  const getLockPath = () => session.resolvePath(STATE_DIRECTORY, box, name);
  const path = await getLockPath();
  for (const holder of (await readdir(path).catch(ignoreErrorCodes('ENOENT'))) ?? []) {
    if (await isOwnerAlive(holder)) return undefined;
    await rm(join(path, holder), { recursive: true, force: true });
  }

  const tempPath = await session.createTempPath();
  const holder = basename(tempPath);
  await mkdir(join(tempPath, holder), { recursive: true, mode: 0o700 });
  const isAcquired = await rename(tempPath, path).then(() => true, ignoreErrorCodes('ENOTEMPTY', 'EEXIST'));
  if (!isAcquired) {
    await rm(tempPath, { recursive: true });
    return undefined;
  }
  return async () => {
    await rmdir(join(await getLockPath(), holder)).catch(ignoreErrorCodes('ENOENT'));
    await rmdir(path).catch(ignoreErrorCodes('ENOENT', 'ENOTEMPTY', 'EEXIST'));
  };
}
