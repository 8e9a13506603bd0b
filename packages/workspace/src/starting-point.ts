import { createInputError } from '@llmorch/protocol';
import { tryGit } from './git.ts';
import { message } from './messages.ts';
import { isAncestor, type Repository, resolveCommit } from './repository.ts';

/** The commit that a task's worktree starts from. */
export interface StartingPoint {
  commit: string;
  /** The task's `base`, or the current branch of its directory. */
  branch?: string;
  defaultBranch?: string;
  /** Whether `base` is unset and `commit` has commits that `defaultBranch` lacks. */
  workInProgress: boolean;
  /** Whether the directory has uncommitted changes, which the worktree does not include. */
  dirty: boolean;
}

export async function findStartingPoint(repository: Repository, base?: string): Promise<StartingPoint> {
  const { git, directory, prefix } = repository;
  // A fresh clone has most branches only as remote-tracking refs.
  const commit = (await resolveCommit(git, base ?? 'HEAD')) ?? (base && (await resolveCommit(git, `origin/${base}`)));
  if (!commit && base) throw createInputError(message('workspace.noBase', { folder: directory, base }));
  if (!commit) throw createInputError(message('batch.noCommits', { folder: directory }));
  if (prefix && (await tryGit(git(['cat-file', '-t', `${commit}:${prefix}`]))) !== 'tree') {
    throw createInputError(message('batch.folderNotCommitted', { folder: directory }));
  }
  const [current, defaultBranch, status] = await Promise.all([
    tryGit(git(['symbolic-ref', '--quiet', 'HEAD'])),
    findDefaultBranch(repository),
    tryGit(git(['status', '--porcelain', '--no-renames', '--untracked-files=no', '--ignore-submodules=dirty'])),
  ]);
  const branch = base ?? current?.replace(/^refs\/heads\//, '');
  let workInProgress = !base && defaultBranch !== undefined && branch !== defaultBranch.name;
  for (const ref of defaultBranch?.refs ?? []) workInProgress &&= !(await isAncestor(git, commit, ref));
  return { commit, branch, defaultBranch: defaultBranch?.name, workInProgress, dirty: Boolean(status) };
}

/** Returns the branch of `origin/HEAD`, or else `main` or `master`. */
async function findDefaultBranch({ git }: Repository): Promise<{ name: string; refs: string[] } | undefined> {
  const remote = await tryGit(git(['symbolic-ref', '--quiet', 'refs/remotes/origin/HEAD']));
  const names = remote ? [remote.replace(/^refs\/remotes\/origin\//, '')] : ['main', 'master'];
  const toRefs = (name: string) => [`refs/heads/${name}`, `refs/remotes/origin/${name}`];
  const existing = (await git(['for-each-ref', '--format=%(refname)', ...names.flatMap(toRefs)])).split('\n');
  return names
    .map((name) => ({ name, refs: toRefs(name).filter((ref) => existing.includes(ref)) }))
    .find(({ refs }) => refs.length > 0);
}
