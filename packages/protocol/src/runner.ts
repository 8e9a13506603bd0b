import type { EventStamp, ProgressEvent, TaskEvent } from './events.ts';
import type { LifecycleEvent, PoolSnapshot } from './lifecycle.ts';
import type { DeniedPaths, PermissionCallback } from './permissions.ts';
import type { ProviderInfo } from './provider.ts';
import type { Reply } from './reply.ts';
import type { JsonSchema, TaskOptions } from './task-options.ts';

/** A Standard Schema that converts to JSON Schema, as those of zod 4 and ArkType do. */
export interface TypedSchema<Value = unknown> {
  readonly '~standard': { readonly types?: { readonly output: Value } | undefined };
}

/** A caller-defined function that the model may call. */
export interface Tool<Input = unknown> {
  description: string;
  /** The schema of its input, which must be an object. */
  input: TypedSchema<Input> | JsonSchema;
  /**
   * The model receives a string result unchanged, any other result as JSON, and the message of a thrown error.
   * `context.cwd` is the task's working directory, as an absolute path with symlinks resolved.
   */
  run(input: Input, context: { signal: AbortSignal; cwd: string }): unknown;
}

export interface RunOptions<Value = unknown> extends Omit<TaskOptions, 'schema'> {
  /** The schema of `reply.value`. */
  schema?: TypedSchema<Value> | JsonSchema | undefined;
  signal?: AbortSignal;
  onPermission?: PermissionCallback;
  /** By name. They are allowed at every permission level. */
  tools?: Readonly<Record<string, Tool>>;
  /** Retries transient errors, up to 10 attempts, if no other provider can take the task. A batch sets it. */
  patient?: boolean;
  /** The attempts that the task made before a scheduler requeued it. They count towards `limits.attempts`. */
  previousAttempts?: number;
  /** Awaited after each retry delay, so that a scheduler can postpone the next attempt. */
  beforeRetry?: () => void | Promise<void>;
  /** Receives, for each attempt, a function that masks the agent's secrets, for use in the caller's logs. */
  onMask?: (mask: (text: string) => string) => void;
  /** Called synchronously for each event, without buffering. */
  onEvent?: (event: TaskEvent<Value>) => void;
  /**
   * Returns a validation error, which is sent to the agent in the same conversation, or `undefined` to accept the
   * reply. A check that runs the agent's code should block access to `deniedPaths`.
   */
  check?: (reply: Reply<Value>, deniedPaths?: DeniedPaths) => string | undefined | Promise<string | undefined>;
  /** The maximum number of repair turns after `schema` or `check` fails, before `invalid_output`. Default: 1. */
  repairs?: number;
  /** Reverts a failed attempt, so that the task can fail over after edits. Called after the conversation closes. */
  rollback?: () => void | Promise<void>;
}

/** Runs tasks. Every failure is an `LlmorchError`, with `usage` and `attempts` if an attempt was made. */
export interface Runner {
  readonly providers: readonly ProviderInfo[];
  run<Value = unknown>(prompt: string, options?: RunOptions<Value>): Promise<Reply<Value>>;
  /** Leaving the loop early cancels the task. */
  stream<Value = unknown>(prompt: string, options?: RunOptions<Value>): AsyncIterable<TaskEvent<Value>>;
  /** Returns the names of the matching providers. Rejects as `run` would for invalid or unsupported options. */
  validate?(prompt: string, options?: RunOptions): Promise<readonly string[]>;
  /** Returns a function that ends the subscription. */
  subscribe(listener: (event: LifecycleEvent) => void): () => void;
  /** With `turns`, the listener also gets the text, tool calls and other progress of every task. */
  subscribe(
    listener: (event: LifecycleEvent | (ProgressEvent & EventStamp)) => void,
    options: { turns?: boolean },
  ): () => void;
  snapshot(): PoolSnapshot;
}
