import { basename } from 'node:path';
import { canWrite, isSecretFileName } from '@llmorch/permissions';
import type { Reply } from '@llmorch/protocol';
import { type Repository, takeSnapshot } from '@llmorch/workspace';
import type { JobContext } from './job-context.ts';
import { watchNamedFiles } from './protect.ts';
import { createDeniedError, expectsChange, runAgent } from './run-agent.ts';

interface UserDirectory {
  cwd: string;
  /** Absent if `cwd` is not in a repository, or if the task needs no snapshot. */
  repository?: Repository;
  isResultsFile(file: string): boolean;
}

/** Runs a task in the user's directory, after saving the uncommitted changes there. */
export async function runInPlace(job: JobContext, { cwd, repository, isResultsFile }: UserDirectory): Promise<Reply> {
  const { work, tracker, changes } = job;
  // The agent cannot open a secret file, but could read it from the snapshot commit.
  const isHidden = (file: string) => work.task.permissions !== 'full' && isSecretFileName(basename(file));
  const snapshot = repository && (await takeSnapshot(repository, (file) => isResultsFile(file) || isHidden(file)));
  if (snapshot && canWrite(work.task)) {
    const commit = await snapshot.save(work.id);
    // After a partial edit, only the earlier snapshot has the user's original files.
    tracker.before = (work.trace.halfEdited && work.trace.before) || commit;
  }
  const listChangedNamedFiles = repository && watchNamedFiles(work.task.protect ?? [], repository);
  const listChangedFiles = async () => [
    ...new Set(await snapshot?.listChangedFiles()).union(new Set(listChangedNamedFiles?.())),
  ];
  const reply = await runAgent(job, { cwd, repository, listChangedFiles });
  if (!expectsChange(work.task)) return reply;
  const effects = tracker.listEffects();
  if (reply.denied.length > 0) {
    // Every command counts as an effect, although most only read.
    const hasOnlyCommands = snapshot && effects.every((kind) => kind === 'command');
    if (effects.length === 0 || (hasOnlyCommands && (await listChangedFiles()).length === 0)) {
      tracker.clearEffects();
      throw createDeniedError(reply);
    }
  }
  if (effects.length === 0) changes.unchanged = true;
  return reply;
}
