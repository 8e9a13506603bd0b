import { batchOptionsSchema, type Executor, type Result } from '@llmorch/jobs';
import { englishTranslator, nonEmptyStringSchema, type Runner } from '@llmorch/protocol';
import { createCallbackSchema, parseInput, signalSchema, translatorSchema } from '@llmorch/runtime';
import * as z from 'zod';
import { budgetSchema } from './budget.ts';
import type { BatchEvent } from './events.ts';
import type { Tasks } from './input/read-tasks.ts';
import { rejectDeepNesting } from './input/to-line.ts';
import { message } from './messages.ts';

const MAX_REPEAT_COUNT = 1000;

type SuccessCallback = (result: Result, context: { signal: AbortSignal }) => unknown;

const hasMethod = (value: unknown, ...names: PropertyKey[]) =>
  names.some((name) => typeof Object(value)[name] === 'function');

const taskIdSchema = z.union([nonEmptyStringSchema, z.int()]);

const optionsSchema = z.strictObject({
  /** An orchestrator, or a queue from `@llmorch/bullmq`. */
  runner: z.custom<Runner | Executor>((value) => hasMethod(value, 'run', 'execute'), {
    params: message('batch.notRunner'),
  }),
  tasks: z.custom<Tasks>((value) => hasMethod(value, Symbol.iterator, Symbol.asyncIterator), {
    params: message('batch.notTasks'),
  }),
  /** The results file, which is also the journal that the next run resumes from. */
  out: nonEmptyStringSchema,
  /** The prompt for tasks without a `prompt` field. `{{name}}` is replaced with a value from the task's row. */
  prompt: z.string().min(1).optional(),
  /** Default task options. `branch` and `commitMessage` are templates, like `prompt`. */
  defaults: batchOptionsSchema.default({}),
  /** Runs only the tasks with these ids. `failed` selects every task whose last run failed. */
  only: z.array(taskIdSchema).min(1).readonly().optional(),
  /** Runs each task on each eligible provider, with the id `ID@PROVIDER`. */
  eachProvider: z.boolean().default(false),
  /** The number of times to run each task. The second repetition has the id `ID#2`. */
  repeat: z.int().min(1).max(MAX_REPEAT_COUNT).optional(),
  /**
   * Runs once for each successful task, and is retried in the next run if it fails. A string is a shell command, which
   * runs in the task's directory with the result on stdin.
   */
  onSuccess: z.union([nonEmptyStringSchema, createCallbackSchema<SuccessCallback>()]).optional(),
  /** Validates and plans every task without running tasks or writing files. */
  dryRun: z.boolean().default(false),
  /** The maximum number of concurrent tasks. Default: the total capacity of the providers. */
  concurrency: z.int().min(1).default(Infinity),
  budget: budgetSchema.default({}),
  /** Retries failed tasks even if they may have partially modified their directory. */
  retryHalfEdited: z.boolean().default(false),
  /** When aborted, no new task starts, and running tasks continue to completion. */
  stop: signalSchema.optional(),
  /** When aborted, no new task starts, and running tasks are cancelled. */
  signal: signalSchema.optional(),
  /** Translates the error messages in the results. */
  translator: translatorSchema.default(englishTranslator),
  /** Must not throw. */
  onEvent: createCallbackSchema<(event: BatchEvent) => void>().default(() => () => {}),
});

export type BatchOptions = z.input<typeof optionsSchema>;
export type BatchSettings = z.output<typeof optionsSchema>;

export function parseBatchOptions(options: BatchOptions): BatchSettings {
  rejectDeepNesting(Object(options).defaults, 'runBatch');
  return parseInput(optionsSchema, options, 'runBatch');
}
