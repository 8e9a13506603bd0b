import { createAbortError, LlmorchError, type PoolEvent, toLlmorchError } from '@llmorch/protocol';
import { AbortListenerRegistry, notifyListener } from '@llmorch/runtime';
import { LoadCounters, type PoolContext } from './context.ts';
import type { AgentLease, LeaseRequest, ProviderPause } from './contract.ts';
import { PoolLease } from './lease.ts';
import { findMatchingPools, selectPool } from './matching.ts';
import { message } from './messages.ts';
import type { PoolConfig } from './options.ts';
import { ProviderPool } from './provider-pool.ts';
import { listWaiters, type Waiter, type WaiterList, WaiterQueue } from './queue.ts';

/** Assigns providers and slots to waiting requests. Runs only on state changes, and never polls. */
export class LeaseDispatcher implements PoolContext {
  readonly config: PoolConfig;
  readonly pools: readonly ProviderPool[];
  readonly queue = new WaiterQueue();
  readonly load = new LoadCounters();
  closed = false;
  /** The waiters that have been assigned a provider and are waiting for a slot, oldest first. */
  readonly #reserved = new Map<Waiter, PoolLease>();
  readonly #abortListeners = new AbortListenerRegistry<Waiter>((waiter, signal) => {
    this.#rejectWaiter(waiter, createAbortError(signal));
    this.dispatch();
  });
  readonly #notifiedPauses = new WeakMap<WaiterList, ProviderPause | undefined>();
  #phase: 'idle' | 'running' | 'rerun' = 'idle';
  #hasReservations = false;
  #sequenceNumber = 0;
  #cancelKeepAlive: (() => void) | undefined;
  #drained: PromiseWithResolvers<void> | undefined;

  constructor(config: PoolConfig) {
    this.config = config;
    this.pools = config.providers.map((provider, index) => new ProviderPool(provider, index, this));
  }

  acquire(request: LeaseRequest): Promise<AgentLease> {
    if (request.signal?.aborted) throw createAbortError(request.signal);
    const pools = findMatchingPools(this.pools, request);
    // No queued waiter can use the currently free capacity, so using it here preserves FIFO order.
    const pool = this.load.leases < this.config.maxConcurrent && selectPool(pools, request, this.config.selector);
    const lease = pool ? new PoolLease(pool, request) : undefined;
    if (this.#reserved.size === 0 && lease?.tryAcquireSlot()) return Promise.resolve(lease);

    const pause = lease ? undefined : findEarliestPause(pools);
    if (pause && pools.every(isUnusable)) throw pause.error;
    if (!lease && !request.retry && this.queue.size >= this.config.maxQueued) {
      throw new LlmorchError('queue_full', message('pool.queueFull', { limit: this.config.maxQueued }));
    }
    return new Promise((resolve, reject) => {
      const waiter = {
        request,
        pools,
        resolve,
        reject,
        list: undefined,
        sequenceNumber: 0,
        previous: undefined,
        next: undefined,
      };
      if (request.signal) this.#abortListeners.add(request.signal, waiter);
      if (lease) this.#reserved.set(waiter, lease);
      else this.queue.add(waiter, request.retry === true && !request.deferred);
      if (pause) this.#notifyPause([waiter], pause);
      if (lease || pause || this.pools.some(isRecovering)) this.dispatch();
    });
  }

  nextSequenceNumber(): number {
    return ++this.#sequenceNumber;
  }

  dispatch(): void {
    if (this.#phase !== 'idle') {
      this.#phase = 'rerun';
      return;
    }
    do {
      this.#phase = 'running';
      if (this.queue.size > 0) this.#assignProviders();
      if (this.#hasReservations || this.#reserved.size > 0) this.#assignSlots();
    } while (this.#phase !== 'running');
    this.#phase = 'idle';

    // Idle agents and breaker timers do not keep the process alive, so hold a timer while a waiter depends on them.
    if (this.#hasReservations || (this.queue.size > 0 && this.pools.some(isRecovering))) {
      this.#cancelKeepAlive ??= this.config.clock.after(Infinity, () => {}, true);
    } else if (this.#cancelKeepAlive) {
      this.#cancelKeepAlive();
      this.#cancelKeepAlive = undefined;
    }
    if (!this.#drained || !this.#isDrained) return;
    this.#drained.resolve();
    this.#drained = undefined;
  }

  /** Resolves when the queue is empty and no lease is held, or the dispatcher is closed. */
  async waitUntilDrained(): Promise<void> {
    if (this.#isDrained) return;
    this.#drained ??= Promise.withResolvers();
    await this.#drained.promise;
  }

  reevaluateWaiters(): void {
    for (const [waiter, { pool }] of this.#reserved) {
      if (!pool.health.pause) continue;
      this.#removeWaiter(waiter);
      this.queue.add(waiter, true);
    }
    for (const list of this.queue.lists.values()) {
      const pause = findEarliestPause(list.pools);
      if (pause && list.pools.every(isUnusable))
        for (const waiter of listWaiters(list)) this.#rejectWaiter(waiter, pause.error);
      else if (pause && pause !== this.#notifiedPauses.get(list)) this.#notifyPause(listWaiters(list), pause);
    }
    this.dispatch();
  }

  /** Calls `onEvent` in a microtask, so that a listener that re-enters the pool observes a consistent state. */
  emit(event: PoolEvent): void {
    const time = this.config.clock.now();
    queueMicrotask(() => notifyListener(this.config.onEvent, { ...event, time }));
  }

  /** Marks the dispatcher as closed and rejects every waiter with `error`. */
  shutDown(error: LlmorchError): void {
    this.closed = true;
    for (const waiter of [...this.#reserved.keys(), ...this.queue.lists.values().flatMap(listWaiters)])
      this.#rejectWaiter(waiter, error);
    this.dispatch();
  }

  get #isDrained(): boolean {
    return this.closed || this.load.leases + this.queue.size === 0;
  }

  #assignProviders(): void {
    while (this.load.leases < this.config.maxConcurrent) {
      const waiter = this.queue.findNextEligible();
      if (!waiter) return;
      const { request, pools } = waiter;
      this.queue.delete(waiter);
      try {
        // Waiters that share a signal are rejected in sequence, and rejecting the first frees capacity for the others.
        if (request.signal?.aborted) throw createAbortError(request.signal);
        const lease = new PoolLease(selectPool(pools, request, this.config.selector) as ProviderPool, request);
        if (this.#reserved.size === 0 && lease.tryAcquireSlot()) this.#resolveWaiter(waiter, lease);
        else this.#reserved.set(waiter, lease);
      } catch (thrown) {
        this.#rejectWaiter(waiter, toLlmorchError(thrown));
      }
    }
  }

  #assignSlots(): void {
    for (const pool of this.pools) pool.clearReservations();
    for (const [waiter, lease] of this.#reserved) {
      if (lease.tryAcquireSlot()) {
        this.#reserved.delete(waiter);
        this.#resolveWaiter(waiter, lease);
        continue;
      }
      const { settings, attributeError } = waiter.request;
      // The failure may be specific to this waiter's settings, so only it is rejected. Others start a new agent.
      lease.pool.reserve({ key: lease.key, settings }, (failure) => {
        const error = attributeError?.(failure, lease.provider) ?? failure;
        const wasWaiting = this.#reserved.get(waiter) === lease && this.#reserved.delete(waiter);
        lease.reportStartFailure(error);
        if (wasWaiting) lease.cancel();
        if (wasWaiting) this.#rejectWaiter(waiter, error);
        return error;
      });
    }
    this.#hasReservations = this.#reserved.size > 0;
  }

  #notifyPause(waiters: Waiter[], pause: ProviderPause): void {
    if (waiters[0]?.list) this.#notifiedPauses.set(waiters[0].list, pause);
    queueMicrotask(() => {
      for (const { list, request } of waiters) if (list) notifyListener(request.onPause, pause);
    });
  }

  #resolveWaiter(waiter: Waiter, lease: AgentLease): void {
    if (waiter.request.signal) this.#abortListeners.delete(waiter.request.signal, waiter);
    waiter.resolve(lease);
  }

  #rejectWaiter(waiter: Waiter, error: LlmorchError): void {
    if (waiter.request.signal) this.#abortListeners.delete(waiter.request.signal, waiter);
    this.#removeWaiter(waiter);
    waiter.reject(error);
  }

  #removeWaiter(waiter: Waiter): void {
    this.queue.delete(waiter);
    this.#reserved.get(waiter)?.cancel();
    this.#reserved.delete(waiter);
  }
}

/** If every provider is paused, returns the pause that ends first. Pauses of usable providers take precedence. */
function findEarliestPause(pools: readonly ProviderPool[]): ProviderPause | undefined {
  if (!pools.every(isPaused)) return undefined;
  const usable = pools.filter((pool) => !isUnusable(pool));
  const pauses = (usable.length > 0 ? usable : pools).flatMap(({ health }) => health.pause ?? []);
  return pauses.reduce((earliest, next) => (next.until < earliest.until ? next : earliest));
}

const isPaused = ({ health }: ProviderPool) => health.pause !== undefined;
const isUnusable = ({ health }: ProviderPool) => health.unusable;
const isRecovering = ({ health }: ProviderPool) => health.recovering;
