import type { Timeouts } from '@llmorch/protocol';

export type TimeoutKind = 'idle' | 'tool' | 'turn';

export interface TurnTimer {
  recordProgress(): void;
  onToolStart(id: string): void;
  onToolEnd(id: string): void;
  /** Pauses all timeouts until `promise` settles. */
  pauseDuring<T>(promise: Promise<T>): Promise<T>;
  clear(): void;
}

/** Enforces the idle, tool and turn timeouts with one timer, which stream events do not need to reset. */
export function startTurnTimer(timeouts: Timeouts, onTimeout: (timeoutKind: TimeoutKind) => void): TurnTimer {
  let startTime = performance.now();
  let pausedAt = 0;
  let pauseCount = 0;
  let lastProgressMs = 0;
  let timer: NodeJS.Timeout | undefined;
  const openTools = new Map<string, number>();
  const getElapsedMs = () => (pauseCount > 0 ? pausedAt : performance.now()) - startTime;

  function getNextDeadline(): [due: number, overrun: TimeoutKind] {
    const [oldestToolStart] = openTools.values();
    const deadline = oldestToolStart === undefined ? lastProgressMs + timeouts.idle : oldestToolStart + timeouts.tool;
    return timeouts.turn <= deadline
      ? [timeouts.turn, 'turn']
      : [deadline, oldestToolStart === undefined ? 'idle' : 'tool'];
  }

  function scheduleTimer(): void {
    clearTimeout(timer);
    const [deadline] = getNextDeadline();
    // `setImmediate` lets output received while the event loop was blocked be read first, and count as progress.
    if (pauseCount === 0 && deadline < Infinity)
      timer = setTimeout(() => setImmediate(checkDeadline), deadline - getElapsedMs());
  }

  function checkDeadline(): void {
    const [deadline, timeoutKind] = getNextDeadline();
    if (pauseCount === 0 && deadline <= getElapsedMs()) onTimeout(timeoutKind);
    else scheduleTimer();
  }

  function pauseTimer(): void {
    if (pauseCount++ === 0) pausedAt = performance.now();
    clearTimeout(timer);
  }

  scheduleTimer();
  return {
    recordProgress() {
      lastProgressMs = getElapsedMs();
    },
    onToolStart(id) {
      if (openTools.set(id, getElapsedMs()).size === 1) scheduleTimer();
    },
    onToolEnd(id) {
      lastProgressMs = getElapsedMs();
      if (openTools.delete(id)) scheduleTimer();
    },
    pauseDuring(promise) {
      pauseTimer();
      return promise.finally(() => {
        if (--pauseCount === 0) startTime += performance.now() - pausedAt;
        scheduleTimer();
      });
    },
    clear: pauseTimer,
  };
}
