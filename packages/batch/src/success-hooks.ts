import type { Journal, Result, TaskId } from '@llmorch/jobs';
import { runCommand } from '@llmorch/process';
import {
  createInputError,
  defaultTimeouts,
  formatDuration,
  getErrorMessage,
  LlmorchError,
  toLlmorchError,
} from '@llmorch/protocol';
import { createEnvironmentMasker, toJsonLine } from '@llmorch/runtime';
import { message } from './messages.ts';
import type { BatchSettings } from './options.ts';

/** A pending `onSuccess` call for a successful task. */
export interface SuccessHookCall {
  id: TaskId;
  cwd: string;
}

/**
 * Runs `onSuccess` calls sequentially, concurrently with the remaining tasks. This prevents concurrent pushes in one
 * repository, and a killed batch leaves at most one call with an unknown outcome.
 */
export function createSuccessHookQueue(settings: BatchSettings, journal: Journal) {
  const { onSuccess, stop, signal = new AbortController().signal, translator, onEvent } = settings;
  const masker = createEnvironmentMasker();
  const failed: TaskId[] = [];
  const killedOutcome = { ok: false, error: translator.t('batch.followUpKilled') };
  let stoppedBy: LlmorchError | undefined;
  let queueTail = Promise.resolve();

  async function runHook({ id, cwd }: SuccessHookCall): Promise<void> {
    if (stop?.aborted || signal.aborted) stoppedBy ??= new LlmorchError('cancelled', message('batch.interrupted'));
    if (stoppedBy || !onSuccess) return;
    const { onSuccess: _previousOutcome, ...result } = journal.read(id) as Result;
    await journal.record({ ...result, onSuccess: killedOutcome });
    let output = '';
    let error: string | undefined;
    try {
      if (typeof onSuccess === 'string') output = await runInShell(onSuccess, result, cwd, signal);
      else await onSuccess(result, { signal });
    } catch (thrown) {
      const translatedError = thrown instanceof LlmorchError ? thrown.translated(translator) : thrown;
      error = masker.diagnostic(getErrorMessage(translatedError));
      failed.push(id);
    }
    const updatedResult = { ...result, onSuccess: { ok: error === undefined, error } };
    await journal.record(updatedResult);
    onEvent({ type: 'followed_up', result: updatedResult, output: masker.diagnostic(output) });
  }

  return {
    failed,
    add(call: SuccessHookCall) {
      if (!onSuccess) return;
      queueTail = queueTail
        .then(() => runHook(call))
        .catch((thrown) => {
          stoppedBy ??= toLlmorchError(thrown);
        });
    },
    /** Resolves when the queue is empty: with the stop reason if any call was skipped, otherwise `undefined`. */
    drain: () => queueTail.then(() => stoppedBy),
  };
}

/** Passes `result` to `command` through stdin and environment variables, so the shell never parses it as code. */
async function runInShell(command: string, result: Result, cwd: string, signal: AbortSignal): Promise<string> {
  const { id, branch = '', commit = '', base = '' } = result;
  const variables = { LLMORCH_ID: String(id), LLMORCH_BRANCH: branch, LLMORCH_COMMIT: commit, LLMORCH_BASE: base };
  const timeoutSignal = AbortSignal.timeout(defaultTimeouts.tool);
  const exit = await runCommand({
    file: '/bin/sh',
    args: ['-c', command],
    cwd,
    env: { ...process.env, ...variables },
    input: toJsonLine(result),
    signal: AbortSignal.any([signal, timeoutSignal]),
  }).catch((thrown) => {
    if (!timeoutSignal.aborted) throw thrown;
    throw createInputError(message('batch.followUpOverdue', { limit: formatDuration(defaultTimeouts.tool) }));
  });
  const output = exit.output.trim();
  if (exit.code === 0) return output;
  throw createInputError(message('batch.followUpFailed', { status: exit.code ?? String(exit.signal), output }));
}
