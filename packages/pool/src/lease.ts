import { type Agent, type BreakerPass, type LlmorchError, type Provider, traitsOf } from '@llmorch/protocol';
import type { AgentLease, LeaseRequest } from './contract.ts';
import type { ProviderPool } from './provider-pool.ts';
import type { RunningAgent, Slot } from './slot.ts';

type LeaseState = { phase: 'reserved' } | { phase: 'held' | 'released'; slot: Slot; running: RunningAgent };

/** Provider capacity reserved for one request. It becomes a held lease once a slot is free. */
export class PoolLease implements AgentLease {
  readonly pool: ProviderPool;
  /** The key that the slot's agent must have. */
  readonly key: string;
  readonly #sharedKey: string;
  readonly #repeated: boolean;
  readonly #initialStartCount: number;
  #pass: BreakerPass | undefined;
  #state: LeaseState = { phase: 'reserved' };

  constructor(pool: ProviderPool, { settings, exclusive, failedOn }: LeaseRequest) {
    const { provider } = pool;
    this.pool = pool;
    this.#sharedKey = provider.agentKey(settings);
    this.key =
      exclusive && provider.conversationsPerAgent > 1
        ? `${this.#sharedKey} exclusive ${pool.context.nextSequenceNumber()}`
        : this.#sharedKey;
    this.#repeated = failedOn?.includes(provider.name) ?? false;
    this.#initialStartCount = pool.startCount;
    this.#pass = pool.health.breaker.admit();
    this.#adjustLeaseCount(1);
  }

  get provider(): Provider {
    return this.pool.provider;
  }

  get agent(): Agent {
    return this.#runningAgent.agent;
  }

  get agentId(): string {
    return this.#runningAgent.id;
  }

  get fresh(): boolean {
    return this.#runningAgent.serialNumber > this.#initialStartCount;
  }

  get isProbe(): boolean {
    return this.pool.health.breaker.state === 'half-open';
  }

  /** Acquires a free slot for `key`. Returns `false` if there is none. */
  tryAcquireSlot(): boolean {
    const slot = this.pool.findFreeSlot(this.key);
    if (!slot) return false;
    this.pool.load.conversations++;
    this.pool.context.load.conversations++;
    this.#state = { phase: 'held', slot, running: slot.acquire() };
    return true;
  }

  /** Returns the reserved capacity to the provider and abandons the breaker pass. */
  cancel(): void {
    this.#adjustLeaseCount(-1);
    this.#pass?.abandon();
  }

  /** Records that the agent for this lease failed to start. */
  reportStartFailure(error: LlmorchError): void {
    const { fault } = traitsOf(error);
    if (fault === 'agent' || fault === 'provider') this.pool.health.recordFailure(error, this.#pass, this.#repeated);
  }

  report(error?: LlmorchError): void {
    const { health, context } = this.pool;
    if (this.#state.phase !== 'held' || context.closed) return;
    const fault = error && traitsOf(error).fault;
    if (!error) {
      this.#state.slot.recordSuccess();
      health.recordSuccess(this.#pass);
    } else if (fault === 'provider') health.recordFailure(error, this.#pass, this.#repeated);
    else if (fault === 'agent' && !this.#repeated) this.#state.slot.recordFailure(error);
    // A probe's pass is single-use, so later turns need a pass from the closed breaker.
    if (health.breaker.state === 'closed') this.#pass = health.breaker.admit();
  }

  suspend(): void {
    this.#pass?.abandon();
    this.#pass = undefined;
    this.pool.context.dispatch();
  }

  resume(): void {
    if (this.#state.phase === 'held') this.#pass ??= this.pool.health.breaker.admit();
  }

  release(closed?: Promise<unknown>): void {
    if (this.#state.phase !== 'held') return;
    const { slot } = this.#state;
    this.#state.phase = 'released';
    this.cancel();
    slot.release(this.#sharedKey);
    if (!closed) return this.#onConversationClosed(slot);
    closed.catch(() => slot.retire('spent')).then(() => this.#onConversationClosed(slot));
    this.pool.context.dispatch();
  }

  /** The cast is safe because callers never receive a lease in the `reserved` phase. */
  get #runningAgent(): RunningAgent {
    return (this.#state as { running: RunningAgent }).running;
  }

  #adjustLeaseCount(delta: number): void {
    this.pool.load.leases += delta;
    this.pool.context.load.leases += delta;
  }

  #onConversationClosed(slot: Slot): void {
    this.pool.load.conversations--;
    this.pool.context.load.conversations--;
    slot.onConversationClosed();
    this.pool.context.dispatch();
  }
}
