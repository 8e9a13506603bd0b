import { existsSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { type AgentContext, listProjectDirectories, reportedError } from '@llmorch/adapter-base';
import { createInputError, LlmorchError } from '@llmorch/protocol';
import { raceWithAbort, tryRealPath } from '@llmorch/runtime';
import { message } from './messages.ts';
import { getShellPaths } from './private-home.ts';
import { filterSearchOutput } from './search-output.ts';
import { toToolCall } from './to-tool-call.ts';
import type { OpencodeTurnTracker } from './turn-tracker.ts';
import type { OpencodeUserConfig } from './user-config.ts';
import type { PluginRequest } from './wire.ts';

type RequestByName<Name extends string> = Extract<PluginRequest, { method: `_llmorch/${Name}` }>;

/** `projectDirectory` is the directory that the CLI uses as its project root. */
type RequestContext = AgentContext & { readonly user: OpencodeUserConfig; readonly projectDirectory: string };

export const TASK_ENDED_RESPONSE = { denyReason: 'The task has ended.' };

/** Handles a plugin request. A `denyReason` makes the plugin's hook throw. For a tool call, the model receives it. */
export function handlePluginRequest(request: PluginRequest, context: RequestContext, tracker: OpencodeTurnTracker) {
  const { turn, task } = tracker;
  const { provider, env, user, projectDirectory } = context;
  const { settings, access } = task.session;

  function failTurn(error: LlmorchError): object {
    turn.fail(error);
    return TASK_ENDED_RESPONSE;
  }

  function onPrompt({ directory, servers }: RequestByName<'prompt'>): object {
    // The CLI resumes a session in its original directory, and would load that directory's plugins.
    if (directory !== projectDirectory) {
      return failTurn(new LlmorchError('resume_failed', message('agent.otherTrust', { provider })));
    }
    for (const [server, { status, error: detail = status }] of Object.entries(servers)) {
      if (status === 'connected' || !Object.hasOwn(settings.mcpServers, server)) continue;
      return failTurn(createInputError(message('opencode.deadServer', { provider, server, detail })));
    }
    const tools = Object.fromEntries(task.disabledTools.map(({ name }) => [name, false]));
    const editorContext = { directory: settings.cwd, worktree: listProjectDirectories(settings.cwd)[0] };
    return { tools, ...(user.fork.hasEditorContext && { editorContext }) };
  }

  async function onTool(request: RequestByName<'tool'>): Promise<object> {
    if (!request.nested) await raceWithAbort(tracker.waitForCallReport(request.id), turn.signal);
    // A call to a disabled tool arrives as a call to the `invalid` tool, and is reported as denied.
    const disabledTool = task.disabledTools.find(({ name }) => name === request.args.tool);
    if (request.name === 'invalid' && disabledTool) {
      turn.emit({ type: 'denied', tool: { id: request.id, ...disabledTool }, raw: request });
      const denyReason = `This task may not use ${disabledTool.name}. Do not try it another way, and say so in your answer.`;
      return { denyReason };
    }
    const { call, changes } = toToolCall(request, settings);
    const { allowed, reason, launcher } = await turn.decide(call, request);
    if (!allowed) return reason ? { denyReason: reason } : TASK_ENDED_RESPONSE;
    if (call.kind !== 'command') return { changes };
    const shell = getShellPaths(user, env);
    // If the shell script is missing, the CLI falls back to the system shell.
    if (!existsSync(shell.wrapper)) {
      context.retire();
      return failTurn(new LlmorchError('crashed', message('opencode.noShell', { provider, path: shell.wrapper })));
    }
    return { changes, env: { LLMORCH_LAUNCHER: launcher?.path, LLMORCH_SHELL: shell.executable } };
  }

  async function onSearchOutput({ path, output }: RequestByName<'searchOutput'>): Promise<object> {
    const searchPath = resolve(settings.cwd, path);
    // The CLI prints matches under a symlink with the symlink's path, not the real path.
    const realPath = tryRealPath(searchPath) ?? searchPath;
    const hiddenPaths = (await access.hiddenIn(realPath)).map((hidden) => join(searchPath, relative(realPath, hidden)));
    return { output: filterSearchOutput(output, searchPath, hiddenPaths) };
  }

  function onContinue(): object {
    const { isLooping, isAfterFinalResponse } = tracker.compaction;
    if (!isLooping) return { enabled: !isAfterFinalResponse };
    return failTurn(reportedError('context_exceeded', provider, 'compaction does not shorten the conversation enough'));
  }

  switch (request.method) {
    case '_llmorch/prompt':
      return onPrompt(request);
    case '_llmorch/system':
      return { system: [task.toSystemPrompt(request.system[0] ?? '')] };
    case '_llmorch/tool':
      return onTool(request);
    case '_llmorch/searchOutput':
      return onSearchOutput(request);
    case '_llmorch/continue':
      return onContinue();
  }
}
