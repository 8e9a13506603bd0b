import type { Runner } from '@llmorch/protocol';
import { createCallbackSchema, createEnvironmentMasker, parseInput, signalSchema } from '@llmorch/runtime';
import * as z from 'zod';
import type { Execution, ExecutionListeners } from './executor.ts';
import { executorOptionsSchema, type LocalExecutorOptions, openExecutor } from './local/local-executor.ts';
import { describeWorkInProgress, message } from './messages.ts';
import { type JobTask, resolvePaths, taskSchema } from './task.ts';

const MAX_ID_WORDS = 6;
const MAX_ID_LENGTH = 50;

export interface JobOptions extends ExecutionListeners, Pick<LocalExecutorOptions, 'translator' | 'onNotice'> {
  signal?: AbortSignal;
  /** Retries transient errors if no other provider can take the task. Default: false. */
  patient?: boolean;
}

const callbackSchema = createCallbackSchema().optional();
// The runner validates `schema` and `tools`.
const jobTaskSchema = taskSchema.extend({
  schema: z.unknown().optional(),
  tools: z.unknown().optional(),
  check: callbackSchema,
  onPermission: callbackSchema,
});
const optionsSchema = executorOptionsSchema.pick({ translator: true, onNotice: true }).extend({
  signal: signalSchema.default(() => new AbortController().signal),
  patient: z.boolean().default(false),
  onEvent: callbackSchema,
  onLog: callbackSchema,
});

/**
 * Runs one task on `runner`, in place or in a worktree. Rejects if `task` or `options` is invalid, before any model
 * call. A task that fails resolves with `ok: false`, and with the commit of its work.
 */
export async function runJob<Value = unknown>(
  runner: Runner,
  task: JobTask<Value>,
  options: JobOptions = {},
): Promise<Execution<Value>> {
  const base = process.cwd();
  const validTask = resolvePaths(parseInput(jobTaskSchema, task, message('subject.task')) as JobTask, base);
  const { signal, ...executorOptions } = parseInput(optionsSchema, options, 'runJob');
  await using executor = openExecutor(runner, { ...executorOptions, longLived: false });
  const { start } = await executor.check(validTask, base);
  if (start?.workInProgress) executorOptions.onNotice?.(describeWorkInProgress(start));
  const id = String(validTask.id ?? toDefaultId(validTask.prompt));
  const work = { key: { task: id, run: id }, id, task: validTask, base, trace: { usage: {} }, metered: [] };
  return (await executor.execute(work, signal, async () => {}, options)) as Execution<Value>;
}

/** The id becomes part of the branch name, so secrets in `prompt` are masked first. */
function toDefaultId(prompt: string): string {
  const words = createEnvironmentMasker().diagnostic(prompt.slice(0, 1000)).trim().split(/\s+/, MAX_ID_WORDS);
  return words.join('-').slice(0, MAX_ID_LENGTH).toLowerCase();
}
