import { resolve } from 'node:path';
import { canWrite } from '@llmorch/permissions';
import type { DeniedPaths, Reply, RunOptions } from '@llmorch/protocol';
import {
  createInputError,
  limits,
  nonEmptyStringSchema,
  nulFreeStringSchema,
  taskOptionsSchema,
} from '@llmorch/protocol';
import * as z from 'zod';
import { message } from './messages.ts';

const commandSchema = z.array(nulFreeStringSchema).min(1);
const nonBlankSchema = nulFreeStringSchema.refine((text) => /\S/.test(text), { params: message('input.empty') });

/** The fields of a task line other than `id` and `prompt`. They are also valid as defaults for a batch. */
export const batchOptionsSchema = taskOptionsSchema.extend({
  /** Runs in a private checkout, and commits the changes to a new branch. */
  worktree: z.boolean().optional(),
  /** The branch, tag or commit that the worktree starts from. Default: the HEAD of `cwd`. */
  base: nonBlankSchema.optional(),
  /** The name of the new branch. Default: `llmorch/ID`. */
  branch: nonBlankSchema.optional(),
  /** Default: the first line of the prompt. */
  commitMessage: nonBlankSchema.optional(),
  /** Prepares the worktree. An executable and its arguments, run in the task's directory without a shell. */
  setup: commandSchema.optional(),
  /** Must exit with 0 for the task to succeed. Otherwise its output is sent to the agent. */
  verify: commandSchema.optional(),
  /** Globs of files that the agent must not modify. */
  protect: z.array(nonBlankSchema.max(1000)).optional(),
  /** The maximum number of repair turns after `verify`, `protect` or `schema` fails. Default: 1. */
  repairs: z.int().min(0).optional(),
  /** Any JSON value. It is copied to the result, and is not sent to the agent. */
  meta: z.unknown().optional(),
});

export const taskSchema = batchOptionsSchema.extend({
  id: z.union([nonEmptyStringSchema.max(1000), z.int()]).optional(),
  prompt: z
    .string()
    .refine((prompt) => /\S/.test(prompt), { params: message('input.empty') })
    .refine((prompt) => Buffer.byteLength(prompt) <= limits.promptBytes, { params: message('batch.promptTooLong') }),
});

export type BatchTaskOptions = z.infer<typeof batchOptionsSchema>;
export type Task = z.infer<typeof taskSchema>;
export type TaskId = NonNullable<Task['id']>;

/** A task line with the options that JSON cannot express. */
export interface JobTask<Value = unknown>
  extends Omit<Task, 'schema'>,
    Pick<RunOptions<Value>, 'schema' | 'tools' | 'onPermission'> {
  /**
   * Runs after `protect` and `verify` have passed. Returns a validation error, which is sent to the agent, or
   * `undefined` to accept the reply. `cwd` is the directory that the agent worked in.
   */
  check?(
    reply: Reply<Value>,
    context: { cwd: string; deniedPaths?: DeniedPaths },
  ): string | undefined | Promise<string | undefined>;
}

export function resolvePaths<T extends JobTask>(task: T, base: string): T {
  const { cwd, attachments } = task;
  return { ...task, cwd: cwd && resolve(base, cwd), attachments: attachments?.map((file) => resolve(base, file)) };
}

/** Throws if `task` has a field that requires `worktree`, and no worktree. */
export function validateWorktreeOptions(task: JobTask): void {
  const field = (['setup', 'base', 'branch', 'commitMessage'] as const).find((name) => task[name] !== undefined);
  if (field && !task.worktree) throw createInputError(message('job.needsWorktree', { field }));
}

export function writesInPlace(task: JobTask): boolean {
  return canWrite(task) && !task.worktree;
}

/** Returns the options of `task` that `Runner.run` accepts unchanged. */
export function toRunOptions(task: JobTask): RunOptions {
  const { id, prompt, meta, worktree, base, branch, commitMessage, setup, verify, protect, check, ...options } = task;
  return options;
}
