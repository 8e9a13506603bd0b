import { type Git, tryGit } from './git.ts';
import type { Repository } from './repository.ts';

/** Distinguishes llmorch's updates of a branch in the reflog. */
const REFLOG_MESSAGE = 'llmorch: finish a task';
const MAX_SEGMENT_BYTES = 200;

/** A branch update whose result is not in the journal yet. */
export interface PendingRefUpdate {
  branch: string;
  commit: string;
  /** The branch's previous commit, if it existed. */
  previous?: string;
}

type RecordUpdate = (update: PendingRefUpdate) => Promise<void>;

/** Converts `text` to one segment of a branch name, with `-` for each character that git forbids. */
export function toBranchSegment(text: string): string {
  const characters = [...text.replace(/(?:[\p{C}\s~^:?*[\\/]|@\{|\.{2,})+/gu, '-')].slice(0, MAX_SEGMENT_BYTES);
  while (Buffer.byteLength(characters.join('')) > MAX_SEGMENT_BYTES) characters.pop();
  return characters
    .join('')
    .replace(/^[.-]+|[.-]+$/g, '')
    .replace(/\.lock$/, '-lock');
}

/** Returns `requested` as a valid branch name, or `llmorch/ID` if it is empty. */
export function getBranchName(id: string, requested = ''): string {
  const name = requested.split('/').map(toBranchSegment).filter(Boolean).join('/');
  if (name && name !== 'HEAD' && name !== '@') return name;
  const words = id.normalize().match(/[\p{L}\p{M}\p{N}_]+/gu) ?? ['task'];
  return `llmorch/${[...words.join('-')].slice(-50).join('').replace(/^-/, '')}`;
}

/** Creates a branch. If `name` exists, it appends a number, so no existing branch is moved. */
export async function createBranch(
  repository: Repository,
  name: string,
  commit: string,
  recordUpdate: RecordUpdate,
): Promise<string> {
  const { git } = repository;
  // On a case-insensitive file system, names that differ only in case are the same ref.
  const caseFlags = process.platform === 'linux' ? [] : ['--ignore-case'];
  const isTaken = async (branch: string) =>
    (await git(['for-each-ref', ...caseFlags, '--count=1', `refs/heads/${branch}`])) !== '';
  for (let number = 1; ; number++) {
    const branch = number > 1 ? `${name}-${number}` : name;
    if (await isTaken(branch)) continue;
    await recordUpdate({ branch, commit });
    try {
      await updateBranchRef(git, { branch, commit });
      return branch;
    } catch (error) {
      // A concurrent task with a similar id may have created the branch first.
      if (await isTaken(branch)) continue;
      // Git cannot create `a/b` if the branch `a` exists.
      if (name.includes('/') && /exists; cannot create/.test(String(error))) {
        return createBranch(repository, name.replace('/', '-'), commit, recordUpdate);
      }
      throw error;
    }
  }
}

/** Fast-forwards a task's branch. Returns false if the branch has moved or is checked out. */
export async function advanceBranch(
  { git }: Repository,
  update: PendingRefUpdate,
  recordUpdate: RecordUpdate,
): Promise<boolean> {
  if (!(await isBranchFreeAt(git, update.branch, update.previous))) return false;
  await recordUpdate(update);
  return (await tryGit(updateBranchRef(git, update))) !== undefined;
}

/** Reverts the branch update of a killed run, unless the branch has since been moved or checked out. */
export async function revertPendingRefUpdate({ git }: Repository, update: PendingRefUpdate): Promise<void> {
  const { branch, commit, previous } = update;
  const ref = `refs/heads/${branch}`;
  if (!(await isBranchFreeAt(git, branch, commit))) return;
  const reason = await git(['log', '--walk-reflogs', '-1', '--no-show-signature', '--format=%gs', ref, '--']);
  if (reason !== REFLOG_MESSAGE && !/^llmorch[/-]/.test(branch)) return;
  await git(previous ? ['update-ref', ref, previous, commit] : ['update-ref', '-d', ref, commit]);
}

function updateBranchRef(git: Git, { branch, commit, previous = '' }: PendingRefUpdate): Promise<string> {
  return git(['update-ref', '--create-reflog', '-m', REFLOG_MESSAGE, `refs/heads/${branch}`, commit, previous]);
}

async function isBranchFreeAt(git: Git, branch: string, commit: string | undefined): Promise<boolean> {
  return (await git(['for-each-ref', '--format=%(objectname)%(worktreepath)', `refs/heads/${branch}`])) === commit;
}
