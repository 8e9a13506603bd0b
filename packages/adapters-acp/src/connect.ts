import { type AgentContext, type Driver, readWire } from '@llmorch/adapter-base';
import { openJsonRpc, RpcError } from '@llmorch/transport-pipe';
import type { AcpConnection, SessionListener } from './connection.ts';
import { CANCELLED_OUTCOME } from './conversation.ts';
import { getStatusPatterns } from './notices.ts';
import { openSession } from './open-session.ts';
import type { AcpQuirks } from './quirks.ts';
import { toError } from './to-error.ts';
import { handshakeSchema } from './wire.ts';

/** Implements `Adapter.connect` for an agent that uses version 1 of the Agent Client Protocol. */
export async function connectAcp(context: AgentContext, quirks: AcpQuirks = {}): Promise<Driver> {
  const sessions = new Map<string, SessionListener>();
  const findListener = (params: unknown) => sessions.get(Object(params).sessionId);
  const rethrowError = (thrown: unknown) => Promise.reject(toError(thrown, context.provider, quirks));

  function emitDiagnostic(method: string, params: unknown, raw: unknown): void {
    // A message with a `sessionId` is emitted only to that session's turn.
    if (Object(params).sessionId === undefined) context.diagnostic(method, raw);
    else findListener(params)?.turn?.emit({ type: 'diagnostic', text: method, raw });
  }

  const rpc = openJsonRpc(context.channel, {
    onNotification(method, params, raw) {
      if (quirks.onNotification?.(method, params, findListener(params)?.turn, findListener(params)?.session)) return;
      if (method === 'session/update') findListener(params)?.onUpdate(params, raw);
      else emitDiagnostic(method, params, raw);
    },
    onRequest(method, params, raw) {
      const result = quirks.onRequest?.(method, params, findListener(params)?.session);
      if (result) return result;
      if (method === 'session/request_permission')
        return findListener(params)?.onPermission(params, raw) ?? CANCELLED_OUTCOME;
      emitDiagnostic(method, params, raw);
      return undefined;
    },
    onUnmatchedMessage: (raw) => context.diagnostic(JSON.stringify(raw), raw),
  });

  const handshake = await rpc.request('initialize', { protocolVersion: 1, clientCapabilities: {} }).catch(rethrowError);
  const { agentInfo, agentCapabilities: capabilities = {} } = readWire(handshakeSchema, handshake);
  context.requireVersion(agentInfo?.version);
  const notices = getStatusPatterns(agentInfo?.name, quirks.notices);
  const connection: AcpConnection = { context, quirks, notices, rpc, capabilities, sessions };
  let previousOpen: Promise<unknown> = Promise.resolve();

  return {
    version: agentInfo?.version,
    open(settings, access) {
      const opening = previousOpen.then(() => openSession(connection, settings, access)).catch(rethrowError);
      if (quirks.opensInTurn) previousOpen = opening.catch(() => {});
      return opening;
    },
    async ping() {
      // ACP has no ping method, but a "method not found" error also shows that the agent is responsive.
      await rpc.request('_llmorch/ping', {}).catch((error) => error instanceof RpcError || Promise.reject(error));
    },
  };
}
