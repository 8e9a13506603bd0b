import { randomUUID } from 'node:crypto';
import { addAbortListener } from 'node:events';
import type { Answer, Turn, TurnInput } from '@llmorch/adapter-base';
import type { JsonObject } from '@llmorch/transport-pipe';
import { createApprovalHandler } from './approvals.ts';
import type { ClaudeCodeSession } from './session.ts';
import { createEventTranslator } from './to-events.ts';
import * as wire from './wire.ts';

export async function runTurn(session: ClaudeCodeSession, input: TurnInput, turn: Turn): Promise<Answer> {
  const { connection, context } = session;
  const translator = createEventTranslator(turn, session);
  /** The prompt and steering messages, by UUID. Each gets a separate result unless it is merged into a running turn. */
  const pendingMessages = new Map<string, { result: Promise<JsonObject>; abortController: AbortController }>();
  let pendingInterrupt: Promise<void> | undefined;

  function sendMessage(content: object[], priority?: 'next'): void {
    const [uuid, abortController] = [randomUUID(), new AbortController()];
    // `client_composed` disables slash commands and file inlining in the prompt.
    const userMessage = { client_composed: true, priority, message: { role: 'user', content } };
    const result = connection.sendUserMessage(uuid, userMessage, abortController.signal);
    result.catch(() => {});
    pendingMessages.set(uuid, { result, abortController });
  }

  async function interruptTurn(): Promise<void> {
    // Without `cancel_queued`, an interrupt skips queued prompts. A cancelled queued prompt never gets a result.
    const request = { subtype: 'interrupt', cancel_queued: true };
    const { cancelled } = await connection.sendControlRequest(request, wire.interruptResponse);
    for (const uuid of cancelled) pendingMessages.get(uuid)?.abortController.abort();
  }

  const abortListener = addAbortListener(turn.signal, () => {
    pendingInterrupt = interruptTurn().catch(context.retire);
  });
  connection.listener = { onMessage: translator.onMessage, onControlRequest: createApprovalHandler(session, turn) };
  session.steer = (text) => sendMessage([{ type: 'text', text }], 'next');
  sendMessage(toContent(input));
  let lastResult: { raw: JsonObject; answer: Answer } | undefined;
  try {
    for (const [uuid, { result }] of pendingMessages) {
      const raw = await result;
      pendingMessages.delete(uuid);
      if (raw !== lastResult?.raw) lastResult = { raw, answer: translator.onResult(raw) };
    }
    return lastResult?.answer ?? {};
  } finally {
    abortListener[Symbol.dispose]();
    session.steer = undefined;
    connection.listener = undefined;
    // A steering message that is still queued would start a turn with no listener.
    if (pendingMessages.size > 0) pendingInterrupt ??= interruptTurn().catch(context.retire);
    // Wait for a pending interrupt, so that it cannot abort the next turn.
    await pendingInterrupt;
  }
}

function toContent({ text, images }: TurnInput): object[] {
  const sources = images.map(({ mimeType, base64 }) => ({ type: 'base64', media_type: mimeType, data: base64 }));
  return [...sources.map((source) => ({ type: 'image', source })), { type: 'text', text }];
}
