export const permissionLevels = ['read', 'edit', 'full'] as const;
export type PermissionLevel = (typeof permissionLevels)[number];

/** `think` changes only the agent's internal state, such as a to-do list. `other` is any unclassified tool. */
export type ToolKind = 'read' | 'edit' | 'command' | 'web' | 'mcp' | 'think' | 'other';

/** One tool call, in a provider-independent form. */
export interface ToolCall {
  /** The same in the call's `tool_start`, `permission` and `tool_end` events. */
  id: string;
  /** The CLI's own name for the tool. */
  name: string;
  kind: ToolKind;
  /** For `read` and `edit`: every path accessed. For `command`: its working directory, if not `cwd`. */
  paths?: readonly string[];
  /** For `command`: the shell script, without the CLI's `bash -c` wrapper. */
  command?: string;
  /** For `mcp`: the server's name in the task's `mcpServers`. */
  server?: string;
  /** The arguments, as the CLI reported them. */
  input?: unknown;
}

/** Returns `true` to allow the call, `false` to deny it, or `undefined` to apply the permission level. */
export type PermissionCallback = (
  call: ToolCall,
  context: { provider: string; cwd: string; signal: AbortSignal },
) => boolean | undefined | Promise<boolean | undefined>;

/** The paths or globs that a CLI's deny rules block, absolute or relative to the task's `cwd`. */
export interface DeniedPaths {
  readonly denyRead: readonly string[];
  readonly denyWrite: readonly string[];
}
