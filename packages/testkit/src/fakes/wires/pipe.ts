import { randomUUID } from 'node:crypto';
import type { ErrorCode } from '@llmorch/protocol';
import type { FaultKind } from '../../script.ts';
import type { TurnEncoder, WireProtocol } from '../run-turn.ts';
import { onDisconnect, sendMessage } from '../stdio.ts';

interface PipeInput {
  type: string;
  request_id?: string;
  content?: string;
  metadata?: Record<string, string>;
}

const ERROR_CODES: Record<FaultKind, ErrorCode> = {
  auth: 'auth',
  'rate-limit': 'rate_limited',
  quota: 'quota_exhausted',
  server: 'upstream',
  context: 'context_exceeded',
};

const pendingPermissions = new Map<unknown, (allowed: boolean) => void>();

/** Implements llmorch's pipe protocol, with every ability except the mailbox. */
export const servePipe: WireProtocol = (startTurn) => {
  let cancelTurn = () => {};
  sendMessage(createMessage('heartbeat', undefined, { abilities: 'cancel conversations heartbeat tools' }));

  return ({ type, request_id: id, content = '', metadata = {} }: PipeInput) => {
    if (type === 'prompt') cancelTurn = startTurn(content, createEncoder(id));
    else if (type === 'cancel') cancelTurn();
    else if (type === 'heartbeat') sendMessage(createMessage(type, id));
    else if (type === 'shutdown') onDisconnect();
    else if (type === 'permission') {
      pendingPermissions.get(metadata.tool_id)?.(metadata.allowed === 'true');
      pendingPermissions.delete(metadata.tool_id);
    }
  };
};

function createMessage(type: string, request_id: string | undefined, metadata?: object, body?: object): object {
  return { type, request_id, metadata, ...body, timestamp: new Date().toISOString() };
}

function createEncoder(id: string | undefined): TurnEncoder {
  return {
    sendText: (content) => sendMessage(createMessage('response', id, { done: 'false' }, { content })),
    // The protocol has no `thought` type, so the parent process treats this message as a diagnostic.
    formatThought: (content) => createMessage('thought', id, undefined, { content }),
    formatUnknown: (type) => createMessage(type, id),
    requestPermission(tool_id, command) {
      sendMessage(createMessage('permission', id, { tool_id, name: 'shell', kind: 'command', command }));
      return new Promise((resolve) => pendingPermissions.set(tool_id, resolve));
    },
    sendToolResult(tool_id, content) {
      if (content !== undefined) sendMessage(createMessage('tool_end', id, { tool_id, ok: 'true' }, { content }));
    },
    reportUsage: (tokens, usd) =>
      sendMessage(
        createMessage('heartbeat', id, { input_tokens: `${tokens}`, output_tokens: `${tokens}`, cost_usd: `${usd}` }),
      ),
    sendUnsolicitedReply: (content) => sendMessage(createMessage('response', randomUUID(), undefined, { content })),
    prepareFinalMessage(outcome) {
      if (typeof outcome === 'string') return createMessage('response', id);
      const { kind, text, resetsAt } = outcome;
      const retry_after = resetsAt && `${Math.max(0, resetsAt - Date.now() / 1000)}`;
      return createMessage('error', id, { code: ERROR_CODES[kind], retry_after }, { error: text });
    },
  };
}
