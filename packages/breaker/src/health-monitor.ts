import { type Clock, type Duration, durationSchema, type Probe, toMilliseconds } from '@llmorch/protocol';
import { parseInput, raceWithAbort, systemClock } from '@llmorch/runtime';
import * as z from 'zod';
import { message } from './messages.ts';

export interface HealthMonitorOptions {
  /** Returns the probes to run. Called at the start of every round. */
  probes: () => Iterable<Probe>;
  /** The delay between the end of one round and the start of the next. Default: 15 s. */
  interval?: Duration;
  /** A probe that exceeds this duration counts as a failure. Default: 60 s. */
  timeout?: Duration;
  clock?: Clock;
}

export interface HealthMonitor extends AsyncDisposable {
  /** Runs a round of probes now, or waits for the round in progress. Never rejects. */
  check(): Promise<void>;
  /** Aborts the running probes and cancels all future rounds. */
  stop(): void;
}

const timingSchema = z.strictObject({
  interval: durationSchema.default('15s').transform(toMilliseconds),
  timeout: durationSchema.default('60s').transform(toMilliseconds),
});

/** Runs `probes` periodically, and closes the breaker of each one that succeeds. Does not keep the process alive. */
export function createHealthMonitor({ probes, clock = systemClock, ...timing }: HealthMonitorOptions): HealthMonitor {
  const { interval, timeout } = parseInput(timingSchema, timing, message('subject.monitor'));
  const stopController = new AbortController();
  const stopped = stopController.signal;
  let currentRound: Promise<void> | undefined;
  let cancelTimer = clock.after(interval, runRound);

  async function runProbe(probe: Probe): Promise<void> {
    const controller = new AbortController();
    const cancelTimeout = clock.after(timeout, () => controller.abort());
    const wasClosed = probe.breaker.state === 'closed';
    const signal = AbortSignal.any([controller.signal, stopped]);
    try {
      await raceWithAbort(probe.check(signal), signal);
      // A successful probe must not reset a closed breaker's failure count, or close one that opened during the probe.
      if (!wasClosed) probe.breaker.reset();
    } catch {
      if (!stopped.aborted) probe.breaker.admit()?.fail();
    } finally {
      cancelTimeout();
    }
  }

  function scheduleNextRound(): void {
    currentRound = undefined;
    if (!stopped.aborted) cancelTimer = clock.after(interval, runRound);
  }

  async function runRound(): Promise<void> {
    if (stopped.aborted) return;
    cancelTimer();
    const runProbes = async () => Promise.all(Array.from(probes(), runProbe));
    currentRound ??= runProbes().then(scheduleNextRound, scheduleNextRound);
    await currentRound;
  }

  function stopMonitor(): void {
    cancelTimer();
    stopController.abort();
  }

  return { check: runRound, stop: stopMonitor, [Symbol.asyncDispose]: async () => stopMonitor() };
}
