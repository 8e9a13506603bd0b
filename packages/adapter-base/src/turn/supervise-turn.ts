import { setMaxListeners } from 'node:events';
import type { ConversationSettings, Masker, Timeouts, ToolCall, TurnEvent, TurnResult, Usage } from '@llmorch/protocol';
import { formatDuration, LlmorchError, limits, mapStrings } from '@llmorch/protocol';
import { addUsage, formatToolCalls } from '@llmorch/runtime';
import type { Answer, DriverEvent, Turn } from '../adapter.ts';
import { message } from '../messages.ts';
import type { PermissionChecker } from '../permissions/permission-checker.ts';
import { createPermissionHandler } from './permission-handler.ts';
import { createToolCallTracker } from './tool-call-tracker.ts';
import { createTranscript } from './transcript.ts';
import { startTurnTimer, type TimeoutKind } from './turn-timer.ts';

interface SupervisedTurnContext {
  readonly provider: string;
  readonly settings: ConversationSettings;
  readonly checker: PermissionChecker;
  readonly timeouts: Timeouts;
  readonly masker: Masker;
  readonly effects: Map<object, ToolCall>;
  readonly onEvent?: (event: TurnEvent) => void;
  retire(): void;
}

/** Applies timeouts, the size limit, permissions and masking to a driver's events, and builds the turn result. */
export interface SupervisedTurn extends Turn {
  /** The usage and the denied calls so far. */
  readonly partialResult: Pick<TurnResult, 'usage' | 'denied'>;
  readonly hasOpenTools: boolean;
  /** Quarantines the settings files that the turn's commands created, and adds them to `denied`. */
  quarantineFiles(): Promise<void>;
  /** Returns the result of a turn that the CLI has finished. Throws if the turn failed or `answer` is invalid. */
  buildResult(answer: Answer): TurnResult;
  /** Stops the timer and suppresses all further events. */
  settle(): void;
}

export function superviseTurn(context: SupervisedTurnContext): SupervisedTurn {
  const { provider, checker, timeouts, masker } = context;
  const controller = new AbortController();
  const { signal } = controller;
  // Each call with a pending permission decision adds an abort listener.
  setMaxListeners(0, signal);
  let isSettled = false;
  let usage: Usage = {};
  let lastEvent = 'start';
  let retryError: LlmorchError | undefined;

  const hasEnded = () => isSettled || signal.aborted;
  const sendEvent = (event: TurnEvent) => {
    // Usage events are forwarded during cancellation, because those tokens are still billed.
    if (!isSettled && (!signal.aborted || event.type === 'usage')) context.onEvent?.(event);
  };
  const failTurn = (error: LlmorchError) => void (hasEnded() || controller.abort(error));
  const createTooLargeError = () =>
    new LlmorchError('response_too_large', message('turn.tooLarge', { provider, limit: limits.replyBytes }));

  const timer = startTurnTimer(timeouts, (timeoutKind) => failTurn(createTimeoutError(timeoutKind)));
  const transcript = createTranscript(masker, sendEvent);
  const tools = createToolCallTracker({
    ...context,
    timer,
    hasEffects: checker.hasEffects,
    sendEvent,
    onEnd: (call) => permissionHandler.onCallEnd(call),
  });
  const permissionHandler = createPermissionHandler({
    ...context,
    tools,
    timer,
    signal,
    hasEnded,
    emit: emitEvent,
    fail: failTurn,
  });

  function createTimeoutError(timeoutKind: TimeoutKind): LlmorchError {
    const duration = formatDuration(timeouts[timeoutKind]);
    if (timeoutKind === 'tool') {
      const tool = formatToolCalls([...tools.openCalls.values()].slice(0, 1));
      return new LlmorchError('timeout', message('turn.toolTimeout', { provider, tool, duration }));
    }
    if (timeoutKind === 'turn') return new LlmorchError('timeout', message('turn.timeout', { provider, duration }));
    // If the CLI is still retrying, report the model service error instead of `stalled`.
    return retryError ?? new LlmorchError('stalled', message('turn.stalled', { provider, duration, event: lastEvent }));
  }

  function startTool(call: ToolCall, raw: unknown): void {
    // Flush buffered text before the `tool_start` event.
    if (!tools.openCalls.has(call.id)) transcript.endMessage();
    // A final `think` call, such as a to-do list update, does not make the preceding answer intermediate text.
    if (tools.startCall(call, raw) && call.kind !== 'think') transcript.endIntermediateMessage();
  }

  function emitEvent(event: DriverEvent): void {
    if (event.type !== 'retry' && event.type !== 'diagnostic' && event.type !== 'discard') {
      timer.recordProgress();
      retryError = undefined;
      if (event.type !== 'progress' && event.type !== 'message') lastEvent = event.type;
    }
    switch (event.type) {
      case 'text':
      case 'thought':
        if (hasEnded()) return;
        transcript.addChunk(event.type, event.text, event.raw);
        if (transcript.byteLength > limits.replyBytes) failTurn(createTooLargeError());
        return;
      case 'message':
        return transcript.endMessage();
      case 'discard':
        return transcript.discardMessage();
      case 'tool_start':
        return startTool(event.tool, event.raw);
      case 'tool_end':
        permissionHandler.auditCall(event.id, event.ok);
        return tools.endCall(event.id, event.ok, event.output, event.raw);
      case 'denied':
        startTool(event.tool, undefined);
        return tools.recordDecision(event.tool.id, false, event.raw);
      case 'usage':
        usage = addUsage(usage, event.usage);
        return sendEvent(mapStrings(event, masker.answer));
      case 'retry':
        retryError = masker.error(event.error.with({ provider }));
        return sendEvent({ ...event, error: retryError, raw: mapStrings(event.raw, masker.diagnostic) });
      case 'diagnostic':
        return sendEvent(mapStrings(event, masker.diagnostic));
    }
  }

  function buildResult({ text = transcript.text, artifacts }: Answer): TurnResult {
    signal.throwIfAborted();
    if (Buffer.byteLength(text) > limits.replyBytes) throw createTooLargeError();
    if (!transcript.text) transcript.addChunk('text', text, undefined);
    transcript.endMessage();
    if (!text.trim()) {
      if (tools.denied.length > 0) {
        const deniedCalls = formatToolCalls(tools.denied);
        throw new LlmorchError('permission_denied', message('turn.denied', { provider, tools: deniedCalls }));
      }
      if (!tools.hasCompletedEffect && !artifacts?.length) {
        throw new LlmorchError('empty_response', message('turn.empty', { provider }));
      }
    }
    return { text: masker.answer(text), usage, denied: tools.denied, artifacts };
  }

  return {
    signal,
    emit: emitEvent,
    decide: permissionHandler.decide,
    ask: async (call, raw) => (await permissionHandler.decide(call, raw)).allowed,
    quarantineFiles: permissionHandler.quarantineFiles,
    fail: failTurn,
    buildResult,
    get partialResult() {
      return { usage, denied: [...tools.denied] };
    },
    get hasOpenTools() {
      return tools.openCalls.size > 0;
    },
    settle() {
      isSettled = true;
      timer.clear();
    },
  };
}
