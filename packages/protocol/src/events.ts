import type { LlmorchError } from './error.ts';
import type { ToolCall } from './permissions.ts';
import type { Reply } from './reply.ts';
import type { Usage } from './usage.ts';

/** An event that an agent emits during a turn. `raw` is the vendor's message, with secrets masked. */
export type TurnEvent = { raw?: unknown } & (
  | { type: 'text'; text: string }
  | { type: 'thought'; text: string }
  /** Discard the last `length` UTF-16 units of streamed text: a retry, repair or failover replaces them. */
  | { type: 'discard'; length: number }
  /** `harmless` marks a call without side effects, such as a read or a denied call. `tool_end` overrides it. */
  | { type: 'tool_start'; tool: ToolCall; harmless?: boolean }
  | { type: 'tool_end'; tool: ToolCall; harmless?: boolean; ok: boolean; output?: string }
  | { type: 'permission'; tool: ToolCall; allowed: boolean }
  /** The usage since the previous `usage` event. */
  | { type: 'usage'; usage: Usage }
  /** The CLI received `error`, and retries on the same provider. */
  | { type: 'retry'; error: LlmorchError; attempt?: number; delayMs?: number }
  /** Non-protocol output, or a message of an unknown type. */
  | { type: 'diagnostic'; text: string }
);

/** The task, attempt and time of an event. */
export interface EventStamp {
  /** The task's number in its orchestrator. */
  task: number;
  /** Counted from 1. It is 0 before the first attempt. */
  attempt: number;
  /** Milliseconds since the epoch. */
  time: number;
}

/** A task event other than a lifecycle event. */
export type ProgressEvent =
  | TurnEvent
  /** The answer failed validation, and the agent is prompted to correct it. */
  | { type: 'repair'; reasons: readonly string[] }
  /** The task waits, because every matching provider is paused or its retry delay has not elapsed. */
  | { type: 'paused'; provider: string; until: Date; error: LlmorchError };

/** An event of `stream` or `onEvent`. A stream ends with `reply`, or throws. */
export type TaskEvent<Value = unknown> = EventStamp &
  (
    | ProgressEvent
    /** An agent of this provider has started the task. */
    | { type: 'start'; provider: string; model?: string }
    | { type: 'failover'; from: string; error: LlmorchError }
    | { type: 'reply'; reply: Reply<Value> }
  );
