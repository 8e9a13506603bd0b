// Avoids `git add` and `git status`, which run git in each submodule with a config that an agent may have written.
import { forEachFile, getGitMode, isBlob, readBlob, tryLstat } from './files.ts';
import { type Git, runGitList } from './git.ts';
import { type GitPath, toDiskPath } from './git-path.ts';

export const GITLINK = '160000';

/** A path that may differ from the index. */
interface FileChange {
  /** `repository` is a nested repository, of which git stores only a commit id. */
  now: 'file' | 'repository' | 'gone';
  /** Absent if it is untracked. */
  was?: { mode: string; id: string };
}

export type FileChanges = Map<GitPath, FileChange>;

/** Lists the paths under `directory` that may differ from the index, without ignored files. */
export async function listChanges(git: Git, root: string, directory = ''): Promise<FileChanges> {
  const pathspec = directory ? ['--', `:(literal)${directory}`] : [];
  const [tracked, untracked] = await Promise.all([
    runGitList(git, ['diff-files', '-z', '--raw', '--no-renames', '--ignore-submodules=dirty', ...pathspec]),
    runGitList(git, ['ls-files', '-z', '--others', '--exclude-standard', ...pathspec]),
  ]);
  const changes: FileChanges = new Map();
  for (let index = 0; index < tracked.length; index += 2) {
    const [mode = '', newMode, id = '', , status] = String(tracked[index]).slice(1).split(' ');
    const now = status === 'D' ? 'gone' : newMode === GITLINK ? 'repository' : 'file';
    changes.set(String(tracked[index + 1]), { now, was: { mode, id } });
  }
  for (const entry of untracked) {
    const path = entry.replace(/\/$/, '');
    changes.set(path, { ...changes.get(path), now: path === entry ? 'file' : 'repository' });
  }
  await forEachFile(changes, async ([path, change]) => {
    if (change.now === 'file' && !isBlob(await tryLstat(toDiskPath(root, path)))) change.now = 'gone';
  });
  return changes;
}

/** Returns a function that identifies a file's mode and content, independently of its timestamps. */
export function createSigner(): (file: Buffer) => Promise<string> {
  const blobIds = new Map<string, string>();
  return async (file) => {
    const stats = await tryLstat(file);
    if (!isBlob(stats)) return 'gone';
    const key = `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
    const id = blobIds.get(key) ?? (await readBlob(file, stats)).id;
    blobIds.set(key, id);
    return `${getGitMode(stats)} ${id}`;
  };
}

export async function listChangedPaths(git: Git, from: string, to: string, ...options: string[]): Promise<GitPath[]> {
  if (from === to) return [];
  const nameOnlyFlags = ['--name-only', '--no-renames', '--ignore-submodules=none'];
  return runGitList(git, ['diff-tree', '-r', '-z', ...nameOnlyFlags, ...options, from, to]);
}
