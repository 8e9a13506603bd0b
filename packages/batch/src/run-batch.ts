import { basename, dirname, join } from 'node:path';
import type { Executor, TaskId } from '@llmorch/jobs';
import { addEstimatedCost, createLocalExecutor, openJournal, requirePrices } from '@llmorch/jobs';
import { LlmorchError, type Message, toLlmorchError } from '@llmorch/protocol';
import { tryRealPath } from '@llmorch/runtime';
import { createBudgetTracker } from './budget.ts';
import { createBatchDispatcher } from './dispatcher.ts';
import type { BatchStatus, BatchSummary } from './events.ts';
import { readTasks } from './input/read-tasks.ts';
import { createSpool, type Spool } from './input/spool.ts';
import { getRequiredPlaceholders } from './input/template.ts';
import { type BatchItem, toExecutorTask } from './item.ts';
import { message } from './messages.ts';
import { type BatchOptions, parseBatchOptions } from './options.ts';
import { type BatchPlan, planBatch } from './plan.ts';
import type { BatchContext } from './run-item.ts';
import { createSuccessHookQueue } from './success-hooks.ts';

/** Runs the tasks that have no reusable result in the results file. Rejects only before any task has started. */
export async function runBatch(options: BatchOptions): Promise<BatchSummary> {
  const settings = parseBatchOptions(options);
  const { runner, out, prompt, defaults, budget, translator, onEvent } = settings;
  const resultsPath = tryRealPath(out) ?? join(tryRealPath(dirname(out)) ?? '', basename(out));
  const onNotice = (notice: Message) => onEvent({ type: 'notice', notice });
  await using localExecutor =
    'execute' in runner ? undefined : createLocalExecutor(runner, { translator, results: resultsPath, onNotice });
  const executor = localExecutor ?? (runner as Executor);
  if (budget.usd !== undefined) requirePrices(executor.providers);

  const signal = AbortSignal.any([settings.stop, settings.signal].filter((candidate) => candidate !== undefined));
  const placeholderNames = [prompt, defaults.branch, defaults.commitMessage].flatMap((template) =>
    getRequiredPlaceholders(template ?? ''),
  );
  const requirements = { placeholderNames, hasPrompt: !!prompt, hasDefaultCwd: !!defaults.cwd };
  const source = readTasks(settings.tasks, requirements, signal);
  await using journal = await openJournal(out);
  using spool = createSpool<BatchItem>();
  const plan = await planBatch(settings, { source, journal, executor, spool, signal });

  const budgetTracker = createBudgetTracker(budget);
  for (const entry of journal.entries()) {
    // The provider's prices may have been configured after `entry` was recorded.
    const provider = executor.providers.find(({ name }) => name === entry.provider);
    const usage = addEstimatedCost(entry.usage, provider);
    budgetTracker.addUsage(usage);
    budgetTracker.addCostSample({ ...entry, usage });
  }

  const { total, finished, held } = plan;
  const context = { settings, base: source.base, executor, journal, budgetTracker };
  const { failed, onSuccessFailed, stoppedBy }: PlanOutcome = settings.dryRun
    ? { failed: [], onSuccessFailed: [] }
    : await executePlan(plan, spool, context);
  return {
    total,
    succeeded: finished.length,
    failed,
    halfEdited: [...failed.filter((id) => journal.get(id)?.halfEdited), ...held],
    refused: finished.filter((id) => journal.get(id)?.denied),
    unchanged: finished.filter((id) => journal.get(id)?.unchanged),
    onSuccessFailed,
    spent: budgetTracker.totalUsage,
    stoppedBy: stoppedBy?.translated(translator),
  };
}

type PlanOutcome = Pick<BatchSummary, 'failed' | 'onSuccessFailed' | 'stoppedBy'>;

/** Appends the id of each successful task to `plan.finished`. */
async function executePlan(plan: BatchPlan, spool: Spool<BatchItem>, context: BatchContext): Promise<PlanOutcome> {
  const { settings, base, journal, budgetTracker } = context;
  const { total, finished, held } = plan;
  const failed: TaskId[] = [];
  await journal.begin();

  const successHooks = createSuccessHookQueue(settings, journal);
  const dispatcher = createBatchDispatcher(plan, spool, context, (result, saved, item) => {
    (result.ok && saved ? finished : failed).push(result.id);
    settings.onEvent({ type: saved ? 'result' : 'unsaved', result });
    if (result.ok && saved)
      successHooks.add({ id: result.id, cwd: toExecutorTask(item, settings.defaults, base).cwd ?? base });
  });

  function getStatus(): BatchStatus {
    const tasks = [...dispatcher.active.values()].map(({ id, startedAt, progress: { state, provider, activity } }) => {
      return { id, startedAt, state, provider, activity };
    });
    const running: Record<string, number> = Object.create(null);
    for (const { provider } of tasks) if (provider) running[provider] = (running[provider] ?? 0) + 1;
    const counts = { total, succeeded: finished.length, failed: failed.length, held: held.length };
    return { ...counts, running, tasks, spent: budgetTracker.totalUsage };
  }

  const interruptionError = new LlmorchError('cancelled', message('batch.interrupted'));
  using _stopListener = onAbort(settings.stop, () => dispatcher.stop(interruptionError));
  using _cancelListener = onAbort(settings.signal, () => dispatcher.cancel(interruptionError));
  settings.onEvent({ type: 'started', status: getStatus });
  for (const call of plan.successHookCalls) successHooks.add(call);

  const [tasksStoppedBy, hooksStoppedBy] = [await dispatcher.run(), await successHooks.drain()];
  const outcome = { failed, onSuccessFailed: successHooks.failed, stoppedBy: tasksStoppedBy ?? hooksStoppedBy };
  try {
    // Keep the in-progress records after a journal error: the next run has no other record of an unsaved task.
    if (!dispatcher.journalError) await journal.end();
    return outcome;
  } catch (thrown) {
    return { ...outcome, stoppedBy: toLlmorchError(thrown) };
  }
}

function onAbort(signal: AbortSignal | undefined, listener: () => void): Disposable {
  if (signal?.aborted) listener();
  signal?.addEventListener('abort', listener);
  return { [Symbol.dispose]: () => signal?.removeEventListener('abort', listener) };
}
