import { createBreaker, createHealthMonitor } from '@llmorch/breaker';
import * as fc from 'fast-check';
import { afterEach, expect, it, vi } from 'vitest';
import { type AgentLease, createPool } from '../src/index.ts';
import { createError, createMemoryProvider, createSettings, type MemoryAgent } from './memory-provider.ts';

afterEach(() => void vi.useRealTimers());

const ACTIONS = ['abort', 'crash', 'markNonReusable', 'report', 'wait', 'failStart', 'close'] as const;
const OUTCOMES = [undefined, 'upstream', 'upstream', 'stalled', 'quota_exhausted', 'auth', 'refused'] as const;
const sizeArbitrary = fc.integer({ min: 1, max: 3 });
const scenarioArbitrary = fc.record({
  providerLimits: fc.array(fc.record({ maxConcurrent: sizeArbitrary, conversationsPerAgent: sizeArbitrary }), {
    minLength: 1,
    maxLength: 3,
  }),
  maxConcurrent: fc.integer({ min: 1, max: 8 }),
  afterTasks: fc.integer({ min: 1, max: 9 }),
  injectFaults: fc.boolean(),
  steps: fc.array(
    fc.record({
      action: fc.oneof(
        fc.constant('acquire'),
        fc.constantFrom('acquire', 'release', 'release'),
        fc.constantFrom(...ACTIONS),
      ),
      n: fc.nat(999),
    }),
    { maxLength: 120, size: 'max' },
  ),
});

interface PendingRequest {
  readonly providers: string[];
  readonly controller: AbortController;
}

it('enforces every limit, with no lost wake-up or starvation, under any interleaving', async () => {
  const property = fc.property(
    scenarioArbitrary,
    async ({ providerLimits, maxConcurrent, afterTasks, injectFaults, steps }) => {
      vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
      const sleep = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));
      let pendingStartFailures = 0;
      const onStart = () =>
        sleep(30).then(
          () => pendingStartFailures > 0 && pendingStartFailures-- && Promise.reject(createError('crashed')),
        );
      const providers = providerLimits.map((limits, n) =>
        createMemoryProvider(`p${n}`, { ...limits, onStart, onStop: () => sleep(20) }),
      );
      const pool = createPool({ providers, maxConcurrent, createBreaker, recycle: { afterTasks } });
      const monitor = createHealthMonitor({ probes: pool.probes });
      const waiting = new Set<PendingRequest>();
      const heldLeases: AgentLease[] = [];
      const activeLeases = new Set<AgentLease>();
      const violations: string[] = [];
      const checkInvariant = (condition: boolean, invariant: string) => condition || violations.push(invariant);
      const pickItem = <T>(items: readonly T[], n: number) => items[n % items.length];

      function acquireLease(n: number): void {
        const names = providers.filter((_, index) => (n >> index) & 1).map(({ name }) => name);
        const waiter = { providers: names.length > 0 ? names : ['p0'], controller: new AbortController() };
        const settings = createSettings(`/${n % 3}`);
        waiting.add(waiter);
        const onAcquired = (lease: AgentLease) => {
          const { provider, agent } = lease;
          const leases = [...activeLeases.add(lease)];
          heldLeases.push(lease);
          checkInvariant(waiter.providers.includes(provider.name), 'provider matches');
          checkInvariant((agent as MemoryAgent).settings.cwd === settings.cwd, 'key matches');
          checkInvariant(leases.length <= maxConcurrent, 'pool lease limit');
          checkInvariant(
            leases.filter((other) => other.provider === provider).length <= provider.maxConcurrent,
            'provider lease limit',
          );
          checkInvariant(
            leases.filter((other) => other.agent === agent).length <= provider.conversationsPerAgent,
            'agent conversation limit',
          );
        };
        void pool
          .acquire({ settings, providers: waiter.providers, signal: waiter.controller.signal })
          .then(onAcquired, ({ code }) =>
            checkInvariant(['cancelled', 'closed', 'crashed', 'auth'].includes(code), code),
          )
          .finally(() => waiting.delete(waiter));
      }

      function releaseLease(lease: AgentLease | undefined, n: number): void {
        if (!lease) return;
        heldLeases.splice(heldLeases.indexOf(lease), 1);
        if (n % 2 === 0) activeLeases.delete(lease);
        lease.release(n % 2 === 0 ? undefined : sleep(10).then(() => activeLeases.delete(lease)));
        lease.release();
      }

      async function advanceTime(milliseconds: number): Promise<void> {
        await vi.advanceTimersByTimeAsync(milliseconds);
        for (const provider of providers)
          checkInvariant(provider.getLiveAgents().length <= provider.maxConcurrent, 'process limit');
        const snapshot = pool.snapshot();
        const availableProviders = snapshot.providers.filter(({ room }) => room > 0).map(({ name }) => name);
        // Without injected faults, every start, stop and conversation close completes within one second.
        if (injectFaults || milliseconds < 1000) return;
        checkInvariant(
          ![...waiting].some((waiter) => waiter.providers.some((name) => availableProviders.includes(name))),
          'no lost wake-up',
        );
        checkInvariant(waiting.size === snapshot.waiting, 'every reservation is fulfilled');
      }

      for (const { action, n } of steps) {
        const agent = pickItem(
          providers.flatMap(({ getLiveAgents }) => getLiveAgents()),
          n,
        );
        const code = pickItem(OUTCOMES, n);
        if (action === 'acquire') acquireLease(n);
        if (action === 'release') releaseLease(pickItem(heldLeases, n >> 1), n);
        if (action === 'abort') pickItem([...waiting], n)?.controller.abort();
        if (action === 'markNonReusable' && agent) agent.reusable = false;
        if (action === 'wait') await advanceTime(n * 100);
        if (action === 'close' && n < 100) void pool.close({ deadline: n * 10 });
        if (action === 'crash' && injectFaults) agent?.crash();
        if (action === 'report' && injectFaults) pickItem(heldLeases, n)?.report(code && createError(code));
        if (action === 'failStart' && injectFaults) pendingStartFailures = n % 5;
        await advanceTime(n % 4 === 0 ? 40 : 0);
      }
      for (let rounds = 0; waiting.size + heldLeases.length > 0 && rounds < 200; rounds++) {
        for (const lease of [...heldLeases]) lease.report();
        for (const lease of [...heldLeases]) releaseLease(lease, rounds);
        await advanceTime(5000);
      }
      checkInvariant(waiting.size === 0, 'no starvation');
      checkInvariant(
        pool.snapshot().providers.every(({ busy }) => busy === 0),
        'no leaked lease',
      );
      monitor.stop();
      await Promise.all([pool.close(), advanceTime(1000)]);
      expect([violations, providers.flatMap(({ getLiveAgents }) => getLiveAgents()), vi.getTimerCount()]).toEqual([
        [],
        [],
        0,
      ]);
    },
  );
  await fc.assert(property, { plugins: [fc.afterEach(() => void vi.useRealTimers())] });
});
