import type { Attachment, McpServer, PermissionLevel, ToolCall, Usage } from '@llmorch/protocol';
import type { OutgoingFile } from '../payload.ts';

/** One prompt, as passed to the agent's handler. */
export interface AgentTurn {
  readonly prompt: string;
  /** Readable until the conversation ends. */
  readonly attachments: readonly Attachment[];
  /** Store history only in `state`, because the process is reused for other callers. */
  readonly conversation: { readonly id: string; readonly resumed: boolean; readonly state: Map<string, unknown> };
  readonly cwd: string;
  readonly permissions: PermissionLevel;
  readonly trustProject: boolean;
  /** `model`, `systemPrompt` and `mcpServers` are set only if the provider lists them in `supports`. */
  readonly model?: string;
  readonly systemPrompt?: string;
  readonly mcpServers: Readonly<Record<string, McpServer>>;
  /** Aborts when the turn is cancelled. */
  readonly signal: AbortSignal;
  /** Streams a chunk of the reply. The handler's return value is appended to the chunks. */
  write(text: string): Promise<void>;
  /** Reports progress, which resets the idle timeout. */
  heartbeat(): void;
  /** Adds `usage` to the turn's total. It is counted even if the turn then fails. */
  used(usage: Usage): void;
  /** Requests permission for `call`, and runs `callback` if it is granted. Wrap every side effect in a tool call. */
  tool<Result>(
    call: Omit<ToolCall, 'id'>,
    callback: () => Result | Promise<Result>,
  ): Promise<{ allowed: true; result: Result } | { allowed: false }>;
}

export type AgentReply = string | { text?: string; artifacts?: readonly OutgoingFile[] } | undefined;

/** Throw to fail the turn. The error's `code`, such as `rate_limited`, and `retryAt` date are passed to the caller. */
// biome-ignore lint/suspicious/noConfusingVoidType: a handler that only streams returns nothing.
export type Handler = (turn: AgentTurn) => AgentReply | Promise<AgentReply | void>;
