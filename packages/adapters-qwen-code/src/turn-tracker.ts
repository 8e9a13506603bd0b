import { reportedError, serviceError, type Turn, type TurnInput } from '@llmorch/adapter-base';
import { createInputError, type LlmorchError, type Usage } from '@llmorch/protocol';
import { message } from './messages.ts';
import type { ModelCall } from './wire.ts';

const RETRYABLE_CODES = ['rate_limited', 'quota_exhausted', 'upstream'];
const REFUSAL_REASONS = /SAFETY|RECITATION|BLOCKLIST|PROHIBITED|SPII/;

export type QwenTurnTracker = ReturnType<typeof createTurnTracker>;

/** Tracks the model calls of one turn. The CLI does not report retries, and reports `end_turn` even on failure. */
export function createTurnTracker(turn: Turn, { images }: TurnInput, provider: string) {
  let attempt = 0;
  /** The number of history messages in the request that started the current assistant message. */
  let historyLength = -1;
  let isResponseComplete = false;

  function onStart({ messages, vision }: NonNullable<ModelCall['start']>): void {
    // The CLI would replace each image with a placeholder.
    if (images.length > 0 && !vision) turn.fail(createInputError(message('agent.noVision', { provider })));
    // A longer history after a complete response means new input, such as a steering message.
    if (isResponseComplete && messages > historyLength) turn.emit({ type: 'message' });
    isResponseComplete = false;
    // Otherwise, a longer history means that the CLI is requesting the continuation of a truncated response.
    if (!tracker.isAfterToolCall && historyLength >= 0 && messages > historyLength) return;
    if (!tracker.isAfterToolCall) turn.emit({ type: 'discard' });
    historyLength = messages;
    tracker.isAfterToolCall = false;
  }

  function onEnd({ reason, empty }: NonNullable<ModelCall['end']>): void {
    const code = REFUSAL_REASONS.test(reason) ? 'refused' : reason === 'MAX_TOKENS' && 'incomplete';
    tracker.failure = code ? reportedError(code, provider, reason) : undefined;
    tracker.emptyResponseCount = empty ? tracker.emptyResponseCount + 1 : 0;
    isResponseComplete = reason === 'STOP';
    attempt = 0;
  }

  function onFailure(details: NonNullable<ModelCall['failure']>, raw: unknown): void {
    const failure = serviceError(provider, details);
    tracker.failure = failure;
    if (RETRYABLE_CODES.includes(failure.code)) turn.emit({ type: 'retry', error: failure, attempt: ++attempt, raw });
    else if (failure.code === 'auth') turn.fail(failure);
  }

  const tracker = {
    /** The error of the last model call, if it failed. */
    failure: undefined as LlmorchError | undefined,
    /** The number of consecutive responses with neither text nor a tool call. */
    emptyResponseCount: 0,
    /** Whether a tool call has ended since the last model call started. */
    isAfterToolCall: false,
    /** The reasons for denied tool calls that have not yet been sent to the model. */
    pendingDenyReasons: [] as string[],
    /** The main arguments of tool calls that ACP has not reported with arguments, by call id. */
    unreportedInputs: new Map<string, Record<string, unknown>>(),
    /** The outcome of the most recent user hook. */
    hookOutcome: undefined as string | undefined,
    onModelCall(call: ModelCall, raw: unknown): void {
      if (call.tokens) turn.emit({ type: 'usage', usage: toUsage(call.tokens), raw });
      if (call.tool) tracker.unreportedInputs.set(call.tool.id, call.tool.input);
      if (call.start) onStart(call.start);
      if (call.end) onEnd(call.end);
      if (call.failure) onFailure(call.failure, raw);
    },
  };
  return tracker;
}

function toUsage(tokens: NonNullable<ModelCall['tokens']>): Usage {
  const { promptTokenCount: inputTokens, candidatesTokenCount = 0, totalTokenCount = 0 } = tokens;
  if (!inputTokens) return {};
  // Some APIs exclude thought tokens from the output count. The total includes both.
  const outputTokens = Math.max(candidatesTokenCount, totalTokenCount - inputTokens);
  return { inputTokens, outputTokens, cachedInputTokens: tokens.cachedContentTokenCount };
}
