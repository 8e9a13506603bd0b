import type { LaunchContext, ReportedErrorCode } from '@llmorch/adapter-base';
import type { AcpQuirks, AgentHome } from '@llmorch/adapters-acp';
import type { Environment, ToolKind } from '@llmorch/protocol';

/** Describes one agent that implements the Agent Client Protocol. */
export interface AcpAgentDefinition {
  /** The adapter name, which is also the default provider name. */
  readonly name: string;
  readonly command: string;
  readonly args: readonly string[];
  /** The npm package name, for the install and upgrade commands in error messages. */
  readonly npmPackage: string;
  readonly versions: { readonly oldest: string; readonly newestTested: string };
  /** The login command, for error messages. */
  readonly login: string;
  /** The environment variables that hold the agent's API keys. No other secret is inherited. */
  readonly keys: readonly string[];
  /** Returns environment overrides. `undefined` removes a variable. */
  env?(context: LaunchContext): Environment;
  /** Configures a private settings directory, with the user's credentials but not their allow rules. */
  readonly home?: AgentHome;
  readonly instructionFiles: readonly string[];
  /** Project paths from which the agent would execute code. They are hidden unless the task sets `trustProject`. */
  readonly projectCode?: readonly string[];
  /**
   * Tool kinds by tool name, for an agent whose call titles start with the name. An unlisted tool requires `full`. A
   * `search` without a path applies to the task's `cwd`.
   */
  readonly tools?: Readonly<Record<string, ToolKind | 'search'>>;
  /** Whether the agent starts a session's MCP servers. */
  readonly takesMcpServers: boolean;
  /** Set if the agent's token counts are cumulative for the session. */
  readonly sumsUsage?: boolean;
  /** Patterns, by error code, for the agent's error messages that do not come from the model service. */
  readonly failures?: Readonly<Partial<Record<ReportedErrorCode, RegExp>>>;
  /** Called before a turn. The returned function runs if the agent reports success, and rejects if the turn failed. */
  watchTurn?(sessionId: string, context: LaunchContext): () => Promise<void>;
  readonly quirks?: AcpQuirks;
}
