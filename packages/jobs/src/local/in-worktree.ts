import { LlmorchError, type Reply } from '@llmorch/protocol';
import {
  advanceBranch,
  type Commit,
  createBranch,
  getBranchName,
  openWorktree,
  type PendingRefUpdate,
  type Repository,
  type ResumePoint,
  retainCommit,
  saveResumePoint,
} from '@llmorch/workspace';
import { runSetup } from './commands.ts';
import type { JobContext } from './job-context.ts';
import { addReplyDetails, createDeniedError, expectsChange, runAgent } from './run-agent.ts';

const MAX_PATCH_BYTES = 256 * 1024;
const MAX_SUBJECT_LENGTH = 72;

/** Where a task starts: at a base commit, or at the resume point of its conversation. */
export type WorktreeOrigin = Pick<ResumePoint, 'base'> & Partial<ResumePoint>;

/** Runs a task in a private checkout. A success is committed to a branch, and a failure's work is retained. */
export async function runInWorktree(job: JobContext, repository: Repository, origin: WorktreeOrigin): Promise<Reply> {
  const { work, checkouts, signal, tracker, recorder, changes } = job;
  const { task, id } = work;
  const { base, commit: start = base, branch: previousBranch } = origin;
  await using worktree = await openWorktree(checkouts, repository, { base, start, directoryName: origin.place });
  const { cwd, directoryName: place, runVerification } = worktree;
  const { setup } = task;
  const prepareWorktree = () => worktree.prepare(setup && (() => runSetup(job, setup, cwd)), signal);
  /** The last attempt's commit that has changes. It survives a rollback, because the next attempt may have none. */
  let latest: Commit = { commit: start };

  async function commitWork(): Promise<Commit> {
    const result = await worktree.commit(getCommitMessage(job));
    if (result.commit !== start || result.rejected) latest = result;
    return result;
  }

  async function recordDiff(commit: string): Promise<void> {
    const { files, patch } = await worktree.compare(base, commit, MAX_PATCH_BYTES);
    Object.assign(changes, { base, files });
    recorder.setDiff(patch);
  }

  /** A CLI may assign a new id to a resumed conversation, and the user may resume with either id. */
  async function saveResumePoints(newId: string | undefined, commit: string, branch = previousBranch): Promise<void> {
    for (const conversationId of new Set([task.resume, newId])) {
      if (conversationId) await saveResumePoint(repository, conversationId, { base, commit, branch, place });
    }
  }

  async function updateBranch(commit: string): Promise<string> {
    const recordUpdate = (unrecorded: PendingRefUpdate) => tracker.update('answered', { unrecorded });
    const branch = previousBranch?.name ?? getBranchName(id, task.branch);
    const previous = previousBranch?.tip;
    if (commit === previous) return branch;
    if (previous && (await advanceBranch(repository, { branch, previous, commit }, recordUpdate))) return branch;
    return createBranch(repository, branch, commit, recordUpdate);
  }

  async function commitSuccess(reply: Reply): Promise<Reply> {
    const { commit, rejected } = await commitWork();
    if (rejected) throw addReplyDetails(rejected.error, reply);
    await recordDiff(commit);
    const needsBranch = previousBranch !== undefined || Boolean(changes.files?.length);
    const unchanged = expectsChange(task) && (!needsBranch || commit === previousBranch?.tip);
    if (unchanged && reply.denied.length > 0) throw createDeniedError(reply);
    const branch = needsBranch ? { name: await updateBranch(commit), tip: commit } : undefined;
    await saveResumePoints(reply.conversationId, branch ? commit : base, branch);
    Object.assign(changes, branch && { branch: branch.name, commit }, unchanged && { unchanged });
    return reply;
  }

  async function retainFailedWork(error: unknown): Promise<void> {
    await commitWork().catch(logError);
    const commit = latest.rejected?.commit ?? latest.commit;
    if (commit !== (previousBranch?.tip ?? base)) {
      await retainCommit(repository, 'kept', id, commit);
      changes.kept = commit;
      await recordDiff(commit);
    }
    await saveResumePoints(error instanceof LlmorchError ? error.conversationId : undefined, latest.commit);
  }

  const logError = (error: unknown) => recorder.add({ type: 'diagnostic', text: String(error) });
  await prepareWorktree();
  try {
    const listChangedFiles = () => worktree.listChangesSince(previousBranch?.tip ?? base);
    const rollBackAttempt = () => commitWork().then(prepareWorktree);
    return await commitSuccess(
      await runAgent(job, { cwd, repository, listChangedFiles, runVerification, rollback: rollBackAttempt }),
    );
  } catch (error) {
    await retainFailedWork(error).catch(logError);
    throw error;
  }
}

function getCommitMessage({ work: { task, id }, masker, tracker }: JobContext): string {
  if (task.commitMessage) return `${masker.answer(task.commitMessage).trim()}\n`;
  const [line = ''] = masker.diagnostic(task.prompt.trim().split('\n', 1)[0] ?? '').split('\r', 1);
  const toOneLine = (text: string) => text.replace(/\p{Cc}+/gu, ' ').trim();
  const subject =
    line.length > MAX_SUBJECT_LENGTH ? `${line.slice(0, MAX_SUBJECT_LENGTH).replace(/\s+\S*$/, '')}…` : line;
  return `${toOneLine(subject)}\n\nLlmorch-Task: ${toOneLine(masker.diagnostic(id))}\nLlmorch-Provider: ${tracker.provider?.name}\n`;
}
