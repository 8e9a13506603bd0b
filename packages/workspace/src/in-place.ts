import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createTempDirectory } from '@llmorch/process';
import { listChangedPaths, listChanges } from './changes.ts';
import { copyIndex, tryLstat } from './files.ts';
import { extendGit } from './git.ts';
import { type GitPath, toDiskPath, toText } from './git-path.ts';
import { listSubmodules } from './nested-repositories.ts';
import { commitTree, type Repository, resolveCommit, tryOpenRepository } from './repository.ts';
import { retainCommit } from './retained-work.ts';
import { readIndex, stageEntries, writeTree } from './write-tree.ts';

/**
 * Records the state of the user's directory before a task writes there, without modifying their index or files.
 * `shouldSkip` excludes untracked files by absolute path.
 */
export async function takeSnapshot(repository: Repository, shouldSkip: (file: string) => boolean = () => false) {
  const { git, root, prefix } = repository;
  const tree = await writeWorkingTree(repository, shouldSkip);
  return {
    /** Commits the snapshot, unless it equals HEAD. A modified submodule is saved in its own repository. */
    async save(id: string): Promise<string> {
      for (const path of (await listSubmodules(git, root)).map(toText).filter((path) => path.startsWith(prefix))) {
        const submodule = existsSync(join(root, path, '.git')) && (await tryOpenRepository(join(root, path)));
        if (submodule && submodule.root !== root) await (await takeSnapshot(submodule, shouldSkip)).save(id);
      }
      const head = await resolveCommit(git, 'HEAD');
      if (head && (await git(['rev-parse', `${head}^{tree}`])) === tree) return head;
      const commit = await commitTree(git, tree, head, 'Save uncommitted work before a task\n');
      await retainCommit(repository, 'before', id, commit);
      return commit;
    },
    listChangedFiles: async () =>
      (await listChangedPaths(git, tree, await writeWorkingTree(repository, shouldSkip))).map(toText),
  };
}

async function writeWorkingTree(repository: Repository, shouldSkip: (file: string) => boolean): Promise<string> {
  const { gitDir, root, prefix } = repository;
  await using temp = createTempDirectory();
  const env = { GIT_INDEX_FILE: join(temp.path, 'index') };
  if (existsSync(join(gitDir, 'index'))) await copyIndex(join(gitDir, 'index'), env.GIT_INDEX_FILE);
  const git = extendGit(repository.git, { env });
  // Staging an entry again clears its conflict, assume-unchanged and skip-worktree flags.
  const flaggedEntries = new Map<GitPath, string>();
  for (const { path, mode, id, tag } of await readIndex(git)) {
    if (tag !== 'H' && (tag.toUpperCase() !== 'S' || (await tryLstat(toDiskPath(root, path)))))
      flaggedEntries.set(path, `${mode} ${id}`);
  }
  await stageEntries(git, flaggedEntries);
  const changes = await listChanges(git, root, prefix);
  for (const [path, { now, was }] of changes) {
    if (!was && (now === 'repository' || shouldSkip(join(root, toText(path))))) changes.delete(path);
  }
  return await writeTree({ git, root, tempDirectory: temp.path }, changes);
}
