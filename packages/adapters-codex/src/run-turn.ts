import { type Answer, readWire, type Turn, type TurnInput } from '@llmorch/adapter-base';
import type { Usage } from '@llmorch/protocol';
import { raceWithAbort } from '@llmorch/runtime';
import type { JsonObject } from '@llmorch/transport-pipe';
import { createApprovalHandler } from './approvals.ts';
import type { CodexSession } from './session.ts';
import { toError, toRequestError } from './to-error.ts';
import { createEventTranslator } from './to-events.ts';
import { toInput } from './to-input.ts';
import { getRoutingIds, turnSchema } from './wire.ts';

export function runTurn(session: CodexSession, input: TurnInput, turn: Turn) {
  const { server, thread, settings } = session;
  const { cwd, effort } = settings;
  const { rpc, context } = server;
  const threadId = thread.id;
  const translator = createEventTranslator(session, turn);
  const handleApproval = createApprovalHandler(session, turn, translator);
  const started = Promise.withResolvers<void>();
  const completed = Promise.withResolvers<unknown>();
  let turnId: string | undefined;
  let earlyHandlers: (() => void)[] | undefined = [];

  /** Calls `handler` if `params` belong to this turn. Buffers messages until `turn/start` returns the turn id. */
  function dispatchForTurn(params: unknown, handler: () => void, onOtherTurn?: () => void): void {
    if (earlyHandlers) earlyHandlers.push(() => dispatchForTurn(params, handler, onOtherTurn));
    else if ((getRoutingIds(params).turnId ?? turnId) === turnId) handler();
    else onOtherTurn?.();
  }

  async function interruptTurn(): Promise<void> {
    // Codex rejects an interrupt that arrives before turn/started, and then runs the turn.
    await Promise.race([started.promise, completed.promise]);
    // The request is also rejected if the turn has just completed.
    rpc.request('turn/interrupt', { threadId, turnId }).catch(() => {});
    await completed.promise;
    // `turn/interrupt` does not terminate running commands.
    const hasRunningCommand = translator.openCalls.values().some(({ kind }) => kind === 'command');
    if (hasRunningCommand) await rpc.request('thread/backgroundTerminals/clean', { threadId });
  }

  async function executeTurn(): Promise<Answer> {
    const params = { threadId, cwd, effort, input: await toInput(rpc, input, cwd), outputSchema: input.schema };
    turn.signal.throwIfAborted();
    turnId = readWire(turnSchema, await rpc.request('turn/start', params)).turn.id;
    const bufferedHandlers = earlyHandlers ?? [];
    earlyHandlers = undefined;
    for (const handler of bufferedHandlers) handler();

    const completion = await raceWithAbort(completed.promise, turn.signal).catch(async (reason: unknown) => {
      await interruptTurn();
      throw reason;
    });
    const { status, error } = readWire(turnSchema, completion).turn;
    if (status === 'completed') return { text: translator.getAnswer() };
    throw toError(server, error ?? { message: `Incomplete response: ${status}`, codexErrorInfo: null });
  }

  async function steerTurn(text: string): Promise<void> {
    await Promise.race([started.promise, answer]);
    const steeringInput = await toInput(rpc, { text, images: [] }, cwd);
    await rpc.request('turn/steer', { threadId, expectedTurnId: turnId, input: steeringInput });
  }

  const rethrowError = (error: unknown) => Promise.reject(toRequestError(context.provider, error));
  const answer = executeTurn().catch(rethrowError);

  return {
    answer,
    steer: (text: string) => steerTurn(text).catch(rethrowError),
    onNotification: (method: string, params: unknown, raw: JsonObject) =>
      dispatchForTurn(params, () => {
        if (method === 'turn/started') started.resolve();
        else if (method === 'turn/completed') completed.resolve(params);
        else translator.onNotification(method, params, raw);
      }),
    onUsage: (usage: Usage, params: unknown, raw: JsonObject) =>
      dispatchForTurn(params, () => turn.emit({ type: 'usage', usage, raw })),
    onRequest: (method: string, params: unknown, raw: JsonObject) =>
      new Promise<object | undefined>((resolve) => {
        const resolveApproval = () => resolve(handleApproval(method, params, raw));
        dispatchForTurn(params, resolveApproval, () => resolve(undefined));
      }),
  };
}
