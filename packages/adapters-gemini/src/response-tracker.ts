import { reportedError, type Turn } from '@llmorch/adapter-base';
import type { AcpUpdate } from '@llmorch/adapters-acp';
import type { LlmorchError } from '@llmorch/protocol';
import { toError } from './to-error.ts';

// The text of a model thought starts with "**", so the model cannot forge these CLI notifications.
const RETRY_NOTIFICATION = /^\[Retry (\d+)\/\d+\] (.*)\. Retrying in (\d+)s\.\.\.$/s;
const STREAM_RESTARTED = '_[Stream interrupted. Retrying response...]_';

export type ResponseTracker = ReturnType<typeof createResponseTracker>;

/** Tracks the model responses of one turn. The CLI reports `end_turn` even if the last response failed. */
export function createResponseTracker(provider: string, turn: Turn) {
  let text = '';
  /** Whether the current response has received its `usage_update`, which marks the end of a response. */
  let hasUsage = false;
  let previousHadUsage = false;
  let retryError: LlmorchError | undefined;

  function startResponse(): void {
    previousHadUsage ||= hasUsage;
    [text, hasUsage] = ['', false];
  }

  function handleRetryNotification(thoughtText: string, raw: unknown): boolean {
    const [, attempt, reason, seconds] = RETRY_NOTIFICATION.exec(thoughtText) ?? [];
    if (reason === undefined && thoughtText !== STREAM_RESTARTED) return false;
    if (text) turn.emit({ type: 'discard' });
    startResponse();
    if (reason === undefined) return true;
    retryError = toError(provider, reason);
    turn.emit({ type: 'retry', error: retryError, attempt: Number(attempt), delayMs: Number(seconds) * 1000, raw });
    return true;
  }

  return {
    /** Returns `true` if `update` is a retry notification that the CLI sent as a thought chunk. */
    onUpdate(update: AcpUpdate): boolean {
      const chunkText = String(Object(update.content).text ?? '');
      const kind = update.sessionUpdate;
      if (kind === 'agent_thought_chunk') return handleRetryNotification(chunkText, update);
      if (kind === 'agent_message_chunk') text += chunkText;
      if (kind === 'usage_update') hasUsage = true;
      if (kind === 'tool_call' || kind === 'tool_call_update') {
        startResponse();
        retryError = undefined;
      }
      return false;
    },
    /** Throws if the last response failed, was blocked or was truncated. */
    assertComplete(getFinishReason: (text: string) => string | undefined): void {
      if (!text && retryError) throw retryError;
      const reason = text && getFinishReason(text);
      if (reason && reason !== 'STOP') throw toError(provider, reason);
      if (text && !hasUsage && (previousHadUsage || retryError))
        throw reportedError('incomplete', provider, 'NO_FINISH_REASON');
    },
  };
}
