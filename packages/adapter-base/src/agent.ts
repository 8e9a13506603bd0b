import type { Agent, Conversation, ConversationSettings, Timeouts } from '@llmorch/protocol';
import { createAbortError, findSecrets, formatDuration, LlmorchError } from '@llmorch/protocol';
import { findMcpSecrets, raceWithTimeout } from '@llmorch/runtime';
import type { Driver } from './adapter.ts';
import { spawnAgent } from './agent-process.ts';
import { connectDriver } from './connect.ts';
import { superviseConversation } from './conversation.ts';
import type { ProviderSetup } from './installation.ts';
import { message } from './messages.ts';
import { createOrphanTracker } from './orphan-tracker.ts';
import { createPermissionChecker } from './permissions/permission-checker.ts';
import { resolveSandbox } from './permissions/sandboxing.ts';

export function applyDefaultModel({ options }: ProviderSetup, settings: ConversationSettings): ConversationSettings {
  return settings.model || !options.model ? settings : { ...settings, model: options.model };
}

export async function startAgent(
  setup: ProviderSetup,
  initialSettings: ConversationSettings,
  startSignal?: AbortSignal,
): Promise<Agent & { version?: string }> {
  const { adapter, provider, timeouts: providerTimeouts } = setup;
  if (startSignal?.aborted) throw createAbortError(startSignal);
  const agent = await spawnAgent(setup, applyDefaultModel(setup, initialSettings));
  const { channel, retire } = agent.context;
  const orphanTracker = createOrphanTracker(agent.child, adapter.isHelper);
  let conversationCount = 0;

  /** Awaits `work`. Rejects early if `timeoutMs` elapses, `signal` aborts or the process exits. */
  async function waitForDriver<T>(work: Promise<T>, timeoutMs: number, signal: AbortSignal | undefined): Promise<T> {
    const onTimeout = () => {
      retire();
      return new LlmorchError(
        'stalled',
        message('agent.startTimeout', { provider, duration: formatDuration(timeoutMs) }),
      );
    };
    try {
      return await agent.keepAliveDuring(raceWithTimeout(work, timeoutMs, onTimeout, signal, channel.closed));
    } catch (thrown) {
      const error = agent.toError(thrown);
      if (error.code === 'protocol' || error.code === 'internal') retire();
      throw error;
    }
  }

  function registerSecrets({ mcpServers, passEnv = {} }: ConversationSettings): void {
    agent.addSecrets([...Object.values(mcpServers).flatMap(findMcpSecrets), ...findSecrets(passEnv)]);
  }

  let driver: Driver;
  try {
    registerSecrets(agent.context.settings);
    const timeoutMs = initialSettings.timeouts.start ?? providerTimeouts.start;
    driver = await connectDriver(agent, (connecting) => waitForDriver(connecting, timeoutMs, startSignal), startSignal);
  } catch (thrown) {
    await agent.stop();
    throw agent.toError(thrown);
  }

  const stopAgent = () => agent.stop(() => driver.farewell?.());

  async function onClosed(): Promise<void> {
    if (--conversationCount === 0 && !agent.reusable) await stopAgent();
  }

  async function openSupervisedConversation(
    requestedSettings: ConversationSettings,
    timeouts: Timeouts,
  ): Promise<Conversation> {
    const { env, scratch } = agent.context;
    const sandbox = await resolveSandbox(agent.sandbox, requestedSettings);
    const tools = await agent.tools.open(requestedSettings);
    const settings = tools?.settings ?? requestedSettings;
    const checker = createPermissionChecker({ ...adapter, settings, env, tempDirectory: scratch, sandbox, tools });
    registerSecrets(settings);
    try {
      const driverConversation = await driver.open(settings, checker);
      return superviseConversation({ agent, driverConversation, checker, settings, timeouts, orphanTracker, onClosed });
    } catch (error) {
      await checker.close();
      throw error;
    }
  }

  async function openConversation(
    requestedSettings: ConversationSettings,
    signal?: AbortSignal,
  ): Promise<Conversation> {
    if (signal?.aborted) throw createAbortError(signal);
    const settings = applyDefaultModel(setup, requestedSettings);
    const timeouts = { ...providerTimeouts, ...settings.timeouts };
    conversationCount++;
    if (adapter.spends?.(settings)) retire();
    const pendingConversation = openSupervisedConversation(settings, timeouts);
    try {
      return await waitForDriver(pendingConversation, timeouts.start, signal);
    } catch (error) {
      // A single-conversation process is still occupied by the aborted `open` call.
      if (signal?.aborted && (adapter.conversationsPerAgent ?? 1) === 1) retire();
      void pendingConversation.then((conversation) => conversation.close(), onClosed);
      throw error;
    }
  }

  return {
    pid: agent.child.pid,
    version: driver.version && agent.masker.diagnostic(driver.version),
    get reusable() {
      return agent.reusable;
    },
    ended: agent.ended,
    open: openConversation,
    ping: async (signal) => waitForDriver(driver.ping(), providerTimeouts.start, signal),
    memory: async () => agent.child.residentBytes(),
    stop: stopAgent,
  };
}
