import type { ConversationSettings } from '@llmorch/protocol';

/**
 * Returns the name in `mcpServers` whose prefix, from `getPrefix`, starts the tool name `tool`. If several match, such
 * as `db` and `db_admin`, returns the longest.
 */
export function findMcpServer(
  tool: string,
  { mcpServers }: Pick<ConversationSettings, 'mcpServers'>,
  getPrefix = (server: string) => `mcp__${server}__`,
): string | undefined {
  return Object.keys(mcpServers)
    .sort((first, second) => second.length - first.length)
    .find((server) => tool.startsWith(getPrefix(server)));
}
