import { isResultReusable, type JournalEntry, type Task, type TaskId, writesInPlace } from '@llmorch/jobs';
import type { PlanDecision } from './events.ts';
import type { BatchItem } from './item.ts';

/** The value in `only` that selects every task whose last run failed. */
export const FAILED_SELECTOR = 'failed';

/** Decides whether to run or skip `item`. Calls `getFingerprintInput` only if there is a `previous` result. */
export function decideAction(
  item: BatchItem,
  previous: JournalEntry | undefined,
  getFingerprintInput: () => Task,
  { only, retryHalfEdited }: { only: ReadonlySet<string> | undefined; retryHalfEdited: boolean },
): PlanDecision {
  const isSelected = (id: TaskId) => only?.has(String(id));
  if (only && !isSelected(item.id) && !isSelected(item.line.id)) {
    if (!previous || !only.has(FAILED_SELECTOR)) return { action: 'skip', reason: 'not-chosen' };
    // With `only: ['failed']`, a successful task is skipped even if its fingerprint has changed.
    if (previous.ok) return { action: 'skip', reason: 'done' };
  }
  if (!previous) return { action: 'run', reason: 'new' };
  const task = getFingerprintInput();
  if (isResultReusable(previous, task)) return { action: 'skip', reason: 'done' };
  if (previous.ok) {
    const succeededReadOnly = isResultReusable(previous, { ...task, permissions: 'read' });
    return { action: 'run', reason: succeededReadOnly ? 'may-write' : 'changed' };
  }
  const isHeld = previous.halfEdited && writesInPlace(task) && !retryHalfEdited;
  return isHeld ? { action: 'skip', reason: 'half-edited' } : { action: 'run', reason: 'failed' };
}
