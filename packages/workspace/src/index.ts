export {
  advanceBranch,
  createBranch,
  getBranchName,
  type PendingRefUpdate,
  revertPendingRefUpdate,
  toBranchSegment,
} from './branches.ts';
export { type Checkouts, createCheckouts } from './checkout.ts';
export type { Commit } from './commit-work.ts';
export { removeGitLocationVariables } from './git.ts';
export { takeSnapshot } from './in-place.ts';
export { openRepository, type Repository, tryOpenRepository } from './repository.ts';
export { clearKept, findResumePoint, type ResumePoint, retainCommit, saveResumePoint } from './retained-work.ts';
export { findStartingPoint, type StartingPoint } from './starting-point.ts';
export { openWorktree } from './worktree.ts';
