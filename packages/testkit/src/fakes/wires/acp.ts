import { randomUUID } from 'node:crypto';
import { extractText } from '../../server/api.ts';
import { createSessionChannel, type SessionParams } from '../acp-session.ts';
import { openRpc, RpcFailure, type RpcId } from '../rpc.ts';
import type { TurnEncoder, WireProtocol } from '../run-turn.ts';
import { habits, sendMessage } from '../stdio.ts';

interface FakeAcpSession {
  readonly id: string;
  /** The session's cumulative cost. */
  usd: number;
  cancel?(): void;
}

const rpc = openRpc({ jsonrpc: '2.0' });

/** Implements version 1 of the Agent Client Protocol, with multiple sessions per process. */
export const serveAcp: WireProtocol = (startTurn) => {
  const sessions = new Map<string, FakeAcpSession>();

  function openSession(sessionId: string): object {
    sessions.set(sessionId, { id: sessionId, usd: 0 });
    return { sessionId };
  }

  return rpc.serve({
    initialize: () => ({
      protocolVersion: 1,
      agentCapabilities: { sessionCapabilities: { resume: {}, close: {}, ...(habits.has('forgets') && { list: {} }) } },
    }),
    'session/new': () => openSession(randomUUID()),
    'session/resume': ({ sessionId }: SessionParams) => openSession(sessionId),
    'session/list': () => ({ sessions: [] }),
    'session/close'({ sessionId }: SessionParams) {
      sessions.delete(sessionId);
      return {};
    },
    'session/cancel': ({ sessionId }: SessionParams) => sessions.get(sessionId)?.cancel?.(),
    'session/prompt'({ sessionId, prompt }: SessionParams & { prompt: { text?: string }[] }, id: RpcId) {
      const session = sessions.get(sessionId);
      if (!session) throw new RpcFailure(-32602, `Session ${sessionId} not found`);
      session.cancel = startTurn(extractText(prompt), createEncoder(session, id));
    },
  });
};

function createEncoder(session: FakeAcpSession, id: RpcId): TurnEncoder {
  const { formatUpdate, formatChunk, requestPermission, formatToolResult } = createSessionChannel(rpc, session.id);
  let tokens = 0;

  return {
    sendText: (text) => sendMessage(formatChunk('agent_message', text)),
    formatThought: (text) => formatChunk('agent_thought', text),
    formatUnknown: formatUpdate,
    requestPermission(toolCallId, command) {
      const call = { toolCallId, title: command, kind: 'execute', rawInput: { command } };
      sendMessage(formatUpdate('tool_call', call));
      return requestPermission(call);
    },
    sendToolResult: (toolCallId, output) =>
      sendMessage(formatToolResult(toolCallId, output !== undefined, output ?? '')),
    reportUsage(addedTokens, usd) {
      tokens += addedTokens;
      session.usd += usd;
      const cost = { amount: session.usd, currency: 'USD' };
      sendMessage(formatUpdate('usage_update', { used: tokens, size: 1_000_000, cost }));
    },
    sendUnsolicitedReply(text) {
      const otherEncoder = createEncoder({ id: randomUUID(), usd: 0 }, randomUUID());
      otherEncoder.sendText(text);
      sendMessage(otherEncoder.prepareFinalMessage('answered'));
    },
    prepareFinalMessage(outcome) {
      if (typeof outcome === 'object') {
        const data = { details: `${outcome.status} ${outcome.text}` };
        return rpc.wrapMessage({ id, error: { code: -32603, message: 'Internal error', data } });
      }
      const usage = tokens ? { inputTokens: tokens, outputTokens: tokens, totalTokens: 2 * tokens } : undefined;
      return rpc.wrapMessage({ id, result: { stopReason: outcome === 'answered' ? 'end_turn' : 'cancelled', usage } });
    },
  };
}
