import { readWire, type Turn } from '@llmorch/adapter-base';
import type { ToolCall } from '@llmorch/protocol';
import type { JsonObject } from '@llmorch/transport-pipe';
import { describeNotification } from './app-server.ts';
import type { CodexSession } from './session.ts';
import { isTransportFallback, toError } from './to-error.ts';
import { toToolCall } from './to-tool-call.ts';
import * as wire from './wire.ts';

const PROGRESS_ITEM_TYPES = ['userMessage', 'reasoning', 'contextCompaction', 'hookPrompt', 'functionCallOutput'];

export type EventTranslator = ReturnType<typeof createEventTranslator>;

/** Translates the notifications of one turn into events on `turn`. */
export function createEventTranslator({ server, thread }: CodexSession, turn: Turn) {
  const openCalls = new Map<string, ToolCall>();
  const checkedIds = new Set<string>();
  let answer: string | undefined;
  let isStreamed = false;

  function onItemStarted(item: wire.ThreadItem, raw: JsonObject): void {
    const tool = toToolCall(item, thread);
    if (item.type === 'agentMessage') {
      [answer, isStreamed] = [undefined, false];
      turn.emit({ type: 'message' });
    } else if (tool) {
      answer = undefined;
      openCalls.set(tool.id, tool);
      turn.emit({ type: 'tool_start', tool, raw });
    } else if (PROGRESS_ITEM_TYPES.includes(item.type)) turn.emit({ type: 'progress' });
    else turn.emit({ type: 'diagnostic', text: item.type, raw });
  }

  function onItemCompleted(item: wire.ThreadItem, raw: JsonObject): void {
    if (item.type === 'agentMessage') {
      answer = readWire(wire.messageItemSchema, item).text;
      if (!isStreamed) turn.emit({ type: 'text', text: answer, raw });
    }
    const { id, status } = item;
    const tool = openCalls.get(id);
    if (!tool) return;
    openCalls.delete(id);
    if (!checkedIds.delete(id) && status === 'declined') return turn.emit({ type: 'denied', tool, raw });
    const { exitCode, aggregatedOutput, result, error } = readWire(wire.outcomeSchema, item);
    const output = aggregatedOutput ?? error?.message ?? result?.content.flatMap(({ text }) => text ?? []).join('\n');
    turn.emit({ type: 'tool_end', id, ok: (status ?? 'completed') === 'completed' && !exitCode, output, raw });
  }

  function onHookCompleted(params: unknown, raw: JsonObject): void {
    const { id, eventName, status, entries } = readWire(wire.hookRunSchema, params).run;
    if (eventName !== 'preToolUse' || status !== 'blocked') return;
    // A call that a hook blocks has no item, so the tool name is unknown.
    const input = { reason: entries.map(({ text }) => text).join('\n') };
    turn.emit({ type: 'denied', tool: { id: id.replace(/^.*:/, ''), name: 'hook', kind: 'other', input }, raw });
  }

  function onRetry(failure: wire.CodexFailure, raw: JsonObject): void {
    answer = undefined;
    turn.emit({ type: 'discard' });
    if (isTransportFallback(failure)) return turn.emit({ type: 'diagnostic', text: failure.message, raw });
    const error = toError(server, failure);
    // Codex also retries permanent errors, so fail the turn immediately for those.
    if (error.code !== 'upstream' && error.code !== 'rate_limited') return turn.fail(error);
    turn.emit({ type: 'retry', error, attempt: Number(/(\d+)\//.exec(failure.message)?.[1]) || undefined, raw });
  }

  return {
    openCalls,
    /** Ids of the `openCalls` that have been passed to the permission check. */
    checkedIds,
    /** Returns the last complete agent message, or `undefined` if a tool call followed it. */
    getAnswer: () => answer,
    onNotification(method: string, params: unknown, raw: JsonObject): void {
      switch (method) {
        case 'item/agentMessage/delta':
          isStreamed = true;
          return turn.emit({ type: 'text', text: readWire(wire.deltaSchema, params).delta, raw });
        case 'item/reasoning/summaryTextDelta':
        case 'item/reasoning/textDelta':
          return turn.emit({ type: 'thought', text: readWire(wire.deltaSchema, params).delta, raw });
        case 'item/started':
          return onItemStarted(readWire(wire.itemEventSchema, params).item, raw);
        case 'item/completed':
          return onItemCompleted(readWire(wire.itemEventSchema, params).item, raw);
        case 'hook/completed':
          return onHookCompleted(params, raw);
        case 'item/reasoning/summaryPartAdded':
        case 'item/fileChange/patchUpdated':
        case 'turn/plan/updated':
          return turn.emit({ type: 'progress' });
        case 'error': {
          // An error that is not retried is repeated in `turn/completed`.
          const { error, willRetry } = readWire(wire.errorSchema, params);
          return willRetry ? onRetry(error, raw) : undefined;
        }
        default:
          return turn.emit({ type: 'diagnostic', text: describeNotification(method, params), raw });
      }
    },
  };
}
