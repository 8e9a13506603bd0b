import { computeFingerprint, type Executor, type Journal, type Placement, type Task, type TaskId } from '@llmorch/jobs';
import { createAbortError, createInputError, LlmorchError, type Message } from '@llmorch/protocol';
import { decideAction, FAILED_SELECTOR } from './decide-action.ts';
import type { PlannedTask } from './events.ts';
import { createIdRegistry } from './input/id-registry.ts';
import type { TaskSource } from './input/source.ts';
import type { Spool } from './input/spool.ts';
import { createLineResolver, type ResolvedLine, validateRow } from './input/to-line.ts';
import { type BatchItem, createTrials, getFingerprintInput, toExecutorTask } from './item.ts';
import { message } from './messages.ts';
import type { BatchSettings } from './options.ts';
import type { SuccessHookCall } from './success-hooks.ts';

const MAX_VALIDATION_ERRORS = 20;

/** The spool index of a pending item. An object per item would use too much memory for a million tasks. */
export type SpoolIndex = number;

export interface BatchPlan {
  total: number;
  pending: SpoolIndex[];
  getPlacement(task: SpoolIndex): Placement;
  /** Tasks that succeeded in a previous run. */
  finished: TaskId[];
  /** The `finished` tasks for which `onSuccess` has not succeeded yet. */
  successHookCalls: SuccessHookCall[];
  /** Tasks that are skipped unless `retryHalfEdited` is set. */
  held: TaskId[];
}

interface PlanContext {
  source: TaskSource;
  journal: Journal;
  executor: Executor;
  spool: Spool<BatchItem>;
  signal: AbortSignal;
}

/** Validates each task and classifies it by its journal entry. Throws one error with the first validation errors. */
export async function planBatch(settings: BatchSettings, context: PlanContext): Promise<BatchPlan> {
  const { defaults, prompt, eachProvider, repeat, retryHalfEdited, onSuccess, onEvent } = settings;
  const { source, journal, executor, spool, signal } = context;
  const { base, formatLocation } = source;
  const selection = { only: settings.only && new Set(settings.only.map(String)), retryHalfEdited };
  const ids = createIdRegistry(formatLocation);
  const { resolveLine, isPromptUnused } = createLineResolver({ ...defaults, prompt }, ids);
  const placements: Placement[] = [];
  const getPlacement = (task: SpoolIndex) => placements[task] as Placement;
  const plan: Omit<BatchPlan, 'total'> = { pending: [], getPlacement, finished: [], successHookCalls: [], held: [] };
  const deferredTasks: SpoolIndex[] = [];
  const validationErrors: Message[] = [];
  let rowCount = 0;

  async function expandTrials(line: ResolvedLine): Promise<BatchItem[]> {
    const task = toExecutorTask({ id: line.id, line }, defaults, base);
    if (!eachProvider) return createTrials(line, task, undefined, repeat);
    const providerNames = executor.providers.map(({ name }) => name);
    const { providers = task.providers ?? providerNames } = await executor.check(task, base);
    return createTrials(line, task, [...new Set(providers)], repeat);
  }

  async function planItem(item: BatchItem): Promise<void> {
    const { id } = item;
    const [previous, getInput] = [journal.get(id), () => getFingerprintInput(item, defaults)];
    const task = toExecutorTask(item, defaults, base);
    const planned: PlannedTask = { id, task, ...decideAction(item, previous, getInput, selection) };
    if (planned.reason === 'half-edited' && executor.hasPendingWork) {
      const key = journal.getWorkKey({ id, fingerprint: computeFingerprint(getInput()) });
      if (await executor.hasPendingWork(key)) Object.assign(planned, { action: 'run', reason: 'failed' });
    }

    if (planned.action === 'run') {
      const placement = await executor.check(task, base);
      const spoolIndex = spool.put(item);
      placements[spoolIndex] = placement;
      // A task that failed with `internal` runs last, so that it cannot stop every run before the others start.
      (previous?.error?.code === 'internal' ? deferredTasks : plan.pending).push(spoolIndex);
      planned.start = placement.start;
    } else if (planned.reason === 'done') {
      plan.finished.push(id);
      if (onSuccess && !previous?.onSuccess?.ok) {
        plan.successHookCalls.push({ id, cwd: task.cwd ?? base });
        planned.followUp = previous?.onSuccess ? 'again' : 'first';
      }
    } else if (planned.reason === 'half-edited') plan.held.push(id);
    onEvent({ type: 'planned', planned });
  }

  for await (const { position, readRow } of source.entries) {
    if (signal.aborted) throw createAbortError(signal);
    rowCount++;
    const subject = formatLocation(position);
    let fields: Partial<Task> | undefined;
    try {
      const row = readRow();
      fields = validateRow(row, subject);
      const line = resolveLine(row, fields);
      ids.register(line.id, position);
      for (const item of eachProvider || repeat ? await expandTrials(line) : [{ id: line.id, line }]) {
        if (item.id !== line.id) ids.register(item.id, position);
        await planItem(item);
      }
    } catch (error) {
      if (!(error instanceof LlmorchError) || !['invalid_input', 'no_match'].includes(error.code)) throw error;
      validationErrors.push(fields ? message('input.invalid', { subject, problem: error.wording }) : error.wording);
      if (validationErrors.length === MAX_VALIDATION_ERRORS) break;
    }
  }

  if (validationErrors.length > 0) {
    throw createInputError(validationErrors.reduce((first, second) => message('batch.twoLines', { first, second })));
  }
  if (rowCount === 0) throw createInputError(message('batch.noTasks'));
  if (isPromptUnused()) throw createInputError(message('batch.unusedPrompt', { placeholder: '{{prompt}}' }));
  const unknownId = settings.only?.find((id) => id !== FAILED_SELECTOR && !ids.has(id));
  if (unknownId !== undefined) throw createInputError(message('batch.unknownId', { id: unknownId }));
  spool.flush();
  const pending = plan.pending.concat(deferredTasks);
  return { ...plan, pending, total: pending.length + plan.finished.length + plan.held.length };
}
