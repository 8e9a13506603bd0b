import { existsSync } from 'node:fs';
import { lstat, mkdir, readdir, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { createTempDirectory, type TempDirectory } from '@llmorch/process';
import type { Git } from './git.ts';
import { type GitPath, toDiskPath } from './git-path.ts';
import { type Layout, readLayout, removeUntrackedFiles } from './layout.ts';
import type { Repository } from './repository.ts';

/** A commit's files in a temp directory, with an index that only llmorch writes. */
export interface Checkout {
  readonly repository: Repository;
  readonly tempDirectory: string;
  readonly root: string;
  readonly index: string;
  readonly git: Git;
  /** Resets to the commit's files, and removes all others including `.git`. Returns the submodule paths. */
  restore(signal?: AbortSignal): Promise<readonly GitPath[]>;
  remove(): Promise<void>;
}

const MAX_CACHED_CHECKOUTS = 4;

export type Checkouts = ReturnType<typeof createCheckouts>;

/** Creates checkouts. A large one takes seconds to write, so the files of the last few are cached for reuse. */
export function createCheckouts() {
  const cache: { key: string; layout: Layout; temp: TempDirectory }[] = [];
  let closed = false;

  /** The checkout has its files after `restore`. `directoryName` is the name for its temp directory. */
  async function openCheckout(repository: Repository, commit: string, directoryName?: string): Promise<Checkout> {
    const key = JSON.stringify([repository.gitDir, commit, [...repository.settings]]);
    const temp = createTempDirectory(directoryName);
    const [root, index] = [join(temp.path, 'checkout'), join(temp.path, 'index')];
    const git = repository.createCheckoutGit(root, index);
    const cacheIndex = cache.findLastIndex((cached) => cached.key === key);
    const [cached] = cacheIndex < 0 ? [] : cache.splice(cacheIndex, 1);
    let layout = cached?.layout;
    if (cached)
      await moveFiles(cached.temp.path, temp.path, cached.layout)
        .catch(() => {})
        .finally(cached.temp.remove);

    async function restoreFiles(signal?: AbortSignal) {
      await removeUntrackedFiles(root, layout);
      // Rewrites each file that was modified since it was checked out.
      await git(['read-tree', '--reset', '-u', commit], { signal });
      layout ??= await readLayout(git);
      return layout.submodules;
    }

    async function addToCache(layout: Layout): Promise<void> {
      const cached = { key, layout, temp: createTempDirectory() };
      const moved = await moveFiles(temp.path, cached.temp.path, layout).then(
        () => true,
        () => false,
      );
      if (!moved || closed) return cached.temp.remove();
      if (cache.push(cached) > MAX_CACHED_CHECKOUTS) await cache.shift()?.temp.remove();
    }

    async function removeCheckout(): Promise<void> {
      if (layout && !closed) await addToCache(layout).catch(() => {});
      await temp.remove();
    }

    return { repository, tempDirectory: temp.path, root, index, git, restore: restoreFiles, remove: removeCheckout };
  }

  async function closeCheckouts(): Promise<void> {
    closed = true;
    await Promise.all(cache.splice(0).map(({ temp }) => temp.remove()));
  }

  return { open: openCheckout, close: closeCheckouts, [Symbol.asyncDispose]: closeCheckouts };
}

/** Uses a new root, because CLIs key their state by directory, and a warm one may still have the old as its cwd. */
async function moveFiles(from: string, to: string, { files, directories }: Layout): Promise<void> {
  const [source, target] = [join(from, 'checkout'), join(to, 'checkout')];
  if (!(await lstat(source)).isDirectory()) return;
  await mkdir(target);
  const names = (await readdir(source, 'latin1')).filter((name) => files.has(name) || directories.has(name));
  for (const name of names) await rename(toDiskPath(source, name), toDiskPath(target, name));
  // The index moves last, so that after a partial move git has no stale stat cache.
  if (existsSync(join(from, 'index'))) await rename(join(from, 'index'), join(to, 'index'));
}
