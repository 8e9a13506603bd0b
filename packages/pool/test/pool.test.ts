import { createBreaker, createHealthMonitor } from '@llmorch/breaker';
import { type Clock, type LifecycleEvent, message, type Provider } from '@llmorch/protocol';
import { systemClock } from '@llmorch/runtime';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import {
  type AgentLease,
  createPool,
  type LeaseRequest,
  leastBusy,
  type PoolOptions,
  preference,
} from '../src/index.ts';
import {
  createDeferred,
  createError,
  createMemoryProvider,
  createSettings,
  MemoryAgent,
  neverSettles,
} from './memory-provider.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const advanceTime = (milliseconds = 0) => vi.advanceTimersByTimeAsync(milliseconds);
const settings = createSettings('/a');
const getDateAfter = (milliseconds: number) => new Date(Date.now() + milliseconds);

function createTestPool(providers: Provider[], options: Partial<PoolOptions> = {}) {
  const events: LifecycleEvent[] = [];
  const pool = createPool({ providers, createBreaker, onEvent: (event) => events.push(event), ...options });
  const acquireLease = (request: Partial<LeaseRequest> = {}) => pool.acquire({ settings, ...request });
  const acquireAndRelease = async (request?: Partial<LeaseRequest>) => {
    const lease = await acquireLease(request);
    lease.release();
    return lease;
  };
  const getRetireReasons = () => events.flatMap((event) => (event.type === 'agent_retired' ? event.reason : []));
  return { pool, events, acquireLease, acquireAndRelease, getRetireReasons };
}

describe('queueing', () => {
  it('grants leases in FIFO order, without head-of-line blocking', async () => {
    const { acquireLease, acquireAndRelease } = createTestPool([createMemoryProvider('a'), createMemoryProvider('b')]);
    const [a, b] = await Promise.all([acquireLease(), acquireLease()]);
    const order: number[] = [];
    const requests = [['a'], undefined, ['b'], undefined].map((providers, n) =>
      acquireAndRelease({ providers }).then(() => order.push(n)),
    );
    b.release();
    await advanceTime();
    expect(order).toEqual([1, 2, 3]);
    a.release();
    await Promise.all(requests);
    expect(order).toEqual([1, 2, 3, 0]);
  });

  it('gives a retry priority, even if the queue is full', async () => {
    const { acquireLease, acquireAndRelease } = createTestPool([createMemoryProvider('a')], {
      maxQueued: 1,
    });
    const held = await acquireLease();
    const order: string[] = [];
    const first = acquireAndRelease().then(() => order.push('first'));
    await expect(acquireLease()).rejects.toMatchObject({ code: 'queue_full' });
    const retry = acquireAndRelease({ retry: true }).then(() => order.push('retry'));
    held.release();
    await Promise.all([first, retry]);
    expect(order).toEqual(['retry', 'first']);
  });

  it('ignores release() and report() on a released lease', async () => {
    const { pool, acquireLease, acquireAndRelease } = createTestPool([createMemoryProvider('a')]);
    const stale = await acquireAndRelease();
    await acquireLease();
    stale.release();
    stale.report(createError('auth'));
    expect(pool.snapshot().providers).toEqual([{ name: 'a', state: 'closed', agents: 1, busy: 1, room: 0 }]);
  });

  it('aborts many waiters on one signal without a listener warning or an agent start', async () => {
    const warn = vi.spyOn(process, 'emitWarning');
    const provider = createMemoryProvider('a', { maxConcurrent: 4 });
    const { pool, acquireLease } = createTestPool([provider]);
    const controller = new AbortController();
    const requests = Array.from({ length: 2000 }, () =>
      acquireLease({ signal: controller.signal }).catch(({ code }) => code),
    );
    controller.abort();
    expect(new Set(await Promise.all(requests))).toEqual(new Set(['cancelled']));
    await advanceTime(1000);
    expect([provider.starts, warn.mock.calls, pool.snapshot().providers[0]?.room]).toEqual([0, [], 4]);
  });

  it('rejects immediately with the mismatch reason if no provider matches', async () => {
    const getUnsupportedReason = () => message('agent.unsupported', { provider: 'c', option: 'model' });
    const small = createMemoryProvider('a', { metadata: { contextSize: 10 } });
    const { acquireLease } = createTestPool([
      small,
      createMemoryProvider('b'),
      createMemoryProvider('c', { objection: getUnsupportedReason }),
    ]);
    await expect(acquireLease({ needs: { contextSize: 20 } })).rejects.toThrow(
      /a has a context of 10.*of b is not known/,
    );
    await expect(acquireLease({ providers: ['c'] })).rejects.toThrow('c does not support "model"');
    await expect(acquireLease({ needs: { vision: true } })).rejects.toMatchObject({ code: 'no_match' });
    await expect(acquireLease({ prefer: 'd' })).rejects.toThrow('No provider is named "d"');
  });
});

describe('selectors', () => {
  it.each([
    ['in round-robin order by default', undefined, 'abcab'],
    ['by preference, then in list order', preference(['c']), 'ccaab'],
    ['by lowest utilization', leastBusy(), 'abcbb'],
  ])('select %s', async (_, selector, expected) => {
    const providers = [2, 6, 2].map((maxConcurrent, n) => createMemoryProvider('abc'.charAt(n), { maxConcurrent }));
    const { acquireLease } = createTestPool(providers, { selector });
    const leases = await Promise.all(Array.from({ length: 5 }, () => acquireLease()));
    expect(leases.map(({ provider }) => provider.name).join('')).toBe(expected);
  });

  it('fails only the request for which a selector throws', async () => {
    const selector = vi.fn(() => {
      throw new Error('oops');
    });
    const { acquireLease } = createTestPool([createMemoryProvider('a'), createMemoryProvider('b')], {
      selector,
    });
    await expect(acquireLease()).rejects.toThrow('The "selector" callback threw: oops');
    expect((await acquireLease({ prefer: 'b' })).provider.name).toBe('b');
  });
});

describe('agents', () => {
  it('fills the capacity of a starting agent before starting another', async () => {
    const provider = createMemoryProvider('a', { maxConcurrent: 8, conversationsPerAgent: 4 });
    const { acquireLease } = createTestPool([provider]);
    await Promise.all(Array.from({ length: 5 }, () => acquireLease()));
    expect(provider.starts).toBe(2);
  });

  it('waits for a slot whose conversation is closing, also on the preferred provider', async () => {
    const providers = [createMemoryProvider('a', { maxConcurrent: 2 }), createMemoryProvider('b')];
    const { acquireLease } = createTestPool(providers, { selector: preference() });
    const [first, conversationClose] = [await acquireLease(), createDeferred()];
    first.release(conversationClose.promise);
    const next = acquireLease();
    await advanceTime(1000);
    conversationClose.resolve();
    expect((await next).agent).toBe(first.agent);
    expect(providers.map(({ starts }) => starts)).toEqual([1, 0]);
  });

  it('evicts the least recently used agent when every task has a new key', async () => {
    const provider = createMemoryProvider('a', { maxConcurrent: 2 });
    const { acquireAndRelease } = createTestPool([provider]);
    for (let n = 0; n < 20; n++) await acquireAndRelease({ settings: createSettings(`/${n}`) });
    expect(provider.getLiveAgents().map((agent) => agent.settings.cwd)).toEqual(['/18', '/19']);
  });

  it('grants no new lease on a non-reusable agent, and stops it after the last release', async () => {
    const provider = createMemoryProvider('a', { maxConcurrent: 2, conversationsPerAgent: 2 });
    const { acquireLease, getRetireReasons } = createTestPool([provider]);
    const first = await acquireLease();
    Object.assign(first.agent, { reusable: false });
    expect((await acquireLease()).agent).not.toBe(first.agent);
    expect(provider.getLiveAgents()).toHaveLength(2);
    first.release();
    await advanceTime();
    expect(getRetireReasons()).toEqual(['spent']);
  });

  it('prestarts a replacement agent, but not after a single task', async () => {
    const provider = createMemoryProvider('a', { maxConcurrent: 2, recycle: { afterTasks: 1 } });
    const { acquireLease, acquireAndRelease } = createTestPool([provider]);
    await acquireAndRelease();
    await advanceTime(100);
    expect(provider.starts).toBe(1);
    await acquireLease();
    await advanceTime(100);
    expect(provider.starts).toBe(3);
    expect((await acquireLease()).fresh).toBe(false);
  });

  it('staggers slow starts, and does not delay the first', async () => {
    const provider = createMemoryProvider('a', { maxConcurrent: 3, onStart: () => neverSettles });
    const { pool, acquireLease } = createTestPool([provider]);
    const requests = Promise.allSettled([acquireLease(), acquireLease(), acquireLease()]);
    const starts = [];
    for (const milliseconds of [0, 99, 1, 100])
      starts.push(await advanceTime(milliseconds).then(() => provider.starts));
    expect(starts).toEqual([1, 1, 2, 3]);
    await pool.close();
    expect(await requests).toMatchObject(Array(3).fill({ reason: { code: 'closed' } }));
  });

  it('retires agents above the memory limit, and idle agents down to minWarm', async () => {
    const provider = createMemoryProvider('a', { maxConcurrent: 3 });
    const { pool, acquireAndRelease, getRetireReasons } = createTestPool([provider], {
      minWarm: 1,
      recycle: { aboveBytes: 100 },
    });
    await pool.warm({ settings }, 3);
    Object.assign((await acquireAndRelease()).agent, { memoryBytes: 101 });
    await advanceTime(299_000);
    expect(getRetireReasons()).toEqual(['memory']);
    await advanceTime(3_600_000);
    expect([getRetireReasons(), provider.getLiveAgents().length]).toEqual([['memory', 'idle'], 1]);
  });

  it('prestarts no agent if agentKey changes on every call', async () => {
    let keyCount = 0;
    const provider = createMemoryProvider('a');
    await createTestPool([{ ...provider, agentKey: () => String(keyCount++) }]).pool.warm({ settings });
    expect(provider.getLiveAgents()).toEqual([]);
  });

  it('registers an externally started agent, within maxConcurrent', async () => {
    const { pool, acquireAndRelease } = createTestPool([createMemoryProvider('a')]);
    const agent = new MemoryAgent(settings);
    pool.register('a', agent, settings);
    expect(() => pool.register('a', agent, settings)).toThrow('already in the pool');
    expect(() => pool.register('a', new MemoryAgent(settings), settings)).toThrow('maxConcurrent');
    expect((await acquireAndRelease()).agent).toBe(agent);
    await pool.close();
    expect(agent.stopped).toBe(true);
  });
});

describe('breakers', () => {
  it.each([
    ['crashed', 3],
    ['auth', 1],
    ['not_installed', 1],
  ] as const)('rejects every waiter with the cause when starts fail with %s', async (code, starts) => {
    const provider = createMemoryProvider('a', { maxConcurrent: 16, onStart: () => Promise.reject(createError(code)) });
    const { acquireLease } = createTestPool([provider]);
    const outcomes = await Promise.allSettled(Array.from({ length: 200 }, () => acquireLease()));
    expect(outcomes).toMatchObject(Array(200).fill({ reason: { code, provider: 'a' } }));
    await expect(acquireLease()).rejects.toMatchObject({ code });
    await advanceTime(1000);
    expect(provider.starts).toBe(starts);
  });

  it('pauses until retryAt, calls onPause, then admits one probe', async () => {
    const { acquireLease } = createTestPool([createMemoryProvider('a', { maxConcurrent: 3 })]);
    const retryAt = new Date(Date.now() + 7_200_000);
    const first = await acquireLease();
    first.report(createError('quota_exhausted', { retryAt }));
    first.release();
    const [onPause, served] = [vi.fn(), [] as AgentLease[]];
    for (let n = 0; n < 3; n++) void acquireLease({ onPause }).then((lease) => served.push(lease));
    await advanceTime(7_199_999);
    expect(onPause.mock.calls).toMatchObject(Array(3).fill([{ provider: 'a', until: retryAt }]));
    expect(served).toHaveLength(0);
    await advanceTime(1000);
    expect(served.map(({ isProbe }) => isProbe)).toEqual([true]);
    served[0]?.report();
    await advanceTime();
    expect(served).toHaveLength(3);
  });

  it('counts each crash once, opens the slot breaker at the third, and recovers through the monitor', async () => {
    const provider = createMemoryProvider('a', { maxConcurrent: 4, conversationsPerAgent: 4 });
    const { pool, acquireLease, events } = createTestPool([provider]);
    const getBreakerChanges = () => events.filter(({ type }) => type === 'breaker_changed');
    for (let crashes = 0; crashes < 3; crashes++) {
      expect(getBreakerChanges()).toEqual([]);
      const leases = await Promise.all([acquireLease(), acquireLease(), acquireLease()]);
      const error = provider.agents.at(-1)?.crash();
      for (const lease of leases) lease.report(error);
      for (const lease of leases) lease.release();
      await advanceTime();
    }
    await createHealthMonitor({ probes: pool.probes }).check();
    expect(getBreakerChanges()).toMatchObject([
      { slot: 0, state: 'open' },
      { slot: 0, state: 'closed' },
    ]);
    expect(provider.getLiveAgents()).toHaveLength(1);
  });

  it('replaces an idle agent that stops responding to pings', async () => {
    const provider = createMemoryProvider('a');
    const { pool, acquireAndRelease, getRetireReasons } = createTestPool([provider]);
    createHealthMonitor({ probes: pool.probes });
    Object.assign((await acquireAndRelease()).agent, { respondsToPing: false });
    await advanceTime(100_000);
    expect([getRetireReasons(), provider.starts, provider.getLiveAgents().length]).toEqual([['unhealthy'], 2, 1]);
  });
});

describe('pauses', () => {
  it('rejects waiters with "auth" if that error occurs during a quota pause', async () => {
    const { acquireLease } = createTestPool([createMemoryProvider('a')]);
    const lease = await acquireLease();
    lease.report(createError('quota_exhausted'));
    const waiter = acquireLease().catch(({ code }) => code);
    lease.report(createError('auth'));
    await advanceTime();
    expect(await Promise.race([waiter, 'still waiting'])).toBe('auth');
  });

  it.each([
    ['rate_limited', 5000, true],
    ['rate_limited', -1, false],
    ['upstream', 5000, false],
  ] as const)('after one %s with retryAt in %i ms, pauses: %s', async (code, resetMs, pauses) => {
    const { pool, acquireLease } = createTestPool([createMemoryProvider('a')]);
    (await acquireLease()).report(createError(code, { retryAt: getDateAfter(resetMs) }));
    expect(pool.snapshot().providers[0]?.pausedUntil).toEqual(pauses ? getDateAfter(resetMs) : undefined);
  });

  it('calls onPause once with the earliest recoverable pause, and emits paused and resumed events', async () => {
    const { acquireLease, events } = createTestPool(['a', 'b', 'c', 'd'].map((name) => createMemoryProvider(name)));
    const leases = await Promise.all([acquireLease(), acquireLease(), acquireLease(), acquireLease()]);
    const onPause = vi.fn();
    const waiter = acquireLease({ onPause });
    const createQuotaError = (minutes: number) =>
      createError('quota_exhausted', { retryAt: getDateAfter(minutes * 60_000) });
    for (const [n, error] of [
      createError('auth'),
      createQuotaError(9),
      createQuotaError(5),
      createQuotaError(7),
    ].entries())
      leases[n]?.report(error);
    leases[1]?.report(createQuotaError(10));
    leases[2]?.release();
    await advanceTime(301_000);
    expect(onPause.mock.calls).toMatchObject([[{ provider: 'c' }]]);
    expect((await waiter).provider.name).toBe('c');
    const providerEvents = events.filter(({ type }) => type.startsWith('provider_'));
    expect(providerEvents.filter((event) => 'provider' in event && event.provider === 'c')).toMatchObject([
      { type: 'provider_paused' },
      { type: 'provider_resumed' },
    ]);
  });

  it('pauses a provider whose only slot stalls repeatedly, but not for model refusals', async () => {
    const { pool, acquireLease } = createTestPool([createMemoryProvider('a')]);
    const paused = [];
    for (const code of ['refused', 'refused', 'refused', 'stalled', 'stalled', 'stalled'] as const) {
      const lease = await acquireLease();
      Object.assign(lease.agent, { reusable: false });
      lease.report(createError(code));
      lease.release();
      await advanceTime();
      paused.push(pool.snapshot().providers[0]?.pausedUntil !== undefined);
    }
    expect(paused).toEqual([false, false, false, false, false, true]);
  });

  it('counts failures on a probe lease normally after the breaker closes', async () => {
    const { pool, acquireLease } = createTestPool([createMemoryProvider('a')]);
    const first = await acquireLease();
    first.report(createError('quota_exhausted'));
    first.release();
    await advanceTime(60_000);
    const probe = await acquireLease();
    probe.report();
    expect(probe.isProbe).toBe(false);
    for (let n = 0; n < 3; n++) probe.report(createError('upstream'));
    expect(pool.snapshot().providers[0]?.state).toBe('open');
  });

  it("does not count a start error caused by the caller's settings as a provider failure", async () => {
    const { pool, acquireLease } = createTestPool([
      createMemoryProvider('a', { onStart: () => Promise.reject(createError('not_allowed')) }),
    ]);
    for (let n = 0; n < 4; n++) await expect(acquireLease()).rejects.toMatchObject({ code: 'not_allowed' });
    expect(pool.snapshot().providers[0]?.state).toBe('closed');
  });

  it('keeps the process alive only while a request waits for a pause to end', async () => {
    const keepAliveTimers = new Set<object>();
    const clock: Clock = {
      now: systemClock.now,
      after(milliseconds, callback, keepAlive) {
        const cancel = systemClock.after(milliseconds, callback);
        if (keepAlive && milliseconds === Infinity) keepAliveTimers.add(cancel);
        return () => keepAliveTimers.delete(cancel) || cancel();
      },
    };
    const { acquireLease } = createTestPool([createMemoryProvider('a'), createMemoryProvider('b')], { clock });
    const lease = await acquireLease({ providers: ['a'] });
    lease.report(createError('quota_exhausted'));
    lease.release();
    expect(keepAliveTimers.size).toBe(0);
    const waiter = acquireLease({ providers: ['a'] });
    expect(keepAliveTimers.size).toBe(1);
    await advanceTime(60_000);
    await waiter;
    expect(keepAliveTimers.size).toBe(0);
  });
});

describe('a lease', () => {
  it('is fresh only if its agent was started for it, and retires the agent if close() rejects', async () => {
    const { acquireLease, acquireAndRelease, getRetireReasons } = createTestPool([createMemoryProvider('a')]);
    const [first, second] = [await acquireAndRelease(), await acquireLease()];
    expect([first.fresh, second.fresh]).toEqual([true, false]);
    second.release(Promise.reject(new Error('stuck')));
    expect((await acquireAndRelease()).agent).not.toBe(second.agent);
    expect(getRetireReasons()).toEqual(['spent']);
  });

  it('is not granted if the signal is already aborted', async () => {
    const { acquireLease, acquireAndRelease } = createTestPool([createMemoryProvider('a')]);
    await acquireAndRelease();
    await expect(acquireLease({ signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'cancelled' });
  });
});

describe('close', () => {
  it('drains only when the queue is empty and no lease is held', async () => {
    const { pool, acquireLease } = createTestPool([createMemoryProvider('a')]);
    const [first, waiter, drained] = [await acquireLease(), acquireLease(), vi.fn()];
    void pool.drain().then(drained);
    first.release();
    await advanceTime();
    expect(drained).not.toHaveBeenCalled();
    (await waiter).release();
    await advanceTime();
    expect(drained).toHaveBeenCalled();
  });

  it('serves accepted requests until the timeout, then stops every agent', async () => {
    const provider = createMemoryProvider('a');
    const { pool, acquireLease } = createTestPool([provider]);
    const held = await acquireLease();
    const requests = Promise.allSettled([acquireLease(), acquireLease()]);
    const closed = pool.close({ deadline: '1s' });
    await expect(acquireLease()).rejects.toMatchObject({ code: 'closed' });
    held.release();
    await advanceTime(1000);
    await closed;
    expect(await requests).toMatchObject([{ status: 'fulfilled' }, { reason: { code: 'closed' } }]);
    expect([provider.getLiveAgents(), vi.getTimerCount()]).toEqual([[], 0]);
  });
});
