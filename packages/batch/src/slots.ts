import { LlmorchError } from '@llmorch/protocol';
import { message } from './messages.ts';
import type { SpoolIndex } from './plan.ts';
import type { ActiveItem, BatchContext } from './run-item.ts';
import type { Schedule } from './schedule.ts';

// Each sleeping task may have an open checkout.
const MAX_SLEEPING_TASKS = 100;
// A preempted task restarts its backoff, so two failing tasks could preempt each other up to `limits.attempts`.
const MAX_REQUEUES = 5;

/**
 * A running task holds a slot: one unit of `concurrency`, and a budget reservation. A waiting task must not block a
 * runnable one. During its retry backoff, a task sleeps and later reacquires a slot. If its providers are paused, it is
 * cancelled and requeued.
 */
export function createSlotManager(
  active: ReadonlyMap<SpoolIndex, ActiveItem>,
  schedule: Schedule<SpoolIndex>,
  { budgetTracker, settings: { concurrency } }: BatchContext,
  /** Whether an eligible provider currently has capacity for `task`. */
  hasProviderCapacity: (task: SpoolIndex) => boolean,
) {
  const preemptionError = new LlmorchError('cancelled', message('batch.madeRoom'), { reason: 'preempted' });
  const sleeping = new Set<SpoolIndex>();
  const slotWaiters = new Map<SpoolIndex, () => void>();
  const requeueCounts = new Map<SpoolIndex, number>();

  function* getSlotHolders(): Iterable<[SpoolIndex, ActiveItem]> {
    for (const entry of active) if (!sleeping.has(entry[0])) yield entry;
  }

  function hasFreeSlot(): boolean {
    if (active.size - sleeping.size >= concurrency) return false;
    if (budgetTracker.meteredUnits.length === 0) return true;
    return budgetTracker.canStartTask(Array.from(getSlotHolders(), ([, item]) => item));
  }

  function wakeTask(task: SpoolIndex): void {
    sleeping.delete(task);
    schedule.setTaskSleeping(task, false);
    slotWaiters.get(task)?.();
    slotWaiters.delete(task);
  }

  /** Cancels one slot holder that is paused beyond `readyAt`, if there is one, so that it is requeued. */
  function preemptPausedTask(readyAt: number): void {
    const slotHolders = [...getSlotHolders()];
    if (slotHolders.some(([, { controller }]) => controller.signal.reason === preemptionError)) return;
    for (const [task, { progress, controller }] of slotHolders) {
      const requeueCount = requeueCounts.get(task) ?? 0;
      if (progress.state !== 'paused' || (progress.until ?? 0) <= readyAt || requeueCount === MAX_REQUEUES) continue;
      requeueCounts.set(task, requeueCount + 1);
      return controller.abort(preemptionError);
    }
  }

  return {
    hasFreeSlot,
    preemptPausedTask,
    /** Releases the slots of tasks in retry backoff, and assigns slots to tasks whose backoff has elapsed. */
    rebalance() {
      for (const [task, { progress }] of getSlotHolders()) {
        if (progress.state !== 'paused' || sleeping.size === MAX_SLEEPING_TASKS || !hasProviderCapacity(task)) continue;
        sleeping.add(task);
        schedule.setTaskSleeping(task, true);
        schedule.pause(task, 0);
      }
      for (const task of slotWaiters.keys()) {
        if (active.size > sleeping.size && !hasFreeSlot()) return preemptPausedTask(Date.now());
        wakeTask(task);
      }
    },
    /** Handles a state change of `task`. For a sleeping task, resolves when it has reacquired a slot. */
    onStateChange(task: SpoolIndex, { progress: { state, until } }: ActiveItem): Promise<void> | undefined {
      if (state === 'working') schedule.pause(task, 0);
      if (state === 'paused' && until && !sleeping.has(task)) schedule.pause(task, until);
      if (state === 'paused' || !sleeping.has(task)) return undefined;
      if (state !== 'waiting') return void wakeTask(task);
      const previousWaiter = slotWaiters.get(task);
      return new Promise((resolve) => slotWaiters.set(task, () => resolve(previousWaiter?.())));
    },
  };
}
