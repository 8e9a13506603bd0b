import type { ErrorCode } from './error-codes.ts';
import type { ToolCall } from './permissions.ts';
import type { Usage } from './usage.ts';

/** A file that is sent to an agent or returned by one. */
export interface Attachment {
  /** Absolute. */
  path: string;
  name: string;
  mimeType: string;
  size: number;
}

/** One attempt of a task on one provider. */
export interface Attempt {
  provider: string;
  durationMs: number;
  usage: Usage;
  /** Absent on the attempt that succeeded. */
  error?: { code: ErrorCode; message: string };
}

export interface Reply<Value = unknown> {
  /** The final assistant message. Intermediate assistant text is only in the events. */
  text: string;
  /** The answer, validated by the task's `schema`. Undefined without one. */
  value: Value;
  provider: string;
  /** Pass it as `resume` to continue, also in another process. Absent if the provider cannot resume. */
  conversationId?: string;
  /** Summed over all attempts and repair turns. */
  usage: Usage;
  /** The tool calls that were denied. */
  denied: readonly ToolCall[];
  attempts: readonly Attempt[];
  /** Files that the agent returned. */
  artifacts?: readonly Attachment[];
}
