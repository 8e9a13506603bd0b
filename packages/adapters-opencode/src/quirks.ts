import { type AgentContext, readWire } from '@llmorch/adapter-base';
import type { AcpQuirks, SessionState } from '@llmorch/adapters-acp';
import { createInputError, LlmorchError } from '@llmorch/protocol';
import { getCredentials } from './credentials.ts';
import type { Fork } from './fork.ts';
import { handlePluginRequest, TASK_ENDED_RESPONSE } from './handle-plugin-request.ts';
import { getProjectDirectory } from './launch.ts';
import { message } from './messages.ts';
import { getShellPaths } from './private-home.ts';
import { type OpencodeTask, openTask } from './task.ts';
import { createTokenRefreshTracker } from './token-refresh-tracker.ts';
import { createTurnTracker, type OpencodeTurnTracker } from './turn-tracker.ts';
import { readUserConfig } from './user-config.ts';
import { eventSchema, loadedSchema, modelsSchema, requestSchema } from './wire.ts';

function readModels({ configOptions }: SessionState) {
  const option = configOptions?.find(({ id }) => id === 'model');
  return readWire(modelsSchema, option);
}

export function createQuirks(fork: Fork, context: AgentContext): AcpQuirks {
  const { provider, env } = context;
  const user = readUserConfig(fork, env);
  const shell = getShellPaths(user, env);
  const refreshTracker = createTokenRefreshTracker(user.dataDirectory);
  context.finishBeforeStop(refreshTracker.waitForRefresh);
  const projectDirectory = getProjectDirectory(user, context);
  const [variable = ''] = getCredentials(user, context.settings.model).keys;
  const notLoggedIn = message('agent.notLoggedIn', { provider, login: `${fork.name} auth login`, variable });
  const tasks = new Map<unknown, OpencodeTask>();
  const trackers = new Map<unknown, OpencodeTurnTracker>();
  let loadedConfig: { model?: string; shell?: string } | undefined;

  /** If the model's vendor has no credentials, the CLI silently selects another vendor's model. */
  function assertDefaultModelAvailable(state: SessionState, configuredModel: string | undefined): void {
    const { currentValue: chosen, options } = readModels(state);
    const model = configuredModel ?? chosen;
    const isAvailable = (prefix: string) => options.some(({ value }) => `${value}/`.startsWith(`${prefix}/`));
    if (!isAvailable(model.split('/')[0] ?? '')) throw new LlmorchError('auth', notLoggedIn);
    if (!isAvailable(model)) throw createInputError(message('agent.otherModel', { provider, model, chosen }));
  }

  return {
    notLoggedIn,
    promptsJoin: true,
    beforeOpen: (settings) => ({ ...settings, cwd: projectDirectory, systemPrompt: undefined, mcpServers: {} }),
    async chooseModel(session, value, state) {
      if (readModels(state).options.length === 0) throw new LlmorchError('auth', notLoggedIn);
      return session.request('session/set_config_option', { configId: 'model', value });
    },
    afterOpen(session, state) {
      // Without the plugin, tool calls would run with no permission check.
      if (!loadedConfig) throw new LlmorchError('protocol', message('agent.unknownVersion', { provider }));
      if (loadedConfig.shell !== shell.wrapper) {
        throw new LlmorchError('not_allowed', message('opencode.noShell', { provider, path: shell.wrapper }));
      }
      if (!session.settings.model) assertDefaultModelAvailable(state, loadedConfig.model);
      tasks.set(session.id, openTask(session, user, env));
    },
    async close(session) {
      await tasks.get(session.id)?.close();
      tasks.delete(session.id);
      await session.request('session/close');
    },
    async aroundTurn(prompt, input, turn, session) {
      const task = tasks.get(session.id);
      if (!task) throw new LlmorchError('closed', message('conversation.closed'));
      const tracker = createTurnTracker(turn, provider, task);
      trackers.set(session.id, tracker);
      try {
        const reply = await prompt(input).catch((error: unknown) => {
          // The summary is only for later turns, so a compaction failure does not invalidate this turn's response.
          if (tracker.compaction.isAfterFinalResponse && !turn.signal.aborted) return {};
          throw tracker.failure ?? error;
        });
        if (tracker.failure) throw tracker.failure;
        return reply;
      } finally {
        trackers.delete(session.id);
        if (!turn.signal.aborted) refreshTracker.onCallEnd(session.id);
      }
    },
    // ACP reports the token usage of only the last model call in a turn.
    toUsage: () => undefined,
    onUpdate({ sessionUpdate, toolCallId, messageId }, turn, session) {
      const tracker = trackers.get(session.id);
      if (typeof toolCallId === 'string') tracker?.markCallReported(toolCallId);
      else if (!tracker?.compaction.isSummaryByMessageId.get(messageId)) return sessionUpdate === 'usage_update';
      turn.emit({ type: 'progress' });
      return true;
    },
    onRequest(method, params) {
      if (!method.startsWith('_llmorch/')) return undefined;
      const request = readWire(requestSchema, { ...Object(params), method });
      const tracker = trackers.get(request.sessionId);
      if (!tracker) return TASK_ENDED_RESPONSE;
      if (request.method === '_llmorch/system') refreshTracker.onCallStart(request.sessionId, request.vendor);
      return handlePluginRequest(request, { ...context, user, projectDirectory }, tracker);
    },
    onNotification(method, params) {
      if (method === '_llmorch/loaded') loadedConfig ??= readWire(loadedSchema, params);
      if (method === '_llmorch/event') {
        const event = readWire(eventSchema, params);
        const { part, status } = event.event.properties;
        if (part?.type === 'step-start' || status?.type === 'retry') refreshTracker.onCallEnd(event.sessionId);
        trackers.get(event.sessionId)?.onEvent(event, Object(params).event);
      }
      return method.startsWith('_llmorch/');
    },
  };
}
