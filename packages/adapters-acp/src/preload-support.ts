// For adapters of Node CLIs that are patched by a preload script: Gemini CLI and its fork Qwen Code.
import { type Access, reportedError } from '@llmorch/adapter-base';
import type { Environment, ToolCall } from '@llmorch/protocol';

/** Returns the `NODE_OPTIONS` of `env`, extended to import `preloadUrl`. */
export const toNodeOptions = (env: Environment, preloadUrl: string) =>
  `${env.NODE_OPTIONS ?? ''} --import=${preloadUrl}`;

export function getBackgroundDenyReason({ kind, input }: ToolCall, access: Access): string | undefined {
  if (kind !== 'command' || !access.confined || !Object(input).is_background) return undefined;
  return 'A command cannot run in the background here. Start a server and use it within one command.';
}

/** The CLIs ignore an MCP server that fails to start, so the adapter throws this error. */
export const createMcpConnectionError = (provider: string, server: string, detail: string | undefined) =>
  reportedError('invalid_input', provider, `MCP server "${server}": ${detail}`);
