import { createInputError, LlmorchError, type ProviderSnapshot, toLlmorchError } from '@llmorch/protocol';
import { raceWithAbort, waitWithTimeout } from '@llmorch/runtime';
import type { Pool } from './contract.ts';
import { LeaseDispatcher } from './dispatcher.ts';
import { createProbes, prestartAgents, startMaintenance } from './maintenance.ts';
import { findMatchingPools, getPoolByName } from './matching.ts';
import { message } from './messages.ts';
import { type PoolOptions, parseCloseTimeout, parsePoolOptions, validateRequest } from './options.ts';
import type { ProviderPool } from './provider-pool.ts';

/** Creates a pool that grants leases on the agents of `providers` in FIFO order. Agents start on demand. */
export function createPool(options: PoolOptions): Pool {
  const config = parsePoolOptions(options);
  const dispatcher = new LeaseDispatcher(config);
  const { pools } = dispatcher;
  for (const name of config.selector.names ?? []) getPoolByName(pools, name);
  const stopMaintenance = startMaintenance(pools, config);
  let closing = false;
  let stopped: Promise<void> | undefined;

  async function stopAllAgents(): Promise<void> {
    stopMaintenance();
    dispatcher.shutDown(createClosedError());
    const slots = pools.flatMap((providerPool) => providerPool.slots);
    for (const { starter } of pools) starter.abortAllStarts();
    for (const slot of slots) slot.retire('closed');
    // A start that completes despite the abort is followed by a stop, so repeat until every slot is empty.
    while (slots.some(({ phase }) => phase !== 'empty')) await Promise.all(slots.map(({ settled }) => settled));
    // The timer of an open breaker would prevent garbage collection of the pool.
    for (const { breaker } of [...slots, ...pools.map(({ health }) => health)]) breaker.reset();
  }

  function toSnapshot({ provider, health, slots, load, hasCapacity }: ProviderPool): ProviderSnapshot {
    const busy = load.leases;
    const { state } = health.breaker;
    const freeCapacity = state === 'half-open' ? 1 : health.capacity - busy;
    return {
      name: provider.name,
      state,
      agents: slots.filter(({ agent }) => agent).length,
      busy,
      room: hasCapacity && !closing ? Math.min(freeCapacity, config.maxConcurrent - dispatcher.load.leases) : 0,
      ...(health.pause && { pausedUntil: health.pause.until }),
      ...(health.unusable && { unusable: true }),
    };
  }

  const pool: Pool = {
    acquire(request) {
      try {
        if (closing) throw createClosedError();
        return dispatcher.acquire(validateRequest(request));
      } catch (thrown) {
        return Promise.reject(toLlmorchError(thrown));
      }
    },
    match: (request) => findMatchingPools(pools, validateRequest(request)).map(({ provider }) => provider),
    async warm(request, agents = config.minWarm || 1) {
      if (closing) throw createClosedError();
      const matchingPools = findMatchingPools(pools, validateRequest(request));
      const warmUps = matchingPools.map((providerPool) => prestartAgents(providerPool, request.settings, agents));
      const outcomes = await raceWithAbort(Promise.allSettled(warmUps), request.signal);
      if (dispatcher.closed) throw createClosedError();
      if (outcomes.every(({ status }) => status === 'rejected')) await warmUps[0];
    },
    register(provider, agent, settings) {
      if (closing) throw createClosedError();
      const target = getPoolByName(pools, provider);
      if (pools.some(({ slots }) => slots.some((slot) => slot.agent === agent)))
        throw createInputError(message('pool.registered'));
      const [key, slot] = [target.provider.agentKey(settings), target.findOrCreateEmptySlot()];
      const limit = target.provider.maxConcurrent;
      if (!slot) throw createInputError(message('pool.noSlot', { provider, limit }));
      slot.attachAgent({ key, settings }, agent, 0);
      dispatcher.dispatch();
    },
    probes: () => (dispatcher.closed ? [] : pools.flatMap(createProbes)),
    snapshot: () => ({ providers: pools.map(toSnapshot), waiting: dispatcher.queue.size }),
    drain: () => dispatcher.waitUntilDrained(),
    async close(closeOptions) {
      const timeoutMs = parseCloseTimeout(closeOptions);
      closing = true;
      if (timeoutMs > 0) await waitWithTimeout(timeoutMs, pool.drain(), config.clock);
      stopped ??= stopAllAgents();
      await stopped;
    },
    [Symbol.asyncDispose]: () => pool.close(),
  };
  return pool;
}

function createClosedError(): LlmorchError {
  return new LlmorchError('closed', message('pool.closed'));
}
