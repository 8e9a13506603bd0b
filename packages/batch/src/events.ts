import type { Progress, Result, StartingPoint, Task, TaskId } from '@llmorch/jobs';
import type { LlmorchError, Message, Usage } from '@llmorch/protocol';

/** `may-write`: the task succeeded with `read` permissions, and now has permission to write. */
export type PlanDecision =
  | { action: 'run'; reason: 'new' | 'failed' | 'changed' | 'may-write' }
  | { action: 'skip'; reason: 'done' | 'half-edited' | 'not-chosen' };

/** The planned action for one task, and its reason. */
export type PlannedTask = PlanDecision & {
  id: TaskId;
  /** The task with defaults applied and templates rendered. */
  task: Task;
  /** The base commit of a worktree task. */
  start?: StartingPoint;
  /** For a completed task: `first` if `onSuccess` has not run yet, `again` if it failed and will be retried. */
  followUp?: 'first' | 'again';
};

export interface RunningTask extends Pick<Progress, 'state' | 'provider' | 'activity'> {
  id: TaskId;
  /** In milliseconds since the epoch. */
  startedAt: number;
}

export interface BatchStatus {
  total: number;
  /** Includes tasks that succeeded in previous runs. */
  succeeded: number;
  failed: number;
  /** The number of tasks skipped because a previous run may have partially modified their directory. */
  held: number;
  /** The number of running tasks, by provider name. */
  running: Readonly<Record<string, number>>;
  /** All active tasks, in start order. */
  tasks: readonly RunningTask[];
  /** The total usage of all tasks in the results file, over all runs. */
  spent: Usage;
}

export type BatchEvent =
  | { type: 'notice'; notice: Message }
  /** Emitted for each task before any task starts. If a later task fails validation, no task starts. */
  | { type: 'planned'; planned: PlannedTask }
  /** Emitted after all tasks are validated. `status()` returns the current counts and usage. */
  | { type: 'started'; status(): BatchStatus }
  | { type: 'result'; result: Result }
  /** Writing `result` to the results file failed, so this event has the only copy. */
  | { type: 'unsaved'; result: Result }
  /** `onSuccess` finished, with its outcome in `result.onSuccess`. `output` is the tail of the command's output. */
  | { type: 'followed_up'; result: Result; output: string };

export interface BatchSummary {
  /** Excludes the tasks that `only` filtered out. */
  total: number;
  succeeded: number;
  failed: TaskId[];
  /** Tasks that may have partially modified their directory, in any run. Retrying them requires `retryHalfEdited`. */
  halfEdited: TaskId[];
  /** Tasks that succeeded although a tool call was denied. */
  refused: TaskId[];
  /** Tasks that succeeded with write permission but changed no files. */
  unchanged: TaskId[];
  /** Tasks that succeeded, and for which `onSuccess` failed. */
  onSuccessFailed: TaskId[];
  spent: Usage;
  /** Why the batch ended early. */
  stoppedBy?: LlmorchError;
}
