import { addAbortListener } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Answer, DriverConversation, Turn, TurnInput } from '@llmorch/adapter-base';
import { readWire, reportedError } from '@llmorch/adapter-base';
import type { Usage } from '@llmorch/protocol';
import { getUsageDelta } from '@llmorch/runtime';
import type { AcpConnection } from './connection.ts';
import type { AcpSession } from './quirks.ts';
import { createSteeringQueue } from './steering.ts';
import { createUnsupportedError, toError } from './to-error.ts';
import { toUsage } from './to-usage.ts';
import { createUpdateHandler } from './update-handler.ts';
import { costSchema, permissionRequestSchema, promptResultSchema, updateSchema } from './wire.ts';

const CANCEL_RETRY_INTERVAL_MS = 250;
/** Maximum number of times per turn that the model is prompted again with a deny reason. */
const MAX_DENIAL_PROMPTS = 10;
const COMMAND_PREFIX_PATTERN = /^\s*[/$!]/;

export const CANCELLED_OUTCOME = { outcome: { outcome: 'cancelled' } };

/** Creates the conversation for `session`. `initialInstructions` is prepended to the first prompt. */
export function createConversation(
  connection: AcpConnection,
  session: AcpSession,
  initialInstructions?: string,
): DriverConversation {
  const { context, quirks, rpc, capabilities, sessions } = connection;
  const { provider } = context;
  let activeTurn: ReturnType<typeof createTurnState> | undefined;
  let lastUpdateAt = 0;
  let instructions = initialInstructions;
  /** The session's cumulative cost. Undefined for a resumed session until the agent first reports it. */
  let cumulativeUsage: Usage | undefined = session.settings.resume ? undefined : {};

  function createTurnState(turn: Turn) {
    const steering = createSteeringQueue((input) => runPrompt(input, turn), quirks.promptsJoin === true);
    return { turn, steering, updateHandler: createUpdateHandler(turn, session, connection), denialCount: 0 };
  }

  function onCost(update: unknown, raw: unknown): void {
    const { cost } = readWire(costSchema, update);
    if (!cost) return;
    const total = { costUsd: cost.amount };
    if (cumulativeUsage) activeTurn?.turn.emit({ type: 'usage', usage: getUsageDelta(cumulativeUsage, total), raw });
    cumulativeUsage = total;
  }

  sessions.set(session.id, {
    session,
    get turn() {
      return activeTurn?.turn;
    },
    takeSteering: () => activeTurn?.steering.take() ?? [],
    onUpdate(params, raw) {
      const { update } = readWire(updateSchema, params);
      lastUpdateAt = performance.now();
      if (activeTurn && quirks.onUpdate?.(update, activeTurn.turn, session)) return;
      if (update.sessionUpdate === 'usage_update') onCost(update, raw);
      else activeTurn?.updateHandler.onUpdate(update, raw);
    },
    async onPermission(params, raw) {
      if (!activeTurn) return CANCELLED_OUTCOME;
      const current = activeTurn;
      const { turn, updateHandler, steering } = current;
      const { toolCall, options } = readWire(permissionRequestSchema, params);
      const findOption = (kind: string) => options.find((candidate) => candidate.kind === kind);
      // An `allow_always` grant would outlive the task, so a call without an `allow_once` option is denied.
      const canAllowOnce = findOption('allow_once') !== undefined;
      const { allowed, reason } = await updateHandler.decidePermission(toolCall, canAllowOnce, raw);
      if (reason && quirks.stopsAtRefusal && ++current.denialCount <= MAX_DENIAL_PROMPTS) steering.add(reason);
      const option = turn.signal.aborted ? undefined : findOption(allowed ? 'allow_once' : 'reject_once');
      return option ? { outcome: { outcome: 'selected', optionId: option.optionId } } : CANCELLED_OUTCOME;
    },
  });

  /** Sends a prompt, and cancels it when `signal` aborts. */
  async function sendPrompt(blocks: object[], signal: AbortSignal): Promise<unknown> {
    signal.throwIfAborted();
    let timer: NodeJS.Timeout | undefined;
    // An agent that has not started the turn yet ignores the cancellation as stale, so it is repeated.
    const sendCancel = () => {
      rpc.notify('session/cancel', { sessionId: session.id });
      timer = setTimeout(sendCancel, CANCEL_RETRY_INTERVAL_MS).unref();
    };
    using _abortListener = addAbortListener(signal, sendCancel);
    try {
      return await session.request('session/prompt', { prompt: blocks });
    } catch (thrown) {
      throw toError(thrown, provider, quirks);
    } finally {
      clearTimeout(timer);
    }
  }

  async function waitUntilIdle(idleMs: number, signal: AbortSignal): Promise<void> {
    lastUpdateAt = performance.now();
    for (let remainingMs = idleMs; remainingMs > 0; remainingMs = lastUpdateAt + idleMs - performance.now()) {
      await sleep(remainingMs, undefined, { signal });
    }
  }

  async function runPrompt({ text, images }: TurnInput, turn: Turn): Promise<Answer> {
    if (images.length > 0 && !capabilities.promptCapabilities?.image)
      throw createUnsupportedError(provider, 'attachments');
    // A follow-up prompt starts a new message. With `promptsJoin`, it continues the current message instead.
    if (!quirks.promptsJoin) turn.emit({ type: 'message' });
    const preamble = instructions ? `Instructions for this whole conversation:\n${instructions}\n\n` : '';
    const blocks = [
      { type: 'text', text: preamble || COMMAND_PREFIX_PATTERN.test(text) ? `${preamble}Task:\n${text}` : text },
      ...images.map(({ mimeType, base64 }) => ({ type: 'image', mimeType, data: base64 })),
    ];
    const result = readWire(promptResultSchema, await sendPrompt(blocks, turn.signal));
    const usage = quirks.toUsage ? quirks.toUsage(result, toUsage(result), session) : toUsage(result);
    if (usage) turn.emit({ type: 'usage', usage, raw: result });
    const { stopReason } = result;
    if (stopReason !== 'end_turn') {
      throw reportedError(stopReason === 'refusal' ? 'refused' : 'incomplete', provider, stopReason);
    }
    if (quirks.lateTextMs) await waitUntilIdle(quirks.lateTextMs, turn.signal);
    activeTurn?.updateHandler.finish();
    instructions = undefined;
    return {};
  }

  return {
    id: capabilities.loadSession || capabilities.sessionCapabilities?.resume ? session.id : undefined,
    async turn(input, turn) {
      activeTurn = createTurnState(turn);
      const { prompt } = activeTurn.steering;
      try {
        return await (quirks.aroundTurn?.(prompt, input, turn, session) ?? prompt(input));
      } finally {
        activeTurn = undefined;
      }
    },
    steer: async (text) => activeTurn?.steering.add(text),
    async close() {
      sessions.delete(session.id);
      if (quirks.close) await quirks.close(session);
      else if (capabilities.sessionCapabilities?.close) await session.request('session/close');
    },
  };
}
