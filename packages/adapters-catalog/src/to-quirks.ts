import { type AgentContext, findMcpServer, type ReportedErrorCode, reportedError } from '@llmorch/adapter-base';
import type { AcpQuirks, AcpSession } from '@llmorch/adapters-acp';
import type { ToolCall, Usage } from '@llmorch/protocol';
import { getUsageDelta } from '@llmorch/runtime';
import type { AcpAgentDefinition } from './definition.ts';
import { message } from './messages.ts';

/** Returns the hooks for one process, which has one conversation at a time. */
export function toQuirks(definition: AcpAgentDefinition, context: AgentContext): AcpQuirks {
  const { provider } = context;
  const { login, keys, tools, sumsUsage, failures = {} } = definition;
  const toolNamesById = new Map<string, string>();
  const cumulativeUsage = new WeakMap<AcpSession, Usage>();

  function classifyByToolName(defaultCall: ToolCall, { settings }: AcpSession): ToolCall {
    // Only the first title starts with the tool name. Later titles describe the call.
    const name = toolNamesById.getOrInsert(defaultCall.id, defaultCall.name.split(':', 1).join());
    const server = defaultCall.server ?? findMcpServer(name, settings);
    const kind = tools && Object.hasOwn(tools, name) ? tools[name] : undefined;
    const searchPaths = defaultCall.paths?.length ? defaultCall.paths : [settings.cwd];
    if (kind === 'search') return { ...defaultCall, name, kind: 'read', paths: searchPaths };
    // A read without `paths` could access any file, so the default kind is preserved.
    if (kind === 'read' && defaultCall.kind !== 'read') return { ...defaultCall, name };
    return { ...defaultCall, name, kind: kind ?? (server ? 'mcp' : 'other'), server };
  }

  return {
    notLoggedIn: message('agent.notLoggedIn', { provider, login, variable: keys[0] ?? '' }),
    instructsInPrompt: true,
    beforeOpen(settings) {
      toolNamesById.clear();
      return settings;
    },
    toError({ message: errorText }) {
      const [code] = Object.entries(failures).find(([, pattern]) => pattern.test(errorText)) ?? [];
      return code ? reportedError(code as ReportedErrorCode, provider, errorText) : undefined;
    },
    async aroundTurn(prompt, input, _turn, { id }) {
      const verifyTurn = definition.watchTurn?.(id, context);
      // adapter-base decides whether an empty answer is an error, based on the turn's earlier tool calls.
      const answer = await prompt(input).catch((error) =>
        error.code === 'empty_response' ? {} : Promise.reject(error),
      );
      await verifyTurn?.();
      return answer;
    },
    toToolCall: (_call, defaultCall, session) => (tools ? classifyByToolName(defaultCall, session) : defaultCall),
    toUsage(_result, total, session) {
      if (!sumsUsage || !total) return total;
      const previousTotal = cumulativeUsage.get(session) ?? {};
      cumulativeUsage.set(session, total);
      return getUsageDelta(previousTotal, total);
    },
    ...definition.quirks,
  };
}
