import type { BreakerPass, Clock } from '@llmorch/protocol';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createBreaker } from './breaker.ts';
import { createHealthMonitor } from './health-monitor.ts';

function createManualClock() {
  let now = 0;
  const timers = new Set<{ dueAt: number; callback: () => void }>();
  const clock: Clock = {
    now: () => now,
    after(milliseconds, callback) {
      const timer = { dueAt: now + milliseconds, callback };
      timers.add(timer);
      return () => timers.delete(timer);
    },
  };
  function advanceTime(milliseconds: number): void {
    now += milliseconds;
    for (const timer of [...timers]) if (timer.dueAt <= now && timers.delete(timer)) timer.callback();
  }
  return { clock, advanceTime, timers };
}

const flushMicrotasks = () => new Promise(setImmediate);

describe('breaker', () => {
  it('opens for 60 s after three consecutive failures, then admits one probe', () => {
    const { clock, advanceTime } = createManualClock();
    const changes: string[] = [];
    const breaker = createBreaker({ clock, onChange: (state) => changes.push(state) });
    for (const outcome of ['fail', 'fail', 'succeed', 'fail', 'fail'] as const) breaker.admit()?.[outcome]();
    expect(breaker.state).toBe('closed');
    breaker.admit()?.fail();
    advanceTime(59_999);
    expect([breaker.until, breaker.admit()]).toEqual([60_000, undefined]);
    advanceTime(1);
    const probe = breaker.admit();
    expect(breaker.admit()).toBeUndefined();
    probe?.succeed();
    expect(changes).toEqual(['open', 'half-open', 'closed']);
  });

  it('admits a new probe after one is abandoned, and ignores results from the abandoned probe', () => {
    const { clock, advanceTime } = createManualClock();
    const breaker = createBreaker({ clock });
    breaker.trip();
    advanceTime(60_000);
    const first = breaker.admit();
    expect(breaker.ready).toBe(false);
    first?.abandon();
    expect(breaker.ready).toBe(true);
    const second = breaker.admit();
    for (const outcome of ['abandon', 'succeed', 'fail'] as const) first?.[outcome]();
    expect([breaker.state, breaker.ready]).toEqual(['half-open', false]);
    second?.fail();
    expect(breaker.state).toBe('open');
  });

  it('names the invalid option in the error', () => {
    expect(() => createBreaker({ failures: 0 })).toThrow('"failures" must be at least 1');
    expect(() => createBreaker({ openFor: 'soon' })).toThrow('"openFor" must be a duration');
  });

  it('matches the reference model for any interleaving of results, trips and elapsed time', async () => {
    const stepArbitrary = fc.record({
      action: fc.constantFrom('admit', 'admit', 'succeed', 'fail', 'fail', 'abandon', 'trip', 'reset', 'wait'),
      n: fc.nat(100),
    });
    const property = fc.property(fc.array(stepArbitrary, { maxLength: 100, size: 'max' }), (steps) => {
      const { clock, advanceTime } = createManualClock();
      const breaker = createBreaker({ clock });
      const model = { state: 'closed', failures: 0, until: 0, probe: false, generation: 0 };
      const enterState = (state: string, until = 0) =>
        Object.assign(model, { state, until, failures: 0, probe: false, generation: model.generation + 1 });
      const passes: { pass: BreakerPass; generation: number }[] = [];
      for (const { action, n } of steps) {
        const defaultUntil = clock.now() + 60_000;
        if (action === 'admit') {
          const pass = breaker.admit();
          expect(Boolean(pass)).toBe(model.state === 'closed' || (model.state === 'half-open' && !model.probe));
          if (pass) passes.push({ pass, generation: model.generation });
          model.probe = model.state === 'half-open';
        } else if (action === 'wait') {
          advanceTime(n * 1000);
          if (model.state === 'open' && clock.now() >= model.until) enterState('half-open');
        } else if (action === 'trip') {
          const resetAt = clock.now() + (n - 20) * 2000;
          breaker.trip(resetAt);
          if (model.state !== 'open') enterState('open', n > 20 ? resetAt : defaultUntil);
          else model.until = Math.max(model.until, resetAt);
        } else if (action === 'reset') {
          breaker.reset();
          if (model.state !== 'closed') enterState('closed');
          model.failures = 0;
        } else {
          const issued = passes.at(-1 - (n % 3));
          issued?.pass[action]();
          if (issued?.generation !== model.generation) continue;
          if (action === 'fail' && (model.probe || ++model.failures === 3)) enterState('open', defaultUntil);
          else if (model.probe) enterState(action === 'succeed' ? 'closed' : 'half-open');
          else if (action === 'succeed') model.failures = 0;
        }
        expect([breaker.state, breaker.until ?? 0]).toEqual([model.state, model.until]);
        expect(breaker.ready).toBe(model.state !== 'open' && !model.probe);
      }
    });
    await fc.assert(property);
  });
});

describe('health monitor', () => {
  it('opens the breaker after repeated probe failures, and closes it after a success', async () => {
    const { clock, advanceTime, timers } = createManualClock();
    const breaker = createBreaker({ clock });
    let healthy = false;
    const checkHealth = () => (healthy ? Promise.resolve() : Promise.reject(new Error('down')));
    const monitor = createHealthMonitor({ probes: () => [{ breaker, check: checkHealth }], clock });
    const states = [];
    for (healthy of [false, false, false, true]) {
      advanceTime(15_000);
      await flushMicrotasks();
      states.push(breaker.state);
    }
    expect(states).toEqual(['closed', 'closed', 'open', 'closed']);
    monitor.stop();
    expect(timers.size).toBe(0);
  });

  it('does not reset the failure count of a closed breaker when a probe succeeds', async () => {
    const { clock } = createManualClock();
    const breaker = createBreaker({ clock, failures: 2 });
    breaker.admit()?.fail();
    await createHealthMonitor({ probes: () => [{ breaker, check: async () => {} }], clock }).check();
    breaker.admit()?.fail();
    expect(breaker.state).toBe('open');
  });

  it('does not count a probe aborted by stop() as a failure, and starts no further rounds', async () => {
    const { clock, timers } = createManualClock();
    const breaker = createBreaker({ clock, failures: 1 });
    let checkCount = 0;
    const monitor = createHealthMonitor({
      probes: () => [{ breaker, check: () => new Promise(() => checkCount++) }],
      clock,
    });
    const round = monitor.check();
    monitor.stop();
    await round;
    await monitor.check();
    expect([breaker.state, checkCount, timers.size]).toEqual(['closed', 1, 0]);
  });

  it('counts a timed-out probe as a failure, and never runs two rounds concurrently', async () => {
    const { clock, advanceTime } = createManualClock();
    const breaker = createBreaker({ clock, failures: 1, openFor: '1h' });
    const signals: AbortSignal[] = [];
    const checkHealth = (signal: AbortSignal) => new Promise<void>(() => signals.push(signal));
    const monitor = createHealthMonitor({ probes: () => [{ breaker, check: checkHealth }], clock, timeout: '5s' });
    const rounds = [monitor.check(), monitor.check()];
    advanceTime(5000);
    await Promise.all(rounds);
    expect([breaker.state, signals.map(({ aborted }) => aborted)]).toEqual(['open', [true]]);
  });
});
