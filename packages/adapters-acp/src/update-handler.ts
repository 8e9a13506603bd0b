import { type PermissionDecision, readWire, type Turn } from '@llmorch/adapter-base';
import type { ToolCall } from '@llmorch/protocol';
import type { AcpConnection } from './connection.ts';
import type { AcpSession } from './quirks.ts';
import { createTextHandler } from './text-handler.ts';
import { getToolOutput, toToolCall } from './to-tool-call.ts';
import { type AcpToolCall, type AcpUpdate, chunkSchema, toolCallSchema } from './wire.ts';

/** Update types that only affect an editor's UI, and produce no event. */
const IGNORED_UPDATES = new Set([
  'user_message_chunk',
  'available_commands_update',
  'current_mode_update',
  'config_option_update',
  'session_info_update',
]);

/** Converts an agent's updates and permission requests during one turn to events and decisions. */
export function createUpdateHandler(turn: Turn, session: AcpSession, connection: AcpConnection) {
  const { quirks } = connection;
  const calls = new Map<string, AcpToolCall>();
  const textHandler = createTextHandler(turn, connection);

  /** Merges `change`, which has only the changed fields, into the stored call. */
  function mergeToolCall(change: AcpToolCall): AcpToolCall {
    const { toolCallId } = change;
    if (!calls.has(toolCallId)) textHandler.endMessage();
    const changedFields = Object.entries(change).filter(([, value]) => value !== undefined && value !== null);
    const call = { ...calls.get(toolCallId), ...Object.fromEntries(changedFields), toolCallId };
    calls.set(toolCallId, call);
    return call;
  }

  const applyToolCallHook = (call: AcpToolCall, defaultCall: ToolCall) =>
    quirks.toToolCall?.(call, defaultCall, session) ?? defaultCall;

  function onTool(update: AcpUpdate, raw: unknown): void {
    const call = mergeToolCall(readWire(toolCallSchema, update));
    const { toolCallId: id, status } = call;
    turn.emit({ type: 'tool_start', tool: applyToolCallHook(call, toToolCall(call, session.settings)), raw });
    if (status !== 'completed' && status !== 'failed') return;
    calls.delete(id);
    turn.emit({ type: 'tool_end', id, ok: status === 'completed', output: getToolOutput(call), raw });
  }

  function onChunk(type: 'text' | 'thought', update: AcpUpdate, raw: unknown): void {
    const { content, messageId } = readWire(chunkSchema, update);
    if (content.text === undefined) turn.emit({ type: 'diagnostic', text: content.type, raw });
    else if (content.text && type === 'text') textHandler.onText(content.text, messageId, raw);
    else if (content.text) turn.emit({ type, text: content.text, raw });
  }

  return {
    finish: textHandler.finish,
    onUpdate(update: AcpUpdate, raw: unknown): void {
      const { sessionUpdate: kind } = update;
      if (kind === 'agent_message_chunk') onChunk('text', update, raw);
      else if (kind === 'agent_thought_chunk') onChunk('thought', update, raw);
      else if (kind === 'tool_call' || kind === 'tool_call_update') onTool(update, raw);
      else if (kind === 'plan') turn.emit({ type: 'progress' });
      else if (!IGNORED_UPDATES.has(kind)) turn.emit({ type: 'diagnostic', text: kind, raw });
    },
    async decidePermission(change: AcpToolCall, canAllowOnce: boolean, raw: unknown): Promise<PermissionDecision> {
      const call = mergeToolCall(change);
      const defaultCall = toToolCall(call, session.settings);
      // A permission request implies a risk, and a read without `paths` could access any file.
      const isReadWithoutPaths = defaultCall.kind === 'read' && !defaultCall.paths?.length;
      const tool = applyToolCallHook(call, isReadWithoutPaths ? { ...defaultCall, kind: 'other' } : defaultCall);
      if (!canAllowOnce) turn.emit({ type: 'denied', tool, raw });
      const decision = canAllowOnce ? await turn.decide(tool, raw) : { allowed: false };
      await quirks.onDecision?.(tool, decision, session);
      return decision;
    },
  };
}
