import type { PoolEvent } from '@llmorch/protocol';
import type { PoolConfig } from './options.ts';

/** The state and callbacks that the components of one pool share. */
export interface PoolContext {
  readonly config: PoolConfig;
  readonly load: LoadCounters;
  readonly closed: boolean;
  /** Returns a monotonically increasing number. */
  nextSequenceNumber(): number;
  /** Grants a lease to every waiter for which there is capacity. */
  dispatch(): void;
  /** Called after a breaker changes state. Requeues, rejects or notifies the waiters of paused providers. */
  reevaluateWaiters(): void;
  emit(event: PoolEvent): void;
}

/** The counts that `maxConcurrent` limits. There is one instance per provider, and one for the whole pool. */
export class LoadCounters {
  /** Leases that are held or reserved. */
  leases = 0;
  /** Conversations that are open or closing. */
  conversations = 0;
}
