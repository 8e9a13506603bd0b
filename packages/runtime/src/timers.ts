import { type Clock, type LlmorchError, MAX_TIMER_MS } from '@llmorch/protocol';
import { raceWithAbort } from './race-with-abort.ts';

export const systemClock: Clock = {
  now: () => Date.now(),
  after(milliseconds, callback, keepAlive = false) {
    let timer: NodeJS.Timeout;
    const scheduleTimer = (remainingMs: number) => {
      timer =
        remainingMs > MAX_TIMER_MS
          ? setTimeout(scheduleTimer, MAX_TIMER_MS, remainingMs - MAX_TIMER_MS)
          : setTimeout(callback, remainingMs);
      if (!keepAlive) timer.unref();
    };
    scheduleTimer(Math.max(0, milliseconds));
    return () => clearTimeout(timer);
  },
};

/** Resolves when `promise` settles or after `milliseconds`. The timer keeps the process alive. */
export function waitWithTimeout(milliseconds: number, promise: Promise<unknown>, clock: Clock): Promise<void> {
  return new Promise((resolve) => {
    const cancel = clock.after(milliseconds, resolve, true);
    const onSettled = () => {
      cancel();
      resolve();
    };
    promise.then(onSettled, onSettled);
  });
}

// Timers do not advance during system suspend, so the wall clock is polled at this interval.
const CLOCK_POLL_MS = 1000;

/** Calls `callback` asynchronously at the wall-clock `time`. Returns a function that cancels the call. */
export function scheduleAt(time: number, callback: () => void, clock: Clock, keepAlive = false): () => void {
  const scheduleCheck = () => clock.after(Math.min(time - clock.now(), CLOCK_POLL_MS), checkTime, keepAlive);
  function checkTime(): void {
    if (clock.now() >= time) callback();
    else cancel = scheduleCheck();
  }
  let cancel = scheduleCheck();
  return () => cancel();
}

/** Settles like `work`, but rejects if `timeoutMs` elapses or one of `signals` aborts first. Does not cancel `work`. */
export function raceWithTimeout<T>(
  work: Promise<T>,
  timeoutMs: number,
  createTimeoutError: () => LlmorchError,
  ...signals: (AbortSignal | undefined)[]
): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const timedWork = new Promise<T>((resolve, reject) => {
    if (timeoutMs < Infinity) timer = setTimeout(() => reject(createTimeoutError()), timeoutMs);
    work.then(resolve, reject);
  });
  return signals.reduce(raceWithAbort, timedWork).finally(() => clearTimeout(timer));
}
