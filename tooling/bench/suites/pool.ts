import { setTimeout as sleep } from 'node:timers/promises';
import { createBreaker } from '@llmorch/breaker';
import { createPool, type Pool, type PoolLimits } from '@llmorch/pool';
import { createSettings } from '@llmorch/testkit';
import { createMemoryProvider } from '../../../packages/pool/test/memory-provider.ts';
import { measureDuration, sampleInterleaved } from '../measure.ts';
import { loadPeer } from '../peers.ts';
import { formatNumber, formatRatio, formatSummary, type Table } from '../table.ts';

interface PeerPool {
  acquire(): Promise<object>;
  release(resource: object): unknown;
  close?(): unknown;
}

type PeerModule = { createPool(factory: object, options: object): PeerPool };

const POOL_SIZE = 8;
const LEASE_COUNT = 300_000;
const request = { settings: createSettings('/') };

async function createWarmPool(limits: PoolLimits = {}) {
  const pool = createPool({
    providers: [createMemoryProvider('memory', { maxConcurrent: POOL_SIZE })],
    createBreaker,
    ...limits,
  });
  await pool.warm(request, POOL_SIZE);
  return pool;
}

export async function benchmarkLeases(): Promise<Table> {
  const factory = { create: async () => ({}), destroy: async () => {} };
  const createPeerPool = async (path: string, options: object) =>
    (await loadPeer<PeerModule>(path)).createPool(factory, { max: POOL_SIZE, ...options });
  const generic = await createPeerPool('generic-pool/index.js', {});
  const lightning = await createPeerPool('lightning-pool/index.js', { maxQueue: LEASE_COUNT, validation: false });
  await using defaultPool = await createWarmPool();
  await using nonRecyclingPool = await createWarmPool({ recycle: { afterTasks: Number.MAX_SAFE_INTEGER } });

  // Each pool library has a separate loop, so that every call site stays monomorphic.
  const loops = {
    async llmorch(pool: Pool, count: number) {
      for (let index = 0; index < count; index++) (await pool.acquire(request)).release();
    },
    async generic(count: number) {
      for (let index = 0; index < count; index++) generic.release(await generic.acquire());
    },
    async lightning(count: number) {
      for (let index = 0; index < count; index++) lightning.release(await lightning.acquire());
    },
  };

  const rows = [['Callers', 'llmorch', 'generic-pool', 'Ratio', 'lightning-pool', 'Ratio']];
  for (const [name, callerCount, pool] of [
    ['1', 1, defaultPool],
    ['1,000', 1000, defaultPool],
    ['1,000, no recycling', 1000, nonRecyclingPool],
  ] as const) {
    const createSampler = (runLoop: (count: number) => Promise<void>) => async () =>
      LEASE_COUNT /
      1000 /
      (await measureDuration(() =>
        Promise.all(Array.from({ length: callerCount }, () => runLoop(LEASE_COUNT / callerCount))),
      ));
    const samplers = {
      llmorch: createSampler((count) => loops.llmorch(pool, count)),
      generic: createSampler(loops.generic),
      lightning: createSampler(loops.lightning),
    };
    const { llmorch, ...peers } = await sampleInterleaved(samplers, { rounds: 7 });
    const cells = Object.values(peers).flatMap((peer) => [
      formatSummary(peer),
      formatRatio(llmorch.median, peer.median),
    ]);
    rows.push([name, formatSummary(llmorch), ...cells]);
  }
  await lightning.close?.();
  return rows;
}

export async function benchmarkIdleCpu(): Promise<Table> {
  async function measureIdleCpu(): Promise<string> {
    // Waits for garbage collection of earlier allocations to finish.
    await sleep(10_000);
    const initialUsage = process.cpuUsage();
    await sleep(10_000);
    const { user, system } = process.cpuUsage(initialUsage);
    return formatNumber((user + system) / 1000);
  }
  const rows = [
    ['State', 'CPU time in 10 s, ms'],
    ['No pool', await measureIdleCpu()],
  ];
  await using pool = await createWarmPool();
  rows.push(['An idle pool', await measureIdleCpu()]);
  void Promise.allSettled(Array.from({ length: POOL_SIZE + 10_000 }, () => pool.acquire(request)));
  rows.push(['10,000 waiters', await measureIdleCpu()]);
  return rows;
}
