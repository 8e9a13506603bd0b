import type { Pool, PoolOptions } from '@llmorch/pool';
import type { RunOptions } from '@llmorch/protocol';
import { createMutantFactory, overrideMembers, wrapTurns } from './mutant.ts';

const createPoolExportMutant = createMutantFactory<typeof import('@llmorch/pool')>('pool');
const createBreakerMutant = createMutantFactory<typeof import('@llmorch/breaker')>('breaker');
const createOrchestratorMutant = createMutantFactory<typeof import('@llmorch/orchestrator')>('orchestrator');
const createBaseMutant = createMutantFactory<typeof import('@llmorch/adapter-base')>('adapter-base');

const createPoolOptionsMutant = (name: string, caughtBy: string, overrides: Partial<PoolOptions>) =>
  createPoolExportMutant(name, caughtBy, 'createPool', (create) => (options) => create({ ...options, ...overrides }));

const createPoolMutant = (name: string, caughtBy: string, getOverrides: (pool: Pool) => Partial<Pool>) =>
  createPoolExportMutant(name, caughtBy, 'createPool', (create) => (options) => {
    const original = create(options);
    return overrideMembers(original, getOverrides(original));
  });

const createRequestMutant = (name: string, caughtBy: string, overrides: Partial<Parameters<Pool['acquire']>[0]>) =>
  createPoolMutant(name, caughtBy, (pool) => ({ acquire: (request) => pool.acquire({ ...request, ...overrides }) }));

const createRunOptionsMutant = (name: string, caughtBy: string, overrides: RunOptions<never>) =>
  createOrchestratorMutant(name, caughtBy, 'createOrchestrator', (create) => (options) => {
    const original = create(options);
    return overrideMembers(original, {
      run: (prompt, runOptions) => original.run(prompt, { ...runOptions, ...overrides } as typeof runOptions),
    });
  });

export const routing = [
  createPoolOptionsMutant('the-pool-never-blocks', 'pool/blocks-until-release', { maxConcurrent: undefined }),
  createPoolMutant('queue-is-not-fifo', 'pool/first-come-first-served', (pool) => ({
    acquire: (request) => pool.acquire({ ...request, retry: request.providers?.[0] === 'b' }),
  })),
  createPoolMutant('aborted-waiters-stay-queued', 'pool/a-waiter-blocks-no-other-provider', (pool) => ({
    acquire: ({ signal, ...request }) =>
      new Promise((resolve, reject) => {
        pool.acquire(request).then(resolve, reject);
        signal?.addEventListener('abort', () => pool.acquire({ ...request, signal }).catch(reject));
      }),
  })),
  createPoolOptionsMutant('the-first-is-always-chosen', 'pool/selects-providers-round-robin', {
    selector: ([first]) => first,
  }),
  createPoolOptionsMutant('agents-are-not-reused', 'pool/reuses-a-warm-agent', { recycle: { afterTasks: 1 } }),
  createPoolOptionsMutant('queue-is-unbounded', 'pool/bounds-its-queue', { maxQueued: undefined }),
  createRequestMutant('needs-are-ignored', 'pool/rejects-an-unmatched-request', { needs: undefined }),

  createBreakerMutant(
    'half-open-admits-all',
    'breaker/opens-probes-once-and-closes',
    'createBreaker',
    (create) => (options) => {
      const original = create(options);
      return overrideMembers(original, {
        admit: () => original.admit() ?? (original.state === 'half-open' ? create().admit() : undefined),
      });
    },
  ),
  createPoolOptionsMutant('nothing-is-paused', 'breaker/skips-a-repeatedly-failing-provider', {
    createBreaker: undefined,
  }),
  createBreakerMutant(
    'reset-times-are-ignored',
    'breaker/pauses-until-the-quota-resets',
    'createBreaker',
    (create) => (options) => {
      const original = create(options);
      return overrideMembers(original, { trip: () => original.trip() });
    },
  ),

  createPoolMutant('failover-is-disabled', 'failover/moves-to-a-healthy-provider', (pool) => ({
    match: (request) => pool.match(request).slice(0, 1),
  })),
  createBaseMutant(
    'refusals-are-retried',
    'failover/does-not-retry-a-refusal',
    'createProvider',
    wrapTurns((request, turn) => turn(request).catch((error) => Promise.reject(error.with({ fault: 'unknown' })))),
  ),
  createBaseMutant(
    'crashes-return-replies',
    'recovery/replaces-a-crashed-agent',
    'createProvider',
    wrapTurns((request, turn) => turn(request).catch(() => ({ text: 'Done', usage: {}, denied: [] }))),
  ),
  createRequestMutant('crashed-tasks-are-not-isolated', 'recovery/a-crash-fails-only-the-crashing-task', {
    exclusive: false,
  }),
  createRequestMutant('every-attempt-counts', 'recovery/one-task-counts-once', { failedOn: [] }),
  createRunOptionsMutant('patient-is-ignored', 'recovery/patient-retries-transient-errors', { patient: false }),
  createRunOptionsMutant('total-is-ignored', 'recovery/total-timeout-ends-a-pause', { timeouts: {} }),
  createPoolMutant('an-idle-lease-holds-the-probe', 'recovery/an-idle-lease-releases-the-probe', (pool) => ({
    acquire: async (request) => overrideMembers(await pool.acquire(request), { suspend() {} }),
  })),
];
