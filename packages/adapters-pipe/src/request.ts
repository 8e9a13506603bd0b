import { type Answer, reportedError, type Turn } from '@llmorch/adapter-base';
import { getErrorMessage, LlmorchError, type PipeMessage, type ToolCall } from '@llmorch/protocol';
import type { JsonObject } from '@llmorch/transport-pipe';
import type { PipeConnection } from './connection.ts';
import { toError, toToolCall, toUsage } from './from-wire.ts';
import { message } from './messages.ts';
import { receivePayload } from './payload.ts';
import { createPipeMessage } from './wire.ts';

/** Sends `prompt`, and handles the messages of request `id` until the final one. */
export async function sendPrompt(connection: PipeConnection, id: string, prompt: PipeMessage, turn: Turn) {
  const { channel, provider, outlast } = connection.context;
  let hasText = false;
  const { promise: pendingAnswer, resolve: resolveAnswer } = Promise.withResolvers<Answer>();

  function finishRequest(outcome: Promise<Answer>): void {
    connection.request = undefined;
    turn.signal.removeEventListener('abort', cancelRequest);
    outlast(outcome);
    resolveAnswer(outcome);
  }

  function cancelRequest(): void {
    if (connection.abilities.has('cancel')) return channel.post(createPipeMessage('cancel', id));
    // Without the `cancel` ability, the only way to stop the turn is to terminate the process.
    channel.close(new LlmorchError('closed', message('agent.stopped', { provider })));
  }

  function emitText(text: string | null | undefined, raw: JsonObject): void {
    if (text?.trim()) hasText = true;
    turn.emit(text ? { type: 'text', text, raw } : { type: 'progress' });
  }

  async function readFinalResponse({ content, actions, metadata }: PipeMessage, raw: JsonObject): Promise<Answer> {
    if (!metadata?.mailbox) {
      // A reply has no `actions` field, so they are serialized into its text, from which the parser extracts them.
      emitText(content || (actions?.length && !hasText ? JSON.stringify({ actions }) : ''), raw);
      return {};
    }
    const payload = await receivePayload(await connection.getMailbox(), 'outbox', metadata.mailbox).catch((error) => {
      throw reportedError('protocol', provider, getErrorMessage(error));
    });
    emitText(payload.content || content, raw);
    turn.signal.throwIfAborted();
    return payload.files.length > 0 ? { artifacts: await connection.saveArtifacts(payload.files) } : {};
  }

  async function sendDecision(call: ToolCall, raw: JsonObject): Promise<void> {
    const { allowed, reason } = await turn.decide(call, raw);
    channel.post(createPipeMessage('permission', id, { tool_id: call.id, allowed, reason }));
  }

  function handleMessage(raw: JsonObject, received: PipeMessage): void {
    const { type, content, metadata } = received;
    const usage = toUsage(received);
    // Omit `content`: it may contain part of a secret, which can be masked only in the `text` event.
    if (usage) turn.emit({ type: 'usage', usage, raw: { ...raw, content: undefined } });

    if (type === 'error' || (type === 'response' && received.error))
      finishRequest(Promise.reject(toError(received, provider)));
    else if (type === 'response' && metadata?.done === 'false') emitText(content, raw);
    else if (type === 'response') finishRequest(readFinalResponse(received, raw));
    else if (type === 'heartbeat') turn.emit({ type: 'progress' });
    else if (type === 'permission') void sendDecision(toToolCall(received), raw);
    else if (type === 'tool_end' && metadata?.tool_id) {
      turn.emit({ type, id: metadata.tool_id, ok: metadata.ok !== 'false', output: content ?? undefined, raw });
    } else turn.emit({ type: 'diagnostic', text: JSON.stringify(raw), raw });
  }

  turn.signal.addEventListener('abort', cancelRequest);
  connection.request = { id, turn, receive: handleMessage };
  channel.post(prompt);
  return { answer: await pendingAnswer, hasText };
}
