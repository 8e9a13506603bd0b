import type { Access, AgentContext } from '@llmorch/adapter-base';
import type { ConversationSettings } from '@llmorch/protocol';
import type { Connection } from './connection.ts';
import type { TaskSettings } from './task-settings.ts';
import type { ResultMessage } from './wire.ts';

/** The state of one conversation and of the process that runs it. */
export interface ClaudeCodeSession {
  id: string | undefined;
  lastResult?: ResultMessage;
  /** Adds `text` to the running turn. Undefined between turns. */
  steer?(text: string): void;
  readonly settings: ConversationSettings;
  readonly access: Access;
  readonly taskSettings: TaskSettings;
  /** Ids of the subagents that have received the permission prompt. `undefined` is the main agent. */
  readonly instructedAgentIds: Set<string | undefined>;
  /** Ids of the pending tool calls for which a rule or a hook requires user approval. */
  readonly approvalRequiredIds: Set<string>;
  readonly connection: Connection;
  readonly context: AgentContext;
  /** Whether a trusted project has a `PermissionRequest` hook, which can respond to permission requests. */
  readonly hasPermissionHook: boolean;
  /** Whether the credentials are valid and only the token refresh has not succeeded. */
  isTokenRefreshPending(): boolean;
  /** Undefined in a trusted project, where the CLI reads the instruction files itself. */
  readNestedInstructions?(file: string, subagentId: string | undefined): string | undefined;
}
