import { reportedError, serviceError, type Turn } from '@llmorch/adapter-base';
import type { LlmorchError } from '@llmorch/protocol';
import { CompactionTracker } from './compaction.ts';
import type { OpencodeTask } from './task.ts';
import type { ErrorResponse, MessagePart, PluginEvent, SessionError, SessionStatus } from './wire.ts';

const MAX_CLI_BACKOFF_MS = 60_000;

export type OpencodeTurnTracker = ReturnType<typeof createTurnTracker>;

/** Processes the plugin's events for one turn: tool call results, usage, retries and errors. */
export function createTurnTracker(turn: Turn, provider: string, task: OpencodeTask) {
  const callReports = new Map<string, PromiseWithResolvers<void>>();
  const compaction = new CompactionTracker();
  let failure: LlmorchError | undefined;
  let errorResponse: ErrorResponse | undefined;
  let isRetrying = false;
  const getCallReport = (id: string) => callReports.getOrInsertComputed(id, () => Promise.withResolvers<void>());

  function onPart(part: MessagePart, nested: boolean, raw: unknown): void {
    if (part.type === 'step-start') errorResponse = undefined;
    else if (part.type === 'tool') {
      const { callID: id, tool, state } = part;
      callReports.delete(id);
      const disabledTool = task.disabledTools.find(({ name }) => name === tool);
      if (disabledTool) turn.emit({ type: 'denied', tool: { id, ...disabledTool }, raw });
      // The output file of a search also contains matches from hidden files.
      if (state.metadata?.outputPath && tool !== 'grep' && tool !== 'glob')
        task.onLongOutput(state.metadata.outputPath);
      turn.emit({ type: 'tool_end', id, ok: state.status === 'completed', output: state.output ?? state.error, raw });
    } else {
      const { input, output, reasoning, cache } = part.tokens;
      const inputTokens = input + cache.read + cache.write;
      const tokens = { inputTokens, outputTokens: output + reasoning, cachedInputTokens: cache.read };
      // The CLI reports 0 for a token count that the service omitted, and for the cost of a model with no known price.
      const usage = { ...(inputTokens > 0 && tokens), ...(part.cost > 0 && { costUsd: part.cost }) };
      turn.emit({ type: 'usage', usage, raw });
      if (nested || compaction.isRunning) return;
      compaction.onStep(part.reason);
      failure = part.reason === 'length' ? reportedError('incomplete', provider, part.reason) : undefined;
    }
  }

  function onStatus(status: SessionStatus, nested: boolean, raw: unknown): void {
    const { type, message: text = '', attempt, next = 0 } = status;
    if (type === 'retry' && !compaction.isAfterFinalResponse) {
      const delayMs = Math.max(0, next - Date.now());
      // The CLI uses the service's retry delay. A short delay may instead be the CLI's own backoff.
      const retryAt = delayMs > MAX_CLI_BACKOFF_MS ? new Date(next) : undefined;
      const error = serviceError(provider, { ...errorResponse, text, retryAt });
      turn.emit({ type: 'retry', error, attempt, delayMs, raw });
      errorResponse = undefined;
    }
    // Kilo would wait for the user to confirm that the network is available.
    if (type === 'offline') turn.fail(reportedError('upstream', provider, text));
    if (nested) return;
    // ACP has delivered all text of the failed attempt only once the status returns to `busy`.
    if (isRetrying && type === 'busy' && !compaction.isRunning) turn.emit({ type: 'discard' });
    isRetrying = type === 'retry';
  }

  function toError({ name, data }: SessionError): LlmorchError | undefined {
    const { message: text = name, statusCode: status, responseBody: body, responseHeaders: headers } = data;
    if (name === 'ContextOverflowError') return serviceError(provider, { text, body, code: 'context_exceeded' });
    return name === 'APIError' ? serviceError(provider, { text, status, body, headers }) : undefined;
  }

  return {
    turn,
    task,
    compaction,
    /** The error of the last model call, if it failed or was truncated. */
    get failure() {
      return failure;
    },
    /** Records that ACP has reported tool call `id`, and therefore all text that precedes it. */
    markCallReported: (id: string) => getCallReport(id).resolve(),
    waitForCallReport: (id: string) => getCallReport(id).promise,
    onEvent({ nested, event: { properties } }: PluginEvent, raw: unknown): void {
      const { part, status, error, message } = properties;
      errorResponse = properties.errorResponse ?? errorResponse;
      if (part) onPart(part, nested, raw);
      if (status) onStatus(status, nested, raw);
      if (nested) return;
      if (error && !compaction.isAfterFinalResponse) failure = toError(error);
      if (message) compaction.onMessage(message.id, message.summary);
    },
  };
}
