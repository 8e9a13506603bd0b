import type { BatchEvent, BatchOptions, BatchStatus, BatchSummary, Result, TaskId } from '@llmorch/batch';
import type { Message } from '@llmorch/protocol';
import { createTruncatedList, formatUsage, MAX_LIST_ITEMS, toSingleLine } from '@llmorch/report/format';
import type { Output } from '../output.ts';
import { describeFailure, describeResult } from './format.ts';
import { startLiveView } from './live-view.ts';
import { message } from './messages.ts';
import { createPlanView } from './plan-view.ts';
import { type BackendCapacity, renderStatusLines } from './status-lines.ts';

/** Reports batch progress in a live view if `isLive` is set, otherwise with one line per task. */
export function createReporter(
  output: Output,
  isLive: boolean,
  { out: file, budget = {}, dryRun = false }: Pick<BatchOptions, 'out' | 'budget' | 'dryRun'>,
  getCapacity: () => BackendCapacity,
) {
  const plan = createPlanView(output, dryRun);
  const errorCodeById = new Map<TaskId, string>();
  let view: ReturnType<typeof startLiveView> | undefined;
  const logMessage = (content: Message | string) => (view ?? output).logMessage(content);

  function onBatchStarted(getStatus: () => BatchStatus): void {
    const { total, succeeded: initialSuccessCount } = getStatus();
    logMessage(message('batch.starting', { count: total, done: initialSuccessCount }));
    plan.logWarnings();
    if (!isLive) return;
    const startedAt = performance.now();
    view = startLiveView((width, height) => {
      const status = getStatus();
      const finishedCount = status.succeeded + status.failed - initialSuccessCount;
      const msPerTask = finishedCount > 0 ? (performance.now() - startedAt) / finishedCount : undefined;
      return renderStatusLines({ status, budget, msPerTask, ...getCapacity() }, { width, height }, output);
    }, output);
  }

  function logHookResult({ id, onSuccess }: Result, hookOutput: string): void {
    // Tools such as `gh pr create` print the URL of the created resource on the last line.
    const text = onSuccess?.error ?? hookOutput.split('\n').at(-1);
    if (text) logMessage(toSingleLine(`${id}: ${text}`));
  }

  function logTaskList(heading: Message, ids: TaskId[]): void {
    const taskList = createTruncatedList(heading, output);
    for (const id of ids) taskList.add(id, errorCodeById.get(id));
    if (ids.length > 0) for (const line of ['', ...taskList.toLines()]) logMessage(line);
  }

  return {
    logMessage,
    onEvent(event: BatchEvent): void {
      switch (event.type) {
        case 'notice':
          return logMessage(event.notice);
        case 'planned':
          return plan.add(event.planned);
        case 'started':
          return onBatchStarted(event.status);
        case 'followed_up':
          return logHookResult(event.result, event.output);
        case 'unsaved':
          logMessage(message('batch.taskUnsaved', { id: event.result.id }));
          return output.writeJson(event.result);
        case 'result': {
          const { result } = event;
          if (result.ok) return isLive ? undefined : logMessage(describeResult(result.id, result));
          if (errorCodeById.size < 2 * MAX_LIST_ITEMS) errorCodeById.set(result.id, result.error.code);
          return logMessage(describeFailure(result.id, result, output));
        }
      }
    },
    /** Clears and stops the live view. */
    close(): void {
      view?.close();
      view = undefined;
    },
    logSummary(summary: BatchSummary): void {
      if (dryRun) {
        plan.logWarnings();
        return plan.logDryRunSummary();
      }
      const { total, succeeded, failed, halfEdited, refused, unchanged, onSuccessFailed, spent, stoppedBy } = summary;
      const partiallyModifiedIds = new Set(halfEdited);
      const retryableIds = failed.filter((id) => !partiallyModifiedIds.has(id));
      logTaskList(message('batch.summaryUnchanged'), unchanged);
      logTaskList(message('batch.summaryRefused'), refused);
      logTaskList(message('batch.summaryFollowUps'), onSuccessFailed);
      logTaskList(message('batch.summaryFailed'), retryableIds);
      logTaskList(message('batch.summaryHeld'), halfEdited);
      logMessage('');
      const notRunCount = total - succeeded - failed.length;
      logMessage(message('batch.summary', { succeeded, total, failed: failed.length, notRun: notRunCount, file }));
      const usageText = formatUsage(spent, output, { budget, isCostPartial: getCapacity().unpriced }).join(' · ');
      if (usageText) logMessage(message('batch.summarySpent', { spent: usageText }));
      if (failed.length > 0) logMessage(message('batch.seeReport', { file }));
      if (stoppedBy) logMessage(`llmorch: ${stoppedBy.message}`);
    },
  };
}
