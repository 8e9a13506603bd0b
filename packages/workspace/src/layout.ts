import { chmod, lstat, mkdir, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { createTempDirectory } from '@llmorch/process';
import { GITLINK } from './changes.ts';
import { forEachFile, tryLstat } from './files.ts';
import type { Git } from './git.ts';
import { type GitPath, listParentDirectories, toDiskPath } from './git-path.ts';
import { readIndex } from './write-tree.ts';

/** The paths in a clean checkout of one commit. */
export interface Layout {
  files: Set<GitPath>;
  directories: Set<GitPath>;
  submodules: GitPath[];
}

export async function readLayout(git: Git): Promise<Layout> {
  const layout: Layout = { files: new Set(), directories: new Set(), submodules: [] };
  for (const { path, mode, tag } of await readIndex(git)) {
    if (mode === GITLINK) layout.submodules.push(path);
    if (tag === 'S') continue;
    layout[mode === GITLINK ? 'directories' : 'files'].add(path);
    if (layout.directories.has(path.slice(0, Math.max(0, path.lastIndexOf('/'))))) continue;
    for (const directory of listParentDirectories(path)) layout.directories.add(directory);
  }
  return layout;
}

/** Removes every path that is not in `layout`. `git clean` would leave pipes, sockets and nested `.git` entries. */
export async function removeUntrackedFiles(root: string, layout: Layout | undefined): Promise<void> {
  // If `root` was replaced by a symlink, do not follow it.
  if (!(await tryLstat(root))?.isDirectory()) return rm(root, { force: true }).then(() => mkdir(root));
  await using trash = createTempDirectory();
  const newDirectory = join(trash.path, 'fresh');
  await mkdir(newDirectory);
  const { mode } = await lstat(newDirectory);
  let trashCount = 0;
  for (let level: GitPath[] = ['']; level.length > 0;) {
    const nextLevel: GitPath[] = [];
    await forEachFile(level, async (directory) => {
      const diskPath = toDiskPath(root, directory);
      if ((await lstat(diskPath)).mode !== mode) await chmod(diskPath, mode);
      for (const entry of await readdir(diskPath, { encoding: 'latin1', withFileTypes: true })) {
        const path = directory ? `${directory}/${entry.name}` : entry.name;
        if (entry.isDirectory() && layout?.directories.has(path)) nextLevel.push(path);
        else if (!(entry.isFile() || entry.isSymbolicLink()) || !layout?.files.has(path)) {
          // A directory must be writable to be renamed.
          if (entry.isDirectory()) await chmod(toDiskPath(root, path), mode);
          await rename(toDiskPath(root, path), join(trash.path, String(trashCount++)));
        }
      }
    });
    level = nextLevel;
  }
}
