// Messages between the adapter and the preload, passed as JSON files in the process's temp directory.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Effort } from '@llmorch/protocol';

/** Marks the user's ask rules. No real subagent has this name, so only the preload's policy check matches them. */
export const ASK_RULES_SUBAGENT = 'llmorch-ask';

/** Written by the adapter before a session is loaded. */
export interface SessionPlan {
  /** Appended to the system prompt. */
  readonly instructions: string;
  /** The names of the built-in tools to declare to the model. */
  readonly tools: readonly string[];
  readonly effort?: Effort;
  /** The names of instruction files that must not resolve to a secret file or to a path outside their project. */
  readonly guardedNames: readonly string[];
  /** The MCP call timeout. It is the maximum timer delay, so that only the task's `tool` timeout applies. */
  readonly mcpTimeoutMs: number;
  /** The directory for tool output that exceeds the truncation threshold. */
  readonly outputDirectory: string;
  /** Environment variables to remove from the environment of commands. */
  readonly hiddenVariables: readonly string[];
}

/** Written by the preload before a permission request, because the CLI's request omits the tool arguments. */
export interface CallDetails {
  readonly input: Record<string, unknown>;
  /** The paths that the call accesses, with symlinks resolved. */
  readonly paths: readonly string[];
  readonly server?: string;
  /** The reason that a policy rule or a hook denies the call. */
  readonly denyReason?: string;
  /** Whether a policy rule or a hook requires user approval. */
  readonly needsApproval?: boolean;
}

/** Written by the adapter before it responds to a permission request. */
export interface CallDecision {
  readonly denyReason?: string;
  /** The command to run instead of the model's command. */
  readonly command?: string;
  /** Paths to exclude from search results. */
  readonly hiddenPaths?: readonly string[];
}

interface ChannelMessages {
  plan: SessionPlan;
  /** Written by the preload after it has patched the session. `failedServers` has MCP server names and errors. */
  report: { readonly failedServers: readonly (readonly [string, string])[] };
  call: CallDetails;
  decision: CallDecision;
}

/** The message files of one session. Tool calls run sequentially, so at most one file of each kind exists. */
export type SessionChannel = ReturnType<typeof openSessionChannel>;

export function openSessionChannel(tempDirectory: string, sessionId: string) {
  const getPath = (kind: string) => join(tempDirectory, `${sessionId}.${kind}.json`);
  return {
    write: <Kind extends keyof ChannelMessages>(kind: Kind, value: ChannelMessages[Kind]) =>
      writeFileSync(getPath(kind), JSON.stringify(value)),
    /** Reads and deletes the message, so that it cannot apply to a later tool call. */
    consume<Kind extends keyof ChannelMessages>(kind: Kind): ChannelMessages[Kind] | undefined {
      if (!existsSync(getPath(kind))) return undefined;
      const value = JSON.parse(readFileSync(getPath(kind), 'utf8'));
      rmSync(getPath(kind));
      return value;
    },
  };
}
