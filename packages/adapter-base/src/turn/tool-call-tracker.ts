import { type Masker, mapStrings, type ToolCall, type TurnEvent } from '@llmorch/protocol';
import type { TurnTimer } from './turn-timer.ts';

/** Tracks one turn's tool calls. Emits one start and one end event per call, even for repeated or reordered input. */
export interface ToolCallTracker {
  /** The running calls by id, with secrets masked. */
  readonly openCalls: ReadonlyMap<string, ToolCall>;
  readonly denied: readonly ToolCall[];
  /** Whether a call with side effects has succeeded. */
  readonly hasCompletedEffect: boolean;
  /** Returns whether the call is new. */
  startCall(call: ToolCall, raw?: unknown): boolean;
  recordDecision(id: string, allowed: boolean, raw?: unknown): void;
  endCall(id: string, ok: boolean, output?: string, raw?: unknown): void;
}

interface ToolCallTrackerContext {
  readonly masker: Masker;
  readonly timer: TurnTimer;
  /** The conversation's calls with side effects. The tracker adds to this map. */
  readonly effects: Map<object, ToolCall>;
  hasEffects(call: ToolCall): boolean;
  sendEvent(event: TurnEvent): void;
  onEnd(call: ToolCall): void;
}

export function createToolCallTracker(context: ToolCallTrackerContext): ToolCallTracker {
  const { masker, timer, effects, hasEffects, sendEvent, onEnd } = context;
  // Some CLIs reuse call ids across turns, so `effects` is keyed by the state object instead of the id.
  const states = new Map<string, { allowed: boolean }>();
  const openCalls = new Map<string, ToolCall>();
  const denied: ToolCall[] = [];
  const maskValue = <T>(value: T) => mapStrings(value, masker.answer);
  let hasCompletedEffect = false;

  function endCall(id: string, ok: boolean, output?: string, raw?: unknown): void {
    const [tool, state] = [openCalls.get(id), states.get(id)];
    if (!tool || !state) return;
    openCalls.delete(id);
    timer.onToolEnd(id);
    hasCompletedEffect ||= ok && effects.has(state);
    sendEvent({
      type: 'tool_end',
      tool,
      harmless: !effects.has(state),
      ok,
      output: maskValue(output),
      raw: maskValue(raw),
    });
    onEnd(tool);
  }

  return {
    openCalls,
    denied,
    get hasCompletedEffect() {
      return hasCompletedEffect;
    },
    startCall(call, raw) {
      const existingState = states.get(call.id);
      if (existingState && !openCalls.has(call.id)) return false;
      const state = existingState ?? { allowed: false };
      const tool = maskValue(call);
      states.set(call.id, state);
      openCalls.set(call.id, tool);
      // `input` is dropped, because it can contain whole files and `effects` lives as long as the conversation.
      if (hasEffects(call)) effects.set(state, { ...tool, input: undefined });
      else if (!state.allowed) effects.delete(state);
      if (existingState) return false;
      timer.onToolStart(call.id);
      sendEvent({ type: 'tool_start', tool, harmless: !effects.has(state), raw: maskValue(raw) });
      return true;
    },
    recordDecision(id, allowed, raw) {
      const [tool, state] = [openCalls.get(id), states.get(id)];
      if (!tool || !state) return;
      state.allowed = allowed;
      sendEvent({ type: 'permission', tool, allowed, raw: maskValue(raw) });
      if (allowed) return;
      denied.push(tool);
      effects.delete(state);
      endCall(id, false);
    },
    endCall,
  };
}
