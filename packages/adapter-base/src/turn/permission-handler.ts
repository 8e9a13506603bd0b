import type { ConversationSettings, Masker, ToolCall } from '@llmorch/protocol';
import { createInputError, getErrorMessage, LlmorchError, mapStrings, toLlmorchError } from '@llmorch/protocol';
import { formatToolCall, raceWithAbort } from '@llmorch/runtime';
import type { Removal } from '@llmorch/sandbox';
import type { PermissionDecision } from '../access.ts';
import type { Turn } from '../adapter.ts';
import { formatInEnglish, message } from '../messages.ts';
import type { PermissionChecker } from '../permissions/permission-checker.ts';
import type { ToolCallTracker } from './tool-call-tracker.ts';
import type { TurnTimer } from './turn-timer.ts';

const DENIED_BY_CALLBACK: PermissionDecision = {
  allowed: false,
  reason: 'The user refused that call. Do not try it another way. Go on without it.',
};
const DENIED_AFTER_TURN: PermissionDecision = { allowed: false, reason: 'The task has ended.' };
/** The tool kinds that `auditCall` checks. The effects of other kinds cannot be determined. */
const AUDITED_TOOL_KINDS = ['read', 'edit', 'command', 'web'];

interface PermissionHandlerContext extends Pick<Turn, 'signal' | 'emit' | 'fail'> {
  readonly provider: string;
  readonly settings: ConversationSettings;
  readonly checker: PermissionChecker;
  readonly masker: Masker;
  readonly tools: ToolCallTracker;
  readonly timer: TurnTimer;
  hasEnded(): boolean;
  retire(): void;
}

/** Handles one turn's permission requests, and audits the calls that the agent ran without a request. */
interface TurnPermissionHandler extends Pick<Turn, 'decide'> {
  /** Checks a call that ran without a permission request. Must be called just before the call ends. */
  auditCall(id: string, ok: boolean): void;
  onCallEnd(call: ToolCall): void;
  quarantineFiles(): Promise<void>;
}

export function createPermissionHandler(context: PermissionHandlerContext): TurnPermissionHandler {
  const { provider, settings, checker, masker, tools, timer, signal, hasEnded, emit, fail } = context;
  const { onPermission, cwd } = settings;
  const requestedCallIds = new Set<string>();

  async function callPermissionCallback(call: ToolCall): Promise<boolean | undefined> {
    try {
      const invokeCallback = async () => onPermission?.(mapStrings(call, masker.answer), { provider, cwd, signal });
      return await timer.pauseDuring(raceWithAbort(invokeCallback(), signal));
    } catch (cause) {
      fail(createInputError(message('turn.callbackFailed', { detail: getErrorMessage(cause) }), { cause }));
      return false;
    }
  }

  async function evaluateCall(call: ToolCall): Promise<PermissionDecision> {
    const callbackResult = onPermission && !hasEnded() ? await callPermissionCallback(call) : undefined;
    if (hasEnded()) return DENIED_AFTER_TURN;
    if (callbackResult !== undefined && callbackResult !== true) return DENIED_BY_CALLBACK;
    try {
      return await raceWithAbort(checker.checkCall(call, callbackResult === true, signal), signal);
    } catch (thrown) {
      fail(toLlmorchError(thrown, provider));
      return DENIED_AFTER_TURN;
    }
  }

  function reportRemovals(removals: readonly Removal[]): void {
    for (const { path, movedTo } of removals) {
      emit({ type: 'diagnostic', text: formatInEnglish('turn.planted', { path, movedTo }) });
      // Bypasses `emit`, which would treat the preceding answer as intermediate text.
      tools.startCall({ id: movedTo, name: 'write', kind: 'edit', paths: [path] });
      tools.recordDecision(movedTo, false);
    }
  }

  return {
    async decide(call, raw) {
      requestedCallIds.add(call.id);
      emit({ type: 'tool_start', tool: call });
      const evaluatedDecision = await evaluateCall(call);
      const decision = hasEnded() ? DENIED_AFTER_TURN : evaluatedDecision;
      // Updates the call, because `hasEffects` depends on how it is sandboxed.
      tools.startCall(call);
      tools.recordDecision(call.id, decision.allowed, raw);
      // A listener of the `permission` event may have ended the turn.
      return decision.allowed && hasEnded() ? DENIED_AFTER_TURN : decision;
    },
    auditCall(id, ok) {
      const call = tools.openCalls.get(id);
      if (
        !call ||
        requestedCallIds.has(id) ||
        !AUDITED_TOOL_KINDS.includes(call.kind) ||
        !(ok || checker.isProcessSandboxed)
      )
        return;
      const bypassedCallback = ok && onPermission && (call.kind === 'edit' || call.kind === 'command');
      if (!bypassedCallback && checker.allowsWithoutRequest(call)) return;
      // A failed file tool was blocked by the sandbox. A failed command may have had side effects first.
      if (!ok && call.kind !== 'command') return tools.recordDecision(id, false);
      context.retire();
      fail(
        new LlmorchError('permission_denied', message('turn.unasked', { provider, tool: formatToolCall(call), cwd })),
      );
    },
    onCallEnd: (call) => reportRemovals(checker.endCall(call)),
    quarantineFiles: async () => reportRemovals(await checker.endTurn()),
  };
}
