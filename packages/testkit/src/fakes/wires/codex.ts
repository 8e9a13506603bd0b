import { randomUUID } from 'node:crypto';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { FaultKind } from '../../script.ts';
import { extractText } from '../../server/api.ts';
import { quoteShellWord } from '../../server/choose-tool.ts';
import { openRpc, RpcFailure, type RpcId } from '../rpc.ts';
import type { FakeServiceFailure, TurnEncoder, WireProtocol } from '../run-turn.ts';
import { habits, sendMessage } from '../stdio.ts';

interface FakeThread {
  readonly id: string;
  /** The thread's cumulative token count. */
  tokens: number;
  /** The path prefix of the script that the adapter's hook prepends to each command. */
  readonly scriptPathPrefix?: string;
  cancel?(): void;
}

interface FakeThreadParams {
  threadId: string;
}

const ERROR_NAMES: Partial<Record<FaultKind, string>> = {
  auth: 'unauthorized',
  quota: 'usageLimitExceeded',
  context: 'contextWindowExceeded',
};

const rpc = openRpc({});

/** Implements the Codex app server protocol, with multiple threads per process. */
export const serveCodex: WireProtocol = (startTurn) => {
  const threads = new Map<string, FakeThread>();
  const getEmptyResult = () => ({});
  const getEmptyList = () => ({ data: [] });

  function openThread(config: object = {}, id: string = randomUUID()): object {
    const scriptPathPrefix = /exec \/bin\/sh '?([^'\s\\]+)/.exec(JSON.stringify(config))?.[1];
    threads.set(id, { id, tokens: 0, scriptPathPrefix });
    return { thread: { id }, approvalPolicy: 'untrusted', approvalsReviewer: 'user' };
  }

  return rpc.serve({
    initialize: () => ({ userAgent: 'fake', codexHome: join(homedir(), '.codex') }),
    'config/read': () => ({ config: {} }),
    'account/read': () => ({ account: { type: 'chatgpt' }, requiresOpenaiAuth: true }),
    'hooks/list': getEmptyList,
    'skills/list': getEmptyList,
    'thread/loaded/list': getEmptyList,
    'thread/inject_items': getEmptyResult,
    'thread/backgroundTerminals/clean': getEmptyResult,
    'thread/start': ({ config }: { config?: object }) => openThread(config),
    'thread/resume': ({ threadId, config }: FakeThreadParams & { config?: object }) =>
      openThread(config, habits.has('forgets') ? undefined : threadId),
    'thread/unsubscribe'({ threadId }: FakeThreadParams, id: RpcId) {
      threads.delete(threadId);
      sendMessage({ id, result: {} });
      rpc.notify('thread/closed', { threadId });
    },
    'turn/start'({ threadId, cwd, input }: FakeThreadParams & { cwd: string; input: { text?: string }[] }, id: RpcId) {
      const thread = threads.get(threadId);
      if (!thread) throw new RpcFailure(-32600, `thread not found: ${threadId}`);
      const turn = { id: randomUUID(), status: 'inProgress' };
      sendMessage({ id, result: { turn } });
      rpc.notify('turn/started', { threadId, turn });
      thread.cancel = startTurn(extractText(input), createEncoder(thread, turn.id, cwd));
    },
    'turn/interrupt'({ threadId }: FakeThreadParams) {
      threads.get(threadId)?.cancel?.();
      return {};
    },
  });
};

function toError({ kind, status, text }: FakeServiceFailure): object {
  return { message: text, codexErrorInfo: ERROR_NAMES[kind] ?? { httpConnectionFailed: { httpStatusCode: status } } };
}

function createEncoder(thread: FakeThread, turnId: string, cwd: string): TurnEncoder {
  const turnIds = { threadId: thread.id, turnId };
  const createNotification = (method: string, params: object = {}) => ({ method, params: { ...turnIds, ...params } });
  const sendNotification = (method: string, params: object) => sendMessage(createNotification(method, params));
  const createTurnCompleted = (status: string, error?: object) =>
    createNotification('turn/completed', { turn: { id: turnId, status, error } });
  let message: { type: 'agentMessage'; id: string; text: string } | undefined;

  function completeMessage(): void {
    if (message) sendNotification('item/completed', { item: message });
    message = undefined;
  }

  return {
    sendText(delta) {
      if (!message) {
        message = { type: 'agentMessage', id: randomUUID(), text: '' };
        sendNotification('item/started', { item: message });
      }
      message.text += delta;
      sendNotification('item/agentMessage/delta', { delta });
    },
    formatThought: (delta) => createNotification('item/reasoning/textDelta', { delta }),
    formatUnknown: createNotification,
    async requestPermission(id, text) {
      const command = thread.scriptPathPrefix
        ? `/bin/sh -c ${quoteShellWord(`exec /bin/sh ${thread.scriptPathPrefix}1\n${text}`)}`
        : text;
      completeMessage();
      sendNotification('item/started', { item: { type: 'commandExecution', id, command, cwd } });
      const params = { ...turnIds, itemId: id, command, cwd };
      const response = await rpc.request<{ decision: string }>('item/commandExecution/requestApproval', params);
      return response?.decision === 'accept';
    },
    sendToolResult(id, aggregatedOutput) {
      const status = aggregatedOutput === undefined ? 'declined' : 'completed';
      sendNotification('item/completed', { item: { type: 'commandExecution', id, status, aggregatedOutput } });
    },
    reportUsage(tokens) {
      const toUsage = (count: number) => ({ inputTokens: count, outputTokens: count, cachedInputTokens: 0 });
      thread.tokens += tokens;
      sendNotification('thread/tokenUsage/updated', {
        tokenUsage: { total: toUsage(thread.tokens), last: toUsage(tokens) },
      });
    },
    reportRetry(failure) {
      message = undefined;
      sendNotification('error', { error: toError(failure), willRetry: true });
    },
    sendUnsolicitedReply(text) {
      const otherEncoder = createEncoder(thread, randomUUID(), cwd);
      otherEncoder.sendText(text);
      sendMessage(otherEncoder.prepareFinalMessage('answered'));
    },
    prepareFinalMessage(outcome) {
      if (outcome === 'cancelled') return createTurnCompleted('interrupted');
      if (outcome === 'answered') {
        completeMessage();
        return createTurnCompleted('completed');
      }
      const primary = { usedPercent: 100, resetsAt: outcome.resetsAt };
      if (outcome.kind === 'quota') rpc.notify('account/rateLimits/updated', { rateLimits: { primary } });
      return createTurnCompleted('failed', toError(outcome));
    },
  };
}
