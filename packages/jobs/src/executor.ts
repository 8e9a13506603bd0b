import type { Outcome, PermissionLevel, ProviderInfo, TaskEvent, Usage } from '@llmorch/protocol';
import type { PendingRefUpdate, StartingPoint } from '@llmorch/workspace';
import type { LogEntry } from './log/entry.ts';
import type { JobTask, Task } from './task.ts';

/** Runs a batch's tasks, on a local `Runner` or on other machines. */
export interface Executor<T extends JobTask = Task> {
  /** The providers, if they are known in advance. */
  readonly providers: readonly ProviderInfo[];
  /** Throws if `task` cannot run. Calls no model and writes nothing. `base` is the default for `cwd`. */
  check(task: T, base: string): Promise<Placement>;
  /** Never rejects: a failure is in the result. `report` resolves when the progress is durable. */
  execute(
    work: Work<T>,
    signal: AbortSignal,
    report: (progress: Progress) => Promise<void>,
    listeners?: ExecutionListeners,
  ): Promise<Execution>;
  /** Whether a run that a killed batch submitted still exists, so that its result can be collected. */
  hasPendingWork?(key: WorkKey): Promise<boolean>;
  /** Called after the journal has recorded the result, so that the executor can delete its copy. */
  release?(key: WorkKey): Promise<void>;
}

export interface ExecutionListeners {
  /** Receives each entry of the task's log. A queue delivers all entries when the task ends. */
  onLog?(entry: LogEntry): void;
  /** Receives the runner's events. A queue delivers none. */
  onEvent?(event: TaskEvent): void;
}

export interface Placement {
  /** Tasks with the same `queue` object wait for the same providers, and do not block other tasks. */
  queue: { readonly capacity: number };
  /** The real path of the directory that the task may modify in place. */
  writeDirectory?: string;
  /** The matching providers, if they are known in advance. */
  providers?: readonly string[];
  /** Present for a worktree on this machine. */
  start?: StartingPoint;
}

export interface WorkKey {
  /** Equal for every run of one task of one batch. */
  task: string;
  /** Unchanged until a run of that task has finished, also across restarts of the batch. */
  run: string;
}

/** One run of a task. With the default `T` it is JSON-serializable. */
export interface Work<T extends JobTask = Task> {
  key: WorkKey;
  id: string;
  task: T;
  /** The default for `task.cwd`. */
  base: string;
  /** The checkpoint of earlier runs. */
  trace: Checkpoint;
  /** The attempts made before the task was requeued. They count towards `limits.attempts`. */
  previousAttempts?: number;
  /** The units in which a budget needs the task's usage. */
  metered: readonly BudgetUnit[];
}

export type BudgetUnit = 'usd' | 'tokens';

/** The state of a task that must survive a crash. */
export interface Checkpoint {
  /** The total over all runs. */
  usage: Usage;
  halfEdited?: boolean;
  unrecorded?: PendingRefUpdate;
  /** The commit of the directory's contents before the task modified it in place. */
  before?: string;
}

export interface Progress {
  /** `answered`: the agent's last event was a usage report, so cancelling the task would not reduce its cost. */
  state: 'waiting' | 'paused' | 'working' | 'answered';
  provider?: string;
  /** The end of a pause, in milliseconds since the epoch. */
  until?: number;
  /** The running tool call or command, as one masked line. */
  activity?: string;
  /** The attempts so far, including `previousAttempts`. */
  attemptCount?: number;
  /** Immutable: a change replaces the object. */
  trace: Checkpoint;
}

/** What a task changed. A worktree task has `base` and `files`, and a `branch` if it succeeded with changes. */
export interface Changes {
  branch?: string;
  commit?: string;
  /** The retained commit of a failed task. */
  kept?: string;
  base?: string;
  files?: string[];
  /** The task had write access, and changed nothing. */
  unchanged?: boolean;
}

export interface RunMetadata {
  /** The task's directory, not its worktree. */
  cwd?: string;
  permissions?: PermissionLevel;
  /** The provider of the last attempt. */
  provider?: string;
  model?: string;
  /** In ISO 8601. */
  startedAt?: string;
  endedAt?: string;
  meta?: unknown;
}

export type Execution<Value = unknown> = Outcome<Value> & Changes & RunMetadata & Checkpoint;
