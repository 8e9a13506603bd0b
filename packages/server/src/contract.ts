import type { Result, StartingPoint } from '@llmorch/jobs';
import type { ProviderSnapshot, TaskEvent } from '@llmorch/protocol';

/** A record in the history file. `events` is the task's event count, if known. */
export type TaskResult = Result & { id: string; events?: number };

/** `waiting`: queued for an agent or a checkout. `paused`: blocked until a paused provider resumes. */
export type TaskState = 'waiting' | 'paused' | 'running';

export interface RunningTask {
  id: string;
  state: TaskState;
  provider?: string;
  /** The tool call or command that is running. */
  activity?: string;
  /** An ISO 8601 timestamp. */
  acceptedAt: string;
}

export type TaskView = RunningTask | ({ state: 'done' } & TaskResult);

export interface ServerStatus {
  providers: (Omit<ProviderSnapshot, 'pausedUntil'> & { pausedUntil?: string })[];
  tasks: RunningTask[];
}

/** An event that a running task emits. */
export type WorkEvent =
  | Exclude<TaskEvent, { type: 'reply' }>
  /** The worktree's base commit. `dirty`: the source directory has uncommitted changes, which the worktree excludes. */
  | ({ type: 'checkout' } & StartingPoint)
  /** The `setup` or `verify` command has exited. */
  | { type: 'command'; role: 'setup' | 'verify'; command: string; ok: boolean };

/** An item of a task's event stream. The last is always `result`. */
export type ServerEvent =
  | WorkEvent
  /** Replaces evicted events. `count` is their number, and is absent if the server was killed during the task. */
  | { type: 'gap'; count?: number }
  | { type: 'result'; result: TaskResult };
