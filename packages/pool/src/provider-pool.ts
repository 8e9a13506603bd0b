import type { Provider, RetireReason } from '@llmorch/protocol';
import { AgentStarter, type StartRequest } from './agent-starter.ts';
import { LoadCounters, type PoolContext } from './context.ts';
import { ProviderHealth } from './health.ts';
import { type AgentSpec, canPrestart, Slot, type SlotOwner } from './slot.ts';

/** Allows a finished script to exit before an unneeded replacement agent is started. */
const REPLACEMENT_DELAY_MS = 10;

/** The agents of one provider. There are up to `maxConcurrent` slots, so each lease can have a different key. */
export class ProviderPool implements SlotOwner {
  readonly provider: Provider;
  readonly index: number;
  readonly context: PoolContext;
  readonly recycle: SlotOwner['recycle'];
  readonly health: ProviderHealth;
  readonly starter: AgentStarter;
  readonly load = new LoadCounters();
  readonly slots: Slot[] = [];
  /** The total number of agents started. */
  startCount = 0;
  /** The key and number of waiters that have reserved each slot. Recomputed on every dispatch pass. */
  readonly #reserved = new Map<Slot, { key: string; count: number }>();
  #lastRecycledKey: string | undefined;
  #replacementSpec: AgentSpec | undefined;

  constructor(provider: Provider, index: number, context: PoolContext) {
    this.provider = provider;
    this.index = index;
    this.context = context;
    this.health = new ProviderHealth(provider, context);
    this.starter = new AgentStarter(provider, this.health, context);
    const { afterTasks, aboveBytes } = context.config.recycle;
    this.recycle = {
      afterTasks: Math.min(afterTasks, provider.recycle?.afterTasks ?? Infinity),
      aboveBytes: Math.min(aboveBytes, provider.recycle?.aboveBytes ?? Infinity),
    };
  }

  get hasCapacity(): boolean {
    return this.load.leases < this.health.capacity && this.health.breaker.ready;
  }

  /** Returns the first slot that is free for `key`. Always using the first lets the others reach `idleTimeout`. */
  findFreeSlot(key: string): Slot | undefined {
    const { load, config } = this.context;
    if (this.load.conversations >= this.provider.maxConcurrent || load.conversations >= config.maxConcurrent)
      return undefined;
    for (const slot of this.slots) if (slot.isFreeFor(key)) return slot;
    return undefined;
  }

  findOrCreateEmptySlot(): Slot | undefined {
    const emptySlot = this.slots.find(({ phase, breaker }) => phase === 'empty' && breaker.ready);
    if (emptySlot || this.slots.length >= this.provider.maxConcurrent) return emptySlot;
    const slot = new Slot(this);
    this.slots.push(slot);
    return slot;
  }

  getReservationCount(slot: Slot): number {
    return this.#reserved.get(slot)?.count ?? 0;
  }

  clearReservations(): void {
    this.#reserved.clear();
  }

  /** Reserves a slot for `spec`: a matching agent if possible, then an empty slot, then a reclaimed one. */
  reserve(spec: AgentSpec, onFailure: StartRequest['onFailure']): void {
    const { key } = spec;
    const slot = this.#findReservableSlot(key) ?? this.findOrCreateEmptySlot() ?? this.#reclaimSlot(key);
    if (!slot) return;
    this.#reserved.set(slot, { key, count: this.getReservationCount(slot) + 1 });
    if (slot.phase === 'empty')
      this.starter.start(slot, spec, { isStillNeeded: () => this.#reserved.has(slot), onFailure });
  }

  /** Schedules a replacement if the agent is being recycled and its key is used repeatedly. */
  onRetiring(spec: AgentSpec, reason: RetireReason, taskCount: number): void {
    if (!canPrestart(spec) || !(reason === 'spent' || reason === 'task-count' || reason === 'memory')) return;
    if (taskCount > 1 || (taskCount === 1 && this.#lastRecycledKey === spec.key)) this.#replacementSpec = spec;
    this.#lastRecycledKey = spec.key;
    this.scheduleReplacement();
  }

  scheduleReplacement(): void {
    if (!this.#replacementSpec || this.context.closed) return;
    this.context.config.clock.after(REPLACEMENT_DELAY_MS, () => {
      if (!this.#replacementSpec || this.context.closed || this.health.pause) return;
      const needed = !this.#findReservableSlot(this.#replacementSpec.key);
      const slot = needed ? this.findOrCreateEmptySlot() : undefined;
      if (slot) this.starter.start(slot, this.#replacementSpec);
      if (slot || !needed) this.#replacementSpec = undefined;
    });
  }

  /** Returns a slot for `key` with unreserved capacity. Its agent may still be starting, or closing a conversation. */
  #findReservableSlot(key: string): Slot | undefined {
    return this.slots.find(
      (slot) =>
        slot.active && slot.spec?.key === key && slot.leaseCount + this.getReservationCount(slot) < slot.capacity,
    );
  }

  #reclaimSlot(key: string): Slot | undefined {
    const usable = this.slots.filter((slot) => slot.capacity > 0);
    const retiringSlots = usable.filter(({ phase }) => phase === 'retiring' || phase === 'stopping');
    const sharedSlot = retiringSlots.find(
      (slot) => this.#reserved.get(slot)?.key === key && this.getReservationCount(slot) < slot.capacity,
    );
    if (sharedSlot) return sharedSlot;
    const unreserved = usable.filter((slot) => !this.#reserved.has(slot));
    const [evictionCandidate] = unreserved
      .filter((slot) => retiringSlots.includes(slot) || (slot.phase === 'serving' && slot.spec?.key !== key))
      .sort((a, b) => a.leaseCount - b.leaseCount || Number(a.active) - Number(b.active) || a.lastUse - b.lastUse);
    // A starting agent will become idle sooner than a busy one.
    if (evictionCandidate?.leaseCount && unreserved.some(({ phase }) => phase === 'starting')) return undefined;
    evictionCandidate?.retire('replaced');
    return evictionCandidate;
  }
}
