import { type Answer, readWire, reportedError, type Turn } from '@llmorch/adapter-base';
import type { ToolCall, Usage } from '@llmorch/protocol';
import { addUsage } from '@llmorch/runtime';
import type { JsonObject } from '@llmorch/transport-pipe';
import { type ResponseOutcome, trackAnswerText } from './answer-text.ts';
import type { ClaudeCodeSession } from './session.ts';
import { OUTPUT_RETRIES_EXHAUSTED, toError, toServiceError } from './to-error.ts';
import { OUTPUT_TOOL, toToolCall } from './to-tool-call.ts';
import { isToolDisabled } from './tools.ts';
import { getRemainingUsage, getRequestUsage } from './usage.ts';
import { findSavedOutputDirectory } from './user-config.ts';
import * as wire from './wire.ts';

const PROGRESS_KINDS = /^(tool_progress|task_\w+|thinking_tokens|compact_boundary)$/;
const DENIAL_PATTERN = /^(Permission to use .* denied|PreToolUse:\S+ hook )|denied by your permission settings\.<\//s;
const IGNORED_KINDS =
  /^(command_lifecycle|control_cancel_request|keep_alive|permission_denied|status|ui_\w+|\w+_changed)$/;

/** The latest model response in the main conversation. */
interface ModelResponse {
  readonly id: string | undefined;
  readonly streamed: boolean;
  readonly tokens?: wire.TokenCounts | null;
  stopReason?: string | null;
  /** Whether the CLI has requested a continuation of this truncated response. */
  isContinued?: boolean;
}

/** Translates the CLI messages of one turn into events on `turn`. */
export function createEventTranslator(turn: Turn, session: ClaudeCodeSession) {
  const { context, settings } = session;
  const { emit } = turn;
  const { provider, payer } = context;
  const answerText = trackAnswerText(turn);
  const openCalls = new Map<unknown, ToolCall>();
  let response: ModelResponse | undefined;
  let failureKind = '';
  let lastOutput: unknown;
  let reportedUsage: Usage = {};

  function beginResponse(nextResponse: ModelResponse): void {
    if (response) answerText.endResponse(getResponseOutcome(response));
    response = nextResponse;
  }

  function onStream(raw: JsonObject): void {
    const { event, parent_tool_use_id: subagent } = readWire(wire.streamEvent, raw);
    const { type, delta, message } = event;
    if (subagent) return emit({ type: 'progress' });
    if (delta?.text) return answerText.emitText(delta.text, raw);
    if (delta?.thinking) return emit({ type: 'thought', text: delta.thinking, raw });
    if (type === 'message_start') beginResponse({ id: message?.id, streamed: true, tokens: message?.usage });
    if (type !== 'message_delta' || !response) return emit({ type: 'progress' });
    response.stopReason = delta?.stop_reason;
    const usage = getRequestUsage(response.tokens, event.usage);
    reportedUsage = addUsage(reportedUsage, usage);
    emit({ type: 'usage', usage, raw });
  }

  function onAssistant(raw: JsonObject): void {
    const { message, error, parent_tool_use_id: subagent } = readWire(wire.chatMessage, raw);
    if (error && !subagent) failureKind = error;
    // The CLI formats its own error and status messages as assistant messages.
    if (error || message.model === '<synthetic>') return;
    if (!subagent && message.id !== response?.id)
      beginResponse({ id: message.id, streamed: false, stopReason: message.stop_reason });
    const shouldEmit = !subagent && !response?.streamed;
    for (const { type, text, thinking, id, name, input } of message.content) {
      if (text && shouldEmit) answerText.emitText(text, raw);
      if (text && !subagent) answerText.commitBlock(text);
      if (thinking && shouldEmit) emit({ type: 'thought', text: thinking, raw });
      if (name === OUTPUT_TOOL) lastOutput = input;
      if (type !== 'tool_use' || !id || !name || name === OUTPUT_TOOL) continue;
      const tool = toToolCall({ id, name, input }, settings);
      openCalls.set(id, tool);
      if (!subagent) answerText.endResponse('finished');
      emit({ type: 'tool_start', tool, raw });
    }
  }

  function onUser(raw: JsonObject): void {
    const { message, isSynthetic, tool_result_meta, parent_tool_use_id: subagent } = readWire(wire.chatMessage, raw);
    if (isSynthetic && !subagent && response)
      response.isContinued = !response.stopReason || response.stopReason === 'max_tokens';
    for (const { tool_use_id: id, is_error, content } of message.content) {
      const tool = openCalls.get(id);
      if (!tool) continue;
      openCalls.delete(id);
      const output = typeof content === 'string' ? content : content.flatMap(({ text }) => text ?? []).join('\n');
      const decision = tool_result_meta.find((outcome) => outcome.id === id)?.permission_decision?.decision;
      // Rules and hooks deny without a permission request. Older versions report that only in the `output` text.
      const isDenied = decision ? decision === 'reject' : is_error && DENIAL_PATTERN.test(output);
      if (isDenied || isToolDisabled(tool.name, settings)) emit({ type: 'denied', tool, raw });
      const savedOutputDirectory = findSavedOutputDirectory(output, context.scratch, session.id);
      if (savedOutputDirectory) session.access.grant(savedOutputDirectory);
      emit({ type: 'tool_end', id: tool.id, ok: !is_error, output, raw });
    }
  }

  function onRetry(raw: JsonObject): void {
    const failure = readWire(wire.apiRetry, raw);
    const { attempt, retry_delay_ms: delayMs, error: kind, error_status } = failure;
    // The CLI refreshes an expired access token and retries, so only a second authentication failure is an error.
    if (kind === 'authentication_failed' && payer?.kind !== 'key' && attempt === 1) {
      return emit({ type: 'diagnostic', text: kind, raw });
    }
    const error = toServiceError(session, [error_status, kind].filter(Boolean).join(' '), failure);
    emit({ type: 'retry', error, attempt, delayMs, raw });
  }

  function onInit({ session_id }: JsonObject): void {
    if (typeof session_id !== 'string') return;
    const { resume } = context.settings;
    if (resume === undefined || resume.toLowerCase() === session_id.toLowerCase()) session.id = session_id;
    else turn.fail(reportedError('resume_failed', provider, JSON.stringify({ session_id })));
  }

  function onMessage(raw: JsonObject): void {
    const kind = String(raw.type === 'system' ? raw.subtype : raw.type);
    switch (kind) {
      case 'stream_event':
        return onStream(raw);
      case 'assistant':
        return onAssistant(raw);
      case 'user':
        return onUser(raw);
      case 'api_retry':
        return onRetry(raw);
      case 'init':
        return onInit(raw);
    }
    if (kind === 'compact_boundary') session.instructedAgentIds.clear();
    if (PROGRESS_KINDS.test(kind)) emit({ type: 'progress' });
    else if (!IGNORED_KINDS.test(kind)) {
      emit({ type: 'diagnostic', text: typeof raw.content === 'string' && raw.content ? raw.content : kind, raw });
    }
  }

  /** Returns the answer in the result message `raw`. Throws if the turn failed. */
  function onResult(raw: JsonObject): Answer {
    const result = readWire(wire.result, raw);
    const usage = getRemainingUsage(result, reportedUsage, session);
    session.lastResult = result;
    if (usage) emit({ type: 'usage', usage, raw });
    reportedUsage = {};
    const error = toError(session, result, failureKind);
    if (error) throw error;
    // Also return output that failed the CLI's validation, so that the caller's validation can report the errors.
    const output = result.terminal_reason === OUTPUT_RETRIES_EXHAUSTED ? lastOutput : result.structured_output;
    // `result.result` is unused: it has only the last block of the last response, even after a continuation.
    return output === undefined ? {} : { text: JSON.stringify(output) };
  }

  return { onMessage, onResult };
}

function getResponseOutcome({ isContinued, stopReason, streamed }: ModelResponse): ResponseOutcome {
  if (isContinued) return 'continued';
  return stopReason === 'refusal' || (streamed && !stopReason) ? 'dropped' : 'finished';
}
