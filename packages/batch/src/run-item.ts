import { rmSync } from 'node:fs';
import type { Checkpoint, Execution, Executor, Journal, Progress, Result, TaskId } from '@llmorch/jobs';
import { computeFingerprint, FORMAT_VERSION, getLogPath, openLog, subtractUsage } from '@llmorch/jobs';
import { LlmorchError, type Usage } from '@llmorch/protocol';
import type { BudgetTracker } from './budget.ts';
import { type BatchItem, getFingerprintInput, toExecutorTask } from './item.ts';
import { message } from './messages.ts';
import type { BatchSettings } from './options.ts';

/** An item that has started and not finished. */
export interface ActiveItem {
  readonly id: TaskId;
  readonly startedAt: number;
  readonly controller: AbortController;
  progress: Progress;
  /** The usage in the current run only. */
  used: Usage;
}

export interface BatchContext {
  settings: BatchSettings;
  /** The base directory for relative paths. */
  base: string;
  executor: Executor;
  journal: Journal;
  budgetTracker: BudgetTracker;
}

export interface ItemOutcome {
  /** `undefined` if the item was cancelled before its first attempt. */
  result?: Result;
  saved: boolean;
}

export function createActiveItem({ id }: BatchItem, journal: Journal, attemptCount = 0): ActiveItem {
  const { usage = {}, halfEdited, unrecorded, before } = journal.get(id) ?? {};
  const progress: Progress = { state: 'waiting', attemptCount, trace: { usage, halfEdited, unrecorded, before } };
  return { id, startedAt: Date.now(), controller: new AbortController(), progress, used: {} };
}

/** Runs `item`, and updates `journal` and `budgetTracker` on every progress report. */
export async function runItem(
  item: BatchItem,
  active: ActiveItem,
  { settings, base, executor, journal, budgetTracker }: BatchContext,
  /** The item resumes when the returned promise resolves. */
  onProgress: () => Promise<void> | undefined,
  /** Must stop the batch. */
  onJournalError: (thrown: unknown) => LlmorchError,
): Promise<ItemOutcome> {
  const { out, defaults, translator } = settings;
  const { id, controller } = active;
  const { trace: initialCheckpoint, attemptCount: previousAttempts } = active.progress;
  const task = toExecutorTask(item, defaults, base);
  const identity = { id, fingerprint: computeFingerprint(getFingerprintInput(item, defaults)) };
  const key = journal.getWorkKey(identity);
  const previousEntry = journal.get(id);
  const runs = previousEntry?.runs ?? 0;
  const toResult = (execution: Execution, runs: number): Result => ({
    version: FORMAT_VERSION,
    id,
    ...execution,
    cwd: execution.cwd ?? task.cwd ?? base,
    meta: task.meta,
    trial: item.trial,
    fingerprint: identity.fingerprint,
    runs,
  });

  function updateProgress(progress: Progress): Promise<void> | undefined {
    budgetTracker.addUsage(subtractUsage(active.progress.trace.usage, progress.trace.usage));
    Object.assign(active, { progress, used: subtractUsage(initialCheckpoint.usage, progress.trace.usage) });
    return onProgress();
  }

  async function recordCheckpoint({ trace: checkpoint, provider }: Progress, previous: Checkpoint): Promise<void> {
    const killedError = new LlmorchError('cancelled', message('batch.killed'), { reason: 'killed' });
    const error = killedError.translated(translator).toJSON();
    await journal.recordProgress(toResult({ ok: false, error, ...checkpoint, provider }, runs)).catch((thrown) => {
      const reason = onJournalError(thrown);
      // Abort before the first edit: without a `halfEdited` record, the next run could apply the edits twice.
      if (checkpoint.halfEdited && !previous.halfEdited) controller.abort(reason);
    });
  }

  async function reportProgress(progress: Progress): Promise<void> {
    const previous = active.progress.trace;
    const slotAcquired = updateProgress(progress);
    if (progress.trace !== previous) await recordCheckpoint(progress, previous);
    await slotAcquired;
  }

  // Without a journal entry (the user may have deleted it), the task starts with an empty log.
  if (!previousEntry) deleteLog(out, id);
  using log = openLog(out, id);
  const metered = budgetTracker.meteredUnits;
  const work = { key, id: String(id), task, base, trace: initialCheckpoint, previousAttempts, metered };
  const execution = await executor.execute(work, controller.signal, reportProgress, { onLog: log.write });
  const wasNeverAttempted =
    !execution.ok &&
    controller.signal.aborted &&
    active.progress.trace === initialCheckpoint &&
    !execution.error.attempts?.length;
  const { attemptCount } = active.progress;
  void updateProgress({ state: 'answered', attemptCount, trace: { usage: execution.usage } });

  const result = wasNeverAttempted ? undefined : toResult(execution, runs + 1);
  try {
    if (result) await journal.record(result);
  } catch (thrown) {
    onJournalError(thrown);
    return { result, saved: false };
  }
  await executor.release?.(key);
  return { result, saved: true };
}

function deleteLog(out: string, id: TaskId): void {
  try {
    rmSync(getLogPath(out, id), { force: true });
  } catch {
    // A log I/O error must not fail the task.
  }
}
