import { randomUUID } from 'node:crypto';
import type { FaultKind } from '../../script.ts';
import { extractText } from '../../server/api.ts';
import type { TurnEncoder, WireProtocol } from '../run-turn.ts';
import { habits, sendMessage } from '../stdio.ts';

type ClaudeInput =
  | { type: 'control_request'; request_id: string; request: { subtype: string } }
  | { type: 'control_response'; response: { request_id: string; response?: { behavior: string } } }
  | { type: 'user'; uuid: string; message: { content: string | { text?: string }[] } };

const RESPONSES: Readonly<Record<string, object>> = {
  initialize: { claude_code_version: '0.0.0-fake', account: { tokenSource: 'claude.ai' } },
  set_cwd: { status: 'ok' },
  mcp_set_servers: { errors: {} },
};

const ERROR_NAMES: Record<FaultKind, string> = {
  auth: 'authentication_failed',
  'rate-limit': 'rate_limit',
  quota: 'rate_limit',
  server: 'server_error',
  context: 'invalid_request',
};

const pendingPermissions = new Map<string, (allowed: boolean) => void>();

/** Implements Claude Code's stream-json protocol: one conversation at a time, reset by `/clear`. */
export const serveClaudeCode: WireProtocol = (startTurn) => {
  const resumedId = process.argv.find((argument) => argument.startsWith('--resume='))?.split('=')[1];
  let sessionId = (!habits.has('forgets') && resumedId) || randomUUID();
  let cancelTurn = () => {};

  return (incoming: ClaudeInput) => {
    if (incoming.type === 'control_response') {
      const { request_id, response } = incoming.response;
      pendingPermissions.get(request_id)?.(response?.behavior === 'allow');
      pendingPermissions.delete(request_id);
    } else if (incoming.type === 'control_request') {
      const { request_id, request } = incoming;
      if (request.subtype === 'interrupt') cancelTurn();
      const response = RESPONSES[request.subtype] ?? {};
      sendMessage({ type: 'control_response', response: { subtype: 'success', request_id, response } });
    } else if (incoming.message.content === '/clear') {
      sessionId = randomUUID();
      sendMessage(createResult(sessionId, incoming.uuid, { local_command: 'clear', num_turns: 0 }));
    } else {
      sendMessage({ type: 'system', subtype: 'init', session_id: sessionId });
      cancelTurn = startTurn(extractText(incoming.message.content), createEncoder(sessionId, incoming.uuid));
    }
  };
};

function createResult(session_id: string, uuid: string, fields: object): object {
  return { type: 'result', subtype: 'success', session_id, user_message_uuids: [uuid], num_turns: 1, ...fields };
}

function createEncoder(sessionId: string, uuid: string): TurnEncoder {
  const toStreamEvent = (event: object) => ({ type: 'stream_event', event });
  const usage = { inputTokens: 0, outputTokens: 0, costUSD: 0 };
  let response: { id: string; text: string } | undefined;

  function ensureResponse() {
    if (response) return response;
    response = { id: randomUUID(), text: '' };
    sendMessage(toStreamEvent({ type: 'message_start', message: { id: response.id } }));
    return response;
  }

  function completeResponse(stop_reason: string, ...extraBlocks: object[]): string {
    const { id, text } = ensureResponse();
    response = undefined;
    sendMessage({ type: 'assistant', message: { id, content: [{ type: 'text', text }, ...extraBlocks] } });
    sendMessage(toStreamEvent({ type: 'message_delta', delta: { stop_reason } }));
    return text;
  }

  return {
    sendText(text) {
      ensureResponse().text += text;
      sendMessage(toStreamEvent({ type: 'content_block_delta', delta: { type: 'text_delta', text } }));
    },
    formatThought: (thinking) =>
      toStreamEvent({ type: 'content_block_delta', delta: { type: 'thinking_delta', thinking } }),
    formatUnknown: (type) => ({ type }),
    requestPermission(id, command) {
      const input = { command };
      completeResponse('tool_use', { type: 'tool_use', id, name: 'Bash', input });
      const request = { subtype: 'can_use_tool', tool_name: 'Bash', tool_use_id: id, input };
      sendMessage({ type: 'control_request', request_id: id, request });
      return new Promise((resolve) => pendingPermissions.set(id, resolve));
    },
    sendToolResult(id, output) {
      const block = { type: 'tool_result', tool_use_id: id, is_error: output === undefined, content: output ?? '' };
      sendMessage({ type: 'user', message: { content: [block] } });
    },
    reportUsage(tokens, usd) {
      usage.inputTokens += tokens;
      usage.outputTokens += tokens;
      usage.costUSD += usd;
    },
    reportRetry({ kind, status }) {
      response = undefined;
      sendMessage({ type: 'system', subtype: 'api_retry', attempt: 1, error: ERROR_NAMES[kind], error_status: status });
    },
    sendUnsolicitedReply: (text) => sendMessage(createResult(sessionId, randomUUID(), { result: text })),
    prepareFinalMessage(outcome) {
      const model_usage_since_last_result = usage.inputTokens ? { fake: usage } : {};
      const createTurnResult = (fields: object) =>
        createResult(sessionId, uuid, { model_usage_since_last_result, ...fields });
      if (outcome === 'answered')
        return createTurnResult({ result: completeResponse('end_turn'), stop_reason: 'end_turn' });
      if (outcome === 'cancelled')
        return createTurnResult({ subtype: 'error_during_execution', terminal_reason: 'aborted_streaming' });
      const { kind, status, resetsAt } = outcome;
      const text = `API Error: ${status} ${outcome.text}`;
      if (kind === 'quota')
        sendMessage({ type: 'rate_limit_event', rate_limit_info: { status: 'rejected', resetsAt } });
      const message = { model: '<synthetic>', content: [{ type: 'text', text }] };
      sendMessage({ type: 'assistant', error: ERROR_NAMES[kind], message });
      // The real CLI also uses the subtype "success" for API errors.
      return createTurnResult({ is_error: true, result: text, api_error_status: status, terminal_reason: 'api_error' });
    },
  };
}
