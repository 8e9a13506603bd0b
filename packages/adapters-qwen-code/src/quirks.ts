import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { type AgentContext, type Answer, readWire } from '@llmorch/adapter-base';
import { type AcpQuirks, type AcpSession, createMcpConnectionError } from '@llmorch/adapters-acp';
import { LlmorchError } from '@llmorch/protocol';
import { getRuntimeDirectory, getTempHome } from './launch.ts';
import { message } from './messages.ts';
import { readDenyRules } from './rules.ts';
import { createSupervisor, type QwenSupervisor } from './session-supervisor.ts';
import { disableUnknownTools } from './settings.ts';
import { toToolCall } from './to-tool-call.ts';
import { createTurnTracker, type QwenTurnTracker } from './turn-tracker.ts';
import { getCredentials, readUserConfig } from './user-config.ts';
import { metaSchema, modelCallSchema, modelsSchema, resourcesSchema } from './wire.ts';

const CONTINUE_PROMPT = 'Go on without that call, and answer.';
/** Matches the affixes of the model name in a model id: `name(openai)` or `$runtime|openai|name(openai)`. */
const MODEL_ROUTE = /^.*\||\([\w-]+\)$/g;
const DENIED_BY_RULE = /denied by permission rules|Matching deny rule/;
const MAX_CONTINUATIONS = 20;
/** The CLI's own limit is five attempts over 30 seconds. */
const MAX_EMPTY_RESPONSES = 2;

export function createQuirks(context: AgentContext): AcpQuirks {
  const { provider, env, channel, scratch, settings: launchSettings } = context;
  const user = readUserConfig(env);
  const { keys } = getCredentials(user, env, launchSettings.model);
  const blankKeys = Object.fromEntries(keys.map((name) => [name, '']));
  const rules = readDenyRules(user.settings, launchSettings.cwd);
  const trackers = new Map<unknown, QwenTurnTracker>();
  const supervisors = new WeakMap<AcpSession, QwenSupervisor>();
  let isPreloadLoaded = false;
  let unknownToolsDisabled: Promise<void> | undefined;

  async function assertServersConnected(session: AcpSession): Promise<void> {
    const names = Object.keys(session.settings.mcpServers);
    if (names.length === 0) return;
    const { servers } = readWire(resourcesSchema, await session.request('qwen/status/session/resources')).mcp;
    const failedServer = servers.find(({ name, mcpStatus }) => names.includes(name) && mcpStatus !== 'connected');
    if (failedServer) throw createMcpConnectionError(provider, failedServer.name, failedServer.mcpStatus);
  }

  return {
    notLoggedIn: message('agent.notLoggedIn', { provider, login: 'qwen', variable: keys[0] ?? '' }),
    instructsInPrompt: true,
    async beforeOpen(settings, rpc) {
      // Without the preload's model call reports, the result of a turn cannot be verified.
      if (!isPreloadLoaded)
        throw new LlmorchError('unsupported_version', message('agent.unknownVersion', { provider }));
      unknownToolsDisabled ??= disableUnknownTools(rpc, join(getTempHome(scratch), 'settings.json'));
      await unknownToolsDisabled;
      const servers = Object.entries(settings.mcpServers).map(([name, server]) => [
        name,
        'url' in server ? server : { ...server, env: { ...blankKeys, ...server.env } },
      ]);
      return { ...settings, systemPrompt: undefined, mcpServers: Object.fromEntries(servers) };
    },
    // The process was started with this model, but a resumed session restores its previous model.
    async chooseModel(session, name, state) {
      const { currentModelId, availableModels } = readWire(modelsSchema, state).models;
      const value = availableModels.find(({ modelId }) => modelId.replace(MODEL_ROUTE, '') === name)?.modelId ?? name;
      if (!session.settings.resume || value === currentModelId) return undefined;
      return session.request('session/set_config_option', { configId: 'model', value });
    },
    async afterOpen(session) {
      const { trustProject, resume, cwd } = session.settings;
      const projectHash = createHash('sha256').update(cwd).digest('hex');
      const outputDirectory = join(getRuntimeDirectory(context, user), 'tmp', projectHash);
      supervisors.set(session, createSupervisor(session, rules, scratch, outputDirectory));
      if (trustProject || resume) await session.request('session/set_mode', { modeId: 'default' });
      await assertServersConnected(session);
    },
    close(session) {
      supervisors.get(session)?.close();
      return session.request('qwen/control/session/close');
    },

    async aroundTurn(prompt, input, turn, session) {
      const tracker = createTurnTracker(turn, input, provider);
      const handlePromptError = (error: unknown): Answer => {
        if (tracker.emptyResponseCount > 0 && !tracker.failure) return {};
        throw tracker.failure ?? error;
      };
      trackers.set(session.id, tracker);
      try {
        await prompt(input).catch(handlePromptError);
        // The CLI ends the turn when a tool call is denied, before the model receives the reason.
        for (let count = 0; tracker.isAfterToolCall && count < MAX_CONTINUATIONS; count++) {
          const text = [...tracker.pendingDenyReasons.splice(0), CONTINUE_PROMPT].join('\n');
          await prompt({ text, images: [], attachments: [] }).catch(handlePromptError);
        }
        if (tracker.failure) throw tracker.failure;
        return {};
      } finally {
        trackers.delete(session.id);
      }
    },
    onUpdate(update, turn, session) {
      const tracker = trackers.get(session.id);
      const { toolName = 'tool', phase, toolLifecycle, hookLifecycle } = readWire(metaSchema, update)._meta;
      if (tracker && hookLifecycle) tracker.hookOutcome = hookLifecycle.outcome;
      if (!tracker || !update.sessionUpdate.startsWith('tool_call')) return false;
      // At this stage the call has no arguments, and its tool name may still change.
      if (phase === 'preparing' || toolLifecycle) {
        turn.emit({ type: 'progress' });
        return true;
      }
      const id = String(update.toolCallId);
      if (update.rawInput) tracker.unreportedInputs.delete(id);
      if (update.status !== 'completed' && update.status !== 'failed') return false;

      tracker.isAfterToolCall = true;
      const output = String(Object(update.content)[0]?.content?.text);
      supervisors.get(session)?.endCall(id, output);
      const input = tracker.unreportedInputs.get(id);
      if (!input || update.status === 'completed') return false;
      // The CLI rejected the call before any permission request, because of a rule, a hook or invalid arguments.
      const paths = typeof input.file_path === 'string' ? [input.file_path] : undefined;
      const tool = toToolCall({ toolCallId: id }, { id, name: toolName, kind: 'other', paths, input }, session);
      const isDenied = DENIED_BY_RULE.test(output) || tracker.hookOutcome === 'blocked';
      if (isDenied) turn.emit({ type: 'denied', tool, raw: update });
      return isDenied;
    },
    toToolCall,
    async onDecision(call, decision, session) {
      const tracker = trackers.get(session.id);
      tracker?.unreportedInputs.delete(call.id);
      if (!decision.allowed) tracker?.pendingDenyReasons.push(decision.reason ?? 'That call was denied.');
      await supervisors.get(session)?.forwardDecision(call, decision);
    },
    onRequest: (method, _, session) =>
      method === 'craft/drainMidTurnQueue' ? { messages: session?.takeSteering() ?? [] } : undefined,
    onNotification(method, params) {
      isPreloadLoaded ||= method === '_llmorch/loaded';
      if (method === '_llmorch/modelCall') {
        const { sessionId } = Object(params);
        const tracker = trackers.get(sessionId);
        tracker?.onModelCall(readWire(modelCallSchema, params), params);
        if (tracker?.emptyResponseCount === MAX_EMPTY_RESPONSES) {
          channel.post({ jsonrpc: '2.0', method: 'session/cancel', params: { sessionId } });
        }
      }
      return method.startsWith('_llmorch/') || method.startsWith('qwen/notify/');
    },
  };
}
