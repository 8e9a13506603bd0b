import type { Access, Answer, PermissionDecision, Turn, TurnInput } from '@llmorch/adapter-base';
import type { ConversationSettings, LlmorchError, Message, ToolCall, Usage } from '@llmorch/protocol';
import type { JsonRpc, RpcError } from '@llmorch/transport-pipe';
import type { Notices } from './notices.ts';
import type { AcpToolCall, AcpUpdate, PromptResult, SessionState } from './wire.ts';

/** An open session. Every hook receives the same object, so it can be a `WeakMap` key. */
export interface AcpSession {
  readonly id: string;
  /** The task's settings, as they were before `beforeOpen`. */
  readonly settings: ConversationSettings;
  readonly access: Access;
  /** Calls `method` with `sessionId` added to `params`. Rejects with `RpcError` on an error response. */
  request(method: string, params?: object): Promise<unknown>;
  /** Dequeues the running turn's steering text. Text that is never dequeued is sent as a follow-up prompt. */
  takeSteering(): string[];
}

/** Hooks and flags for an agent that deviates from or extends ACP. By default, standard behaviour is assumed. */
export interface AcpQuirks {
  /** The error message for missing credentials. Default: the agent's error text. */
  readonly notLoggedIn?: Message;
  /** Opens sessions sequentially, including the `beforeOpen` and `afterOpen` hooks. */
  readonly opensInTurn?: boolean;
  /** Set if resuming an unknown session id succeeds. The id is then checked with `session/list`, if supported. */
  readonly resumesAnything?: boolean;
  /** Set if text can follow the prompt response. A turn then ends after this many milliseconds without an update. */
  readonly lateTextMs?: number;
  /** Set if a second prompt is merged into the running turn. Steering text is then sent immediately. */
  readonly promptsJoin?: boolean;
  /** Set if the agent has no system prompt. `systemPrompt` and `Access.briefing` are prepended to the first prompt. */
  readonly instructsInPrompt?: boolean;
  /** Set if a denied call ends the agent's turn. The agent is then prompted again with the deny reason. */
  readonly stopsAtRefusal?: boolean;
  readonly notices?: Notices;

  /**
   * Returns the settings to send over ACP. Omit a `model`, `effort`, `systemPrompt` or `mcpServers` that is passed by
   * other means, or convert it to the agent's format. A setting that cannot be sent causes an error.
   */
  beforeOpen?(
    settings: ConversationSettings,
    rpc: JsonRpc,
    access: Access,
  ): ConversationSettings | Promise<ConversationSettings>;
  /**
   * Overrides model selection, which defaults to the `model` config option or else `session/set_model`. Must resolve
   * with the agent's response, whose config options list the model's effort values.
   */
  chooseModel?(session: AcpSession, model: string, state: SessionState): Promise<unknown>;
  /** Called after the session opens, to set a mode or validate it. `state` is the state before `chooseModel`. */
  afterOpen?(session: AcpSession, state: SessionState): unknown;
  /** Replaces `session/close`, which is sent only to an agent that advertises it. */
  close?(session: AcpSession): unknown;

  /** Wraps a turn, to transform its input or answer, observe it, or call `prompt` more than once. */
  aroundTurn?(
    prompt: (input: TurnInput) => Promise<Answer>,
    input: TurnInput,
    turn: Turn,
    session: AcpSession,
  ): Promise<Answer>;
  /** Called first for each update of a turn. Returns true to skip the default handling. */
  onUpdate?(update: AcpUpdate, turn: Turn, session: AcpSession): boolean;
  /** Overrides the default conversion of a tool call. `call` is the merge of all its updates so far. */
  toToolCall?(call: AcpToolCall, defaultValue: ToolCall, session: AcpSession): ToolCall;
  /** Called before `decision` is sent to the agent, for example to pass on a command's launcher. */
  onDecision?(tool: ToolCall, decision: PermissionDecision, session: AcpSession): unknown;
  /** Overrides the default token usage of a prompt response. Returning `undefined` reports no usage. */
  toUsage?(result: PromptResult, defaultValue: Usage | undefined, session: AcpSession): Usage | undefined;
  /** Classifies an error response or status message. `undefined` falls back to the ACP error code and the text. */
  toError?(error: RpcError): LlmorchError | undefined;

  /** Called first for each request from the agent. Returns the result, or `undefined` for the default handling. */
  onRequest?(method: string, params: unknown, session: AcpSession | undefined): Promise<object> | object | undefined;
  /** Called first for each notification, with its session's running `turn`. Returns true to skip default handling. */
  onNotification?(method: string, params: unknown, turn: Turn | undefined, session: AcpSession | undefined): boolean;
}
