import { getUsageAmount, type Result } from '@llmorch/jobs';
import { LlmorchError, toLlmorchError, traitsOf } from '@llmorch/protocol';
import type { Spool } from './input/spool.ts';
import type { BatchItem } from './item.ts';
import { message } from './messages.ts';
import type { BatchPlan, SpoolIndex } from './plan.ts';
import { type ActiveItem, type BatchContext, createActiveItem, type ItemOutcome, runItem } from './run-item.ts';
import { createSchedule } from './schedule.ts';
import { createSlotManager } from './slots.ts';

export function createBatchDispatcher(
  { pending, getPlacement }: BatchPlan,
  spool: Spool<BatchItem>,
  context: BatchContext,
  onResult: (result: Result, saved: boolean, item: BatchItem) => void,
) {
  const { settings, journal, budgetTracker } = context;
  const schedule = createSchedule(pending, getPlacement);
  const active = new Map<SpoolIndex, ActiveItem>();
  const budgetError = new LlmorchError('budget_exceeded', message('batch.budgetSpent'));
  /** The attempts so far of each requeued task. */
  const attemptCounts = new Map<SpoolIndex, number | undefined>();
  const runner = 'execute' in settings.runner ? undefined : settings.runner;
  const hasProviderCapacity = (task: SpoolIndex) =>
    !!runner?.snapshot().providers.some(({ name, room }) => room > 0 && getPlacement(task).providers?.includes(name));
  const slots = createSlotManager(active, schedule, context, hasProviderCapacity);
  let unstartedCount = pending.length;
  let stoppedBy: LlmorchError | undefined;
  let journalError: LlmorchError | undefined;
  let wakeLoop = () => {};

  function abortIfStopping({ progress: { state }, controller }: ActiveItem): void {
    if (state !== 'answered' && budgetTracker.isExhausted()) controller.abort(budgetError);
    if (stoppedBy && (state === 'waiting' || state === 'paused')) controller.abort(stoppedBy);
  }

  function stopDispatching(reason: LlmorchError): void {
    stoppedBy ??= reason;
    for (const activeItem of active.values()) abortIfStopping(activeItem);
  }

  function onJournalError(thrown: unknown): LlmorchError {
    journalError ??= toLlmorchError(thrown);
    stopDispatching(journalError);
    return journalError;
  }

  function onProgress(task: SpoolIndex, activeItem: ActiveItem): Promise<void> | undefined {
    if (budgetTracker.isExhausted()) stopDispatching(budgetError);
    else abortIfStopping(activeItem);
    if (activeItem.progress.state === 'paused' || activeItem.progress.state === 'waiting') wakeLoop();
    return slots.onStateChange(task, activeItem);
  }

  function processResultUsage(result: Result): void {
    budgetTracker.addCostSample(result);
    if (!result.ok) {
      if (traitsOf(result.error).fault === 'machine') stopDispatching(LlmorchError.fromJSON(result.error));
    } else if (budgetTracker.meteredUnits.some((unit) => getUsageAmount(result.usage, unit) === undefined)) {
      stopDispatching(new LlmorchError('budget_exceeded', message('batch.unmetered', { provider: result.provider })));
    }
  }

  function startTask(task: SpoolIndex): void {
    const item = spool.get(task);
    const activeItem = createActiveItem(item, journal, attemptCounts.get(task));
    schedule.start(task);
    unstartedCount--;
    active.set(task, activeItem);
    runItem(item, activeItem, context, () => onProgress(task, activeItem), onJournalError)
      .then((outcome) => finishTask(task, item, outcome))
      .catch(onJournalError)
      .finally(() => {
        if (active.get(task) === activeItem) active.delete(task);
        wakeLoop();
      });
  }

  function finishTask(task: SpoolIndex, item: BatchItem, { result, saved }: ItemOutcome): void {
    const attemptCount = active.get(task)?.progress.attemptCount;
    active.delete(task);
    if (!result || (!result.ok && result.error.reason === 'preempted' && !result.halfEdited)) {
      unstartedCount++;
      attemptCounts.set(task, attemptCount);
      return schedule.requeue(task);
    }
    schedule.finish(task);
    processResultUsage(result);
    onResult(result, saved, item);
  }

  function startReadyTasks(): void {
    slots.rebalance();
    for (let next = schedule.next(); next && !stoppedBy; next = schedule.next()) {
      if (!slots.hasFreeSlot()) return slots.preemptPausedTask(next.readyAt);
      try {
        startTask(next.task);
      } catch (thrown) {
        onJournalError(thrown);
      }
    }
  }

  return {
    active: active as ReadonlyMap<SpoolIndex, ActiveItem>,
    /** The first error from a journal write, if any. */
    get journalError() {
      return journalError;
    },
    /** Stops starting tasks, and aborts the active tasks whose state is `waiting` or `paused`. */
    stop: stopDispatching,
    cancel(reason: LlmorchError) {
      stoppedBy ??= reason;
      for (const { controller } of active.values()) controller.abort(reason);
    },
    /** Resolves when no task is active: with the stop reason if the batch ended early, otherwise `undefined`. */
    async run(): Promise<LlmorchError | undefined> {
      // When a breaker changes state, start another task, which can serve as the provider's probe request.
      const unsubscribe = runner?.subscribe(({ type }) => type === 'breaker_changed' && wakeLoop());
      for (startReadyTasks(); active.size > 0; startReadyTasks()) {
        await new Promise<void>((resolve) => {
          wakeLoop = resolve;
        });
      }
      unsubscribe?.();
      return journalError ?? (unstartedCount > 0 ? (stoppedBy ?? budgetError) : undefined);
    },
  };
}
