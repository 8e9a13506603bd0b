import { canWrite } from '@llmorch/permissions';
import { type DeniedPaths, englishTranslator, LlmorchError, limits, type Reply } from '@llmorch/protocol';
import { formatToolCalls, isTooDeep } from '@llmorch/runtime';
import type { Repository } from '@llmorch/workspace';
import { message } from '../messages.ts';
import { type JobTask, toRunOptions } from '../task.ts';
import { runVerify } from './commands.ts';
import type { JobContext } from './job-context.ts';
import { describeProtectedChanges, filterProtectedFiles } from './protect.ts';

/** The directory that the agent works in. */
interface WorkDirectory {
  cwd: string;
  /** The user's repository. Absent only if the task has no `protect`. */
  repository?: Repository;
  listChangedFiles(): Promise<string[]>;
  runVerification?<T>(command: () => Promise<T>): Promise<T>;
  rollback?(): Promise<void>;
}

/** Runs the prompt, with a repair turn for each failure of `protect`, `verify` or `check`, up to `repairs`. */
export async function runAgent(job: JobContext, directory: WorkDirectory): Promise<Reply> {
  const { work, runner, signal, tracker, masker, onEvent, patient } = job;
  const { prompt, verify, protect = [], check } = work.task;
  const { cwd, repository, rollback, runVerification = (command) => command() } = directory;
  /** The runner reports an error of a step as a callback's, which would hide its code. */
  let stepError: unknown;
  let lastStep: Promise<unknown> | undefined;
  const runEnded = new AbortController();

  function trackStep<T>(step: Promise<T>): Promise<T> {
    lastStep = step.catch((error) => {
      stepError = error;
    });
    return step;
  }

  async function checkProtectedFiles(): Promise<string | undefined> {
    if (protect.length === 0 || !repository) return undefined;
    return describeProtectedChanges(filterProtectedFiles(await directory.listChangedFiles(), protect, repository));
  }

  async function checkFiles(deniedPaths: DeniedPaths | undefined): Promise<string | undefined> {
    await tracker.update('answered');
    const violation = await checkProtectedFiles();
    if (violation || !verify) return violation;
    const verifySignal = AbortSignal.any([signal, runEnded.signal]);
    const failure = await runVerification(() => runVerify({ ...job, signal: verifySignal }, verify, cwd, deniedPaths));
    // `verify` runs the agent's code, which can also change a protected file.
    return failure ? englishTranslator.t(failure.id, failure.params) : checkProtectedFiles();
  }

  async function checkReply(reply: Reply, deniedPaths?: DeniedPaths): Promise<string | undefined> {
    const failure = await trackStep(checkFiles(deniedPaths));
    const validationError = failure ? masker.diagnostic(failure) : await check?.(reply, { cwd, deniedPaths });
    if (validationError) await tracker.update('working');
    return validationError;
  }

  const reply = await runner
    .run(prompt, {
      ...toRunOptions(work.task),
      ...{ cwd, signal, onEvent, patient },
      previousAttempts: work.previousAttempts,
      check: verify || check || protect.length > 0 ? checkReply : undefined,
      // A batch may have given the task's slot to another task. It resolves the update when a slot is free.
      beforeRetry: () => tracker.update('waiting'),
      onMask: job.recorder.addMask,
      rollback: rollback && (() => trackStep(rollback())),
    })
    .catch((error) => {
      if (!(stepError instanceof LlmorchError && error instanceof LlmorchError) || signal.aborted) throw error;
      const { provider, conversationId, usage, denied, effects, attempts } = error;
      throw stepError.with({ provider, conversationId, usage, denied, effects, attempts });
    })
    .finally(() => {
      // The runner does not wait for a running check, as when `timeouts.total` expires.
      runEnded.abort();
      return lastStep;
    });
  await tracker.update('answered');
  if (!isTooDeep(reply, 2 * limits.depth)) return reply;
  const { provider, conversationId, usage, attempts } = reply;
  const errorMessage = message('job.tooDeep', { limit: limits.depth });
  throw new LlmorchError('response_too_large', errorMessage, { provider, conversationId, usage, attempts });
}

/** Whether `task` is expected to change files. An `onPermission` callback alone does not imply that. */
export function expectsChange({ permissions, allowWrite }: JobTask): boolean {
  return canWrite({ permissions, allowWrite });
}

/** Returns `error` with the details of `reply`, for a reply that is rejected afterwards. */
export function addReplyDetails(error: LlmorchError, reply: Reply): LlmorchError {
  const { provider, conversationId, text, usage, denied, attempts } = reply;
  return error.with({ provider, conversationId, text, usage, denied, attempts });
}

/** Creates the error for a task that was expected to change files, had a denied call, and changed nothing. */
export function createDeniedError(reply: Reply): LlmorchError {
  const tools = formatToolCalls(reply.denied);
  return addReplyDetails(new LlmorchError('permission_denied', message('job.refused', { tools })), reply);
}
