import {
  type AgentContext,
  createProvider,
  type Driver,
  readWire,
  reportedError,
  serviceError,
  type Turn,
} from '@llmorch/adapter-base';
import { defineMessages, LlmorchError, type Provider, type ProviderOptions } from '@llmorch/protocol';
import { openJsonRpc, RpcError } from '@llmorch/transport-pipe';
import * as z from 'zod';

const message = defineMessages(
  { 'parrot.noAddress': '{provider} has no model endpoint. Set PARROT_URL.' },
  { 'parrot.noAddress': { de: '{provider} hat keinen Modell-Endpunkt. Setzen Sie PARROT_URL.' } },
);

const textSchema = z.object({ text: z.string() });
const answerSchema = z.object({ finish: z.string(), tokensIn: z.number(), tokensOut: z.number() });

export default function parrot(options: ProviderOptions = {}): Provider {
  return createProvider(
    {
      name: 'parrot',
      command: 'parrot',
      capabilities: { streaming: true, vision: false, tools: false, resume: false, cost: false },
      credentials: () => ({ keys: ['PARROT_API_KEY'], hasLogin: false }),
      honours: ['model', 'systemPrompt'],
      launch({ env, provider }) {
        if (!env.PARROT_URL) throw new LlmorchError('not_installed', message('parrot.noAddress', { provider }));
        return { args: [] };
      },
      connect,
    },
    options,
  );
}

async function connect({ channel, diagnostic, provider }: AgentContext): Promise<Driver> {
  let currentTurn: Turn | undefined;
  const rpc = openJsonRpc(channel, {
    onNotification(method, params, raw) {
      if (method === 'text') currentTurn?.emit({ type: 'text', ...readWire(textSchema, params), raw });
      else diagnostic(method, raw);
    },
    onRequest: () => undefined,
    onUnmatchedMessage: (raw) => diagnostic(JSON.stringify(raw), raw),
  });
  const sendPing = async () => void (await rpc.request('ping'));

  async function runTurn(text: string, turn: Turn) {
    const sendStop = () => rpc.notify('stop');
    currentTurn = turn;
    turn.signal.addEventListener('abort', sendStop);
    try {
      const { finish, tokensIn, tokensOut } = readWire(answerSchema, await rpc.request('ask', { text }));
      turn.emit({ type: 'usage', usage: { inputTokens: tokensIn, outputTokens: tokensOut } });
      if (finish !== 'stop')
        throw reportedError(finish === 'content_filter' ? 'refused' : 'incomplete', provider, finish);
      return {};
    } catch (error) {
      if (!(error instanceof RpcError)) throw error;
      throw serviceError(provider, { status: error.code, text: error.message });
    } finally {
      turn.signal.removeEventListener('abort', sendStop);
      currentTurn = undefined;
    }
  }

  await sendPing();
  return {
    ping: sendPing,
    async open({ model, systemPrompt }) {
      await rpc.request('reset', { model, system: systemPrompt });
      return { id: undefined, turn: ({ text }, turn) => runTurn(text, turn), close: async () => {} };
    },
  };
}
