import { type AgentContext, reportedError, type Turn } from '@llmorch/adapter-base';
import type { AcpQuirks } from '@llmorch/adapters-acp';
import { createInputError, LlmorchError } from '@llmorch/protocol';
import type { JsonRpc } from '@llmorch/transport-pipe';
import { API_KEY_METHOD, createNotLoggedInMessage, resolveAuthMethod } from './account.ts';
import { createFinishReasonReader } from './finish-reason.ts';
import { message } from './messages.ts';
import { createProjectSettingsGuard } from './project-guard.ts';
import { createResponseTracker, type ResponseTracker } from './response-tracker.ts';
import { openSessionStore } from './session-store.ts';
import { createSupervisor, type GeminiSupervisor } from './session-supervisor.ts';
import { toError } from './to-error.ts';
import { toDeniedCall, toToolCall } from './to-tool-call.ts';
import { readUserVariables } from './user-home.ts';

export function createQuirks(context: AgentContext): AcpQuirks {
  const { provider, payer, scratch } = context;
  const env = { ...context.env, ...readUserVariables(context.env) };
  const store = openSessionStore(context);
  const assertProjectSettingsIgnored = createProjectSettingsGuard(context, store);
  const supervisors = new Map<string, GeminiSupervisor>();
  const trackers = new WeakMap<Turn, ResponseTracker>();
  let needsApiKey = resolveAuthMethod(env, payer) === API_KEY_METHOD;

  async function authenticateWithApiKey(rpc: JsonRpc): Promise<void> {
    const key = env.GEMINI_API_KEY;
    if (key) await rpc.request('authenticate', { methodId: API_KEY_METHOD, _meta: { 'api-key': key } });
    // The CLI may have a stored API key, which only `session/new` loads.
    else await rpc.request('session/new', { cwd: scratch, mcpServers: [] });
    needsApiKey = false;
  }

  /** The CLI stops with `max_tokens` only when a prompt exceeds the context window, before the prompt is sent. */
  function rethrowPromptError(error: unknown): never {
    const isContextExceeded = error instanceof LlmorchError && error.params.detail === 'max_tokens';
    throw isContextExceeded ? reportedError('context_exceeded', provider, 'max_tokens') : error;
  }

  return {
    notLoggedIn: createNotLoggedInMessage(provider),
    // Concurrent session opens race on the CLI's project registry, and some never get a response.
    opensInTurn: true,

    async beforeOpen(settings, rpc, access) {
      if (supervisors.has(settings.resume ?? '')) throw createInputError(message('conversation.busy'));
      if (needsApiKey) await authenticateWithApiKey(rpc);
      await assertProjectSettingsIgnored(settings, rpc);
      const id = store.prepare(settings);
      supervisors.set(id, await createSupervisor(context, id, settings, access));
      // `session/new` would apply the settings and `.env` of `cwd`, so new sessions also use `session/load`.
      return { ...settings, resume: id, systemPrompt: undefined, effort: undefined };
    },
    afterOpen: ({ id }) => supervisors.get(id)?.assertSessionReady(),
    close({ id }) {
      supervisors.get(id)?.close();
      supervisors.delete(id);
      store.release(id);
    },

    async aroundTurn(prompt, input, turn, { id }) {
      if (input.images.some(({ mimeType }) => mimeType === 'image/gif')) {
        throw createInputError(message('gemini.noGif', { provider }));
      }
      const tracker = createResponseTracker(provider, turn);
      trackers.set(turn, tracker);
      const getFinishReason = createFinishReasonReader(scratch, id);
      const answer = await prompt(input).catch(rethrowPromptError);
      tracker.assertComplete(getFinishReason);
      return answer;
    },

    onUpdate(update, turn, { id }) {
      const isPermissionPending = update.sessionUpdate === 'tool_call' && update.status === 'pending';
      if (isPermissionPending) supervisors.get(id)?.loadCallDetails(String(update.toolCallId));
      const tool = toDeniedCall(update);
      if (tool) turn.emit({ type: 'denied', tool, raw: update });
      return trackers.get(turn)?.onUpdate(update) || tool !== undefined;
    },
    toToolCall: ({ toolCallId }, _, { id, settings }) =>
      toToolCall(toolCallId, supervisors.get(id)?.getCallDetails(toolCallId), settings),
    onDecision: (call, decision, { id }) => supervisors.get(id)?.forwardDecision(call, decision),

    // The CLI excludes thought tokens from both the output and the total token count.
    toUsage: ({ usage }, defaultUsage) =>
      usage && { ...defaultUsage, outputTokens: usage.outputTokens + (usage.thoughtTokens ?? 0) },
    toError: ({ code = 0, message }) => (code >= 400 && code < 600 ? toError(provider, message, code) : undefined),
  };
}
