import type { ConversationSettings, Probe } from '@llmorch/protocol';
import type { PoolConfig } from './options.ts';
import type { ProviderPool } from './provider-pool.ts';

const MAX_INTERVAL_MS = 15_000;

/** Retires idle and oversized agents. Measures idle time in rounds, so that acquiring a lease never reads the clock. */
export function startMaintenance(pools: readonly ProviderPool[], config: PoolConfig): () => void {
  const { idleTimeout, minWarm, clock } = config;
  const interval = Math.min(idleTimeout / 4, MAX_INTERVAL_MS);
  let cancelTimer = clock.after(interval, runRound);

  function runRound(): void {
    cancelTimer = clock.after(interval, runRound);
    for (const pool of pools) {
      const occupiedSlots = pool.slots.filter(({ active, phase, spec }) => active || (phase === 'empty' && spec));
      let excessCount = occupiedSlots.length - minWarm;
      for (const slot of occupiedSlots.sort((a, b) => a.lastUse - b.lastUse)) {
        void slot.checkMemory();
        if (slot.phase === 'starting' || !slot.idle || pool.getReservationCount(slot) > 0) continue;
        if (slot.idleRounds++ * interval >= idleTimeout && excessCount-- > 0) slot.expire();
      }
    }
  }

  return () => cancelTimer();
}

export function createProbes({ slots, health, starter }: ProviderPool): Probe[] {
  return slots.flatMap((slot) => {
    const { phase, spec, breaker } = slot;
    if (phase === 'serving' && slot.idle) return { breaker, check: (signal: AbortSignal) => slot.ping(signal) };
    if (phase !== 'empty' || !spec || health.isDown) return [];
    const restartAgent = async () => {
      if (slot.phase !== 'empty') return;
      starter.start(slot, spec);
      const error = await slot.settled;
      if (error) throw error;
    };
    return { breaker, check: restartAgent };
  });
}

/** Starts agents for `settings` until there are `count` or no slot is empty. Rejects if all of them fail to start. */
export async function prestartAgents(pool: ProviderPool, settings: ConversationSettings, count: number): Promise<void> {
  if (pool.health.pause) throw pool.health.pause.error;
  const key = pool.provider.agentKey(settings);
  // If `agentKey` returns a different value on each call, no task can match a prestarted agent.
  if (key !== pool.provider.agentKey(settings)) return;
  const getMatchingSlots = () => pool.slots.filter((slot) => slot.active && slot.spec?.key === key);
  while (getMatchingSlots().length < count) {
    const slot = pool.findOrCreateEmptySlot();
    if (!slot) break;
    pool.starter.start(slot, { key, settings });
  }
  const error = (await Promise.all(getMatchingSlots().map(({ settled }) => settled))).find(Boolean);
  if (error && getMatchingSlots().length === 0) throw error;
}
