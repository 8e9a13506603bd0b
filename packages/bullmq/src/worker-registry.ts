import type { ProviderInfo, Runner } from '@llmorch/protocol';
import type { Redis } from 'ioredis';

const REGISTRY_KEY = 'llmorch:workers';
const STATUS_TTL_MS = 10_000;

/** The status that a live worker publishes to Redis. */
export interface WorkerStatus {
  name: string;
  providers: (ProviderInfo & { pausedUntil?: string })[];
}

export async function registerWorker(redis: Redis, id: string, name: string, runner: Runner): Promise<void> {
  const pausedUntilByProvider = new Map(
    runner.snapshot().providers.map(({ name, pausedUntil }) => [name, pausedUntil?.toISOString()]),
  );
  // Copy only these fields: a provider object also contains its settings.
  const providers = runner.providers.map(({ name, adapter, capabilities, metadata, maxConcurrent }) => {
    return { name, adapter, capabilities, metadata, maxConcurrent, pausedUntil: pausedUntilByProvider.get(name) };
  });
  const statusJson = JSON.stringify({ name, providers } satisfies WorkerStatus);
  await redis.multi().set(`${REGISTRY_KEY}:${id}`, statusJson, 'PX', STATUS_TTL_MS).sadd(REGISTRY_KEY, id).exec();
}

export const unregisterWorker = (redis: Redis, id: string) => redis.srem(REGISTRY_KEY, id);

export async function listLiveWorkers(redis: Redis): Promise<WorkerStatus[]> {
  const statuses = (await redis.smembers(REGISTRY_KEY)).sort().map(async (id): Promise<WorkerStatus[]> => {
    const status = await redis.get(`${REGISTRY_KEY}:${id}`);
    if (!status) await unregisterWorker(redis, id);
    return status ? [JSON.parse(status)] : [];
  });
  return (await Promise.all(statuses)).flat();
}
