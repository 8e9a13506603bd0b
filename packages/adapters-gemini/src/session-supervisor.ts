import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Access, AgentContext, PermissionDecision } from '@llmorch/adapter-base';
import { createMcpConnectionError, getBackgroundDenyReason } from '@llmorch/adapters-acp';
import { type ConversationSettings, LlmorchError, MAX_TIMER_MS, type ToolCall } from '@llmorch/protocol';
import { SECRET_VARIABLES } from './account.ts';
import { findDeniedPaths } from './denied-paths.ts';
import { message } from './messages.ts';
import { type CallDetails, openSessionChannel } from './preload/session-channel.ts';
import { readProjectRules, readUserRules } from './rules.ts';
import { getOfferedTools } from './to-tool-call.ts';
import { getInstructionFileNames } from './user-home.ts';

export type GeminiSupervisor = Awaited<ReturnType<typeof createSupervisor>>;

/** Creates the adapter's counterpart to the preload, for one session. */
export async function createSupervisor(
  { provider, env, scratch }: AgentContext,
  sessionId: string,
  settings: ConversationSettings,
  access: Access,
) {
  const channel = openSessionChannel(scratch, sessionId);
  const outputDirectory = join(scratch, 'output', sessionId);
  let currentCall: { id: string; details: CallDetails | undefined } | undefined;
  const getCallDetails = (id: string) => (currentCall?.id === id ? currentCall.details : undefined);

  access.grant(outputDirectory);
  access.protect({
    ...(await findDeniedPaths(settings.cwd, [...readProjectRules(settings.cwd), ...readUserRules(env)].flat())),
    refuses(call) {
      const details = getCallDetails(call.id);
      if (!details) return 'This call could not be supervised.';
      return details.denyReason ?? getBackgroundDenyReason(call, access);
    },
    asks: ({ id }) => getCallDetails(id)?.needsApproval === true,
  });
  channel.write('plan', {
    instructions: [access.briefing, settings.systemPrompt].filter(Boolean).join('\n\n'),
    tools: getOfferedTools(settings, access),
    effort: settings.effort,
    guardedNames: settings.trustProject ? [] : getInstructionFileNames(env),
    mcpTimeoutMs: MAX_TIMER_MS,
    outputDirectory,
    hiddenVariables: [...SECRET_VARIABLES, 'GEMINI_DEBUG_LOG_FILE'],
  });

  return {
    getCallDetails,
    /** Call after the session is loaded. Throws if the preload did not patch it, or an MCP server is not connected. */
    assertSessionReady(): void {
      const report = channel.consume('report');
      if (!report) throw new LlmorchError('unsupported_version', message('gemini.noPreload', { provider }));
      const [failedServer] = report.failedServers;
      if (failedServer) throw createMcpConnectionError(provider, ...failedServer);
    },
    /** Call before the CLI sends the permission request for tool call `id`. */
    loadCallDetails(id: string): void {
      currentCall = { id, details: channel.consume('call') };
    },
    async forwardDecision({ name, command, paths }: ToolCall, { allowed, reason, launcher }: PermissionDecision) {
      if (!allowed) return channel.write('decision', { denyReason: reason ?? 'This call was denied.' });
      channel.write('decision', {
        command: command === undefined ? undefined : launcher?.shell(command),
        hiddenPaths: name === 'grep_search' ? await access.hiddenIn(paths?.[0] ?? settings.cwd) : undefined,
      });
    },
    close: () => rmSync(outputDirectory, { recursive: true, force: true }),
  };
}
