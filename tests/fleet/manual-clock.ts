import type { Clock } from '@llmorch/protocol';
import { systemClock } from '@llmorch/runtime';

/** Creates a clock whose timers longer than 100 ms fire only on `advance`, so that no provider pause expires early. */
export function createManualClock(): Clock & { advance(milliseconds: number): void } {
  const pendingTimers = new Set<{ due: number; callback(): void }>();
  let offsetMs = 0;
  return {
    now: () => Date.now() + offsetMs,
    after(milliseconds, callback, keepAlive) {
      if (milliseconds <= 100) return systemClock.after(milliseconds, callback, keepAlive);
      const timer = { due: offsetMs + milliseconds, callback };
      pendingTimers.add(timer);
      return () => void pendingTimers.delete(timer);
    },
    advance(milliseconds) {
      offsetMs += milliseconds;
      for (const timer of [...pendingTimers])
        if (timer.due <= offsetMs && pendingTimers.delete(timer)) timer.callback();
    },
  };
}
