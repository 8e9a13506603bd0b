import { setImmediate } from 'node:timers/promises';

const TIME_SLICE_MS = 3;

let sliceDeadline = 0;
let pendingYield: Promise<void> | undefined;

/**
 * Returns a promise to await if the current time slice has expired. Use it in long loops of synchronous calls, which
 * are much cheaper than asynchronous ones. All callers share one slice, so concurrent loops block no longer than one.
 */
export function yieldToEventLoop(): Promise<void> | undefined {
  if (performance.now() < sliceDeadline) return undefined;
  pendingYield ??= setImmediate().then(() => {
    pendingYield = undefined;
    sliceDeadline = performance.now() + TIME_SLICE_MS;
  });
  return pendingYield;
}
