import { type DriverConversation, readWire } from '@llmorch/adapter-base';
import type { Usage } from '@llmorch/protocol';
import { getUsageDelta } from '@llmorch/runtime';
import { runTurn } from './run-turn.ts';
import type { CodexSession } from './session.ts';
import { isStrictModeCompatible } from './strict-schema.ts';
import { usageSchema } from './wire.ts';

/** Creates the conversation that runs turns on `session.thread`. */
export function createConversation(session: CodexSession): Omit<DriverConversation, 'close'> {
  const { server, thread, access } = session;
  access.protect({ asks: ({ id }) => session.approvalRequiredIds.has(id) });
  let runningTurn: ReturnType<typeof runTurn> | undefined;
  let totalUsage: Usage | undefined;

  server.listeners.set(thread.id, {
    onNotification(method, params, raw) {
      if (method !== 'thread/tokenUsage/updated') return runningTurn?.onNotification(method, params, raw);
      const { tokenUsage } = readWire(usageSchema, params);
      // The total of a resumed thread includes previous runs, so the first update uses `last`.
      const usage = totalUsage ? getUsageDelta(totalUsage, tokenUsage.total) : tokenUsage.last;
      totalUsage = tokenUsage.total;
      if (usage.inputTokens || usage.outputTokens) runningTurn?.onUsage(usage, params, raw);
    },
    onRequest: (method, params, raw) => runningTurn?.onRequest(method, params, raw),
  });

  return {
    id: thread.id,
    enforces: isStrictModeCompatible,
    steer: async (text) => runningTurn?.steer(text),
    turn(input, turn) {
      runningTurn = runTurn(session, input, turn);
      return runningTurn.answer.finally(() => {
        runningTurn = undefined;
      });
    },
  };
}
