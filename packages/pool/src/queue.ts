import type { LlmorchError } from '@llmorch/protocol';
import type { AgentLease, LeaseRequest } from './contract.ts';
import { hasCapacityFor } from './matching.ts';
import type { ProviderPool } from './provider-pool.ts';

/** A pending request. It waits in the queue for a provider, and then for a slot of that provider. */
export interface Waiter {
  readonly request: LeaseRequest;
  readonly pools: readonly ProviderPool[];
  readonly resolve: (lease: AgentLease) => void;
  readonly reject: (error: LlmorchError) => void;
  /** The linked list that contains this waiter, or `undefined` if it is not queued. */
  list: WaiterList | undefined;
  sequenceNumber: number;
  previous: Waiter | undefined;
  next: Waiter | undefined;
}

/** A linked list of waiters that match the same providers, oldest first. If the first is blocked, all are. */
export interface WaiterList {
  readonly id: string;
  readonly pools: readonly ProviderPool[];
  readonly isPriority: boolean;
  first: Waiter | undefined;
  last: Waiter | undefined;
}

const PRIORITY_OFFSET = 2 ** 50;

/** A FIFO queue of waiters. The cost of each operation is independent of the number of waiters. */
export class WaiterQueue {
  size = 0;
  readonly lists = new Map<string, WaiterList>();
  #cachedList: WaiterList | undefined;
  #enqueueCount = 0;

  add(waiter: Waiter, isPriority: boolean): void {
    const list = this.#getOrCreateList(waiter, isPriority);
    waiter.list = list;
    waiter.sequenceNumber = this.#enqueueCount++ - (isPriority ? PRIORITY_OFFSET : 0);
    waiter.previous = list.last;
    if (list.last) list.last.next = waiter;
    else list.first = waiter;
    list.last = waiter;
    this.size++;
  }

  delete(waiter: Waiter): void {
    const { list, previous, next } = waiter;
    if (!list) return;
    if (previous) previous.next = next;
    else list.first = next;
    if (next) next.previous = previous;
    else list.last = previous;
    waiter.list = waiter.previous = waiter.next = undefined;
    this.size--;
    if (list.first) return;
    this.lists.delete(list.id);
    this.#cachedList = undefined;
  }

  /** Returns the oldest waiter for which a matching provider has capacity. */
  findNextEligible(): Waiter | undefined {
    let oldest: Waiter | undefined;
    for (const { first, pools } of this.lists.values()) {
      if (first && (!oldest || first.sequenceNumber < oldest.sequenceNumber) && hasCapacityFor(pools, first.request))
        oldest = first;
    }
    return oldest;
  }

  #getOrCreateList({ pools, request }: Waiter, isPriority: boolean): WaiterList {
    const cachedList = this.#cachedList;
    if (
      cachedList?.pools === pools &&
      cachedList.isPriority === isPriority &&
      cachedList.first?.request.inOrder === request.inOrder
    )
      return cachedList;
    const id = `${isPriority} ${request.inOrder} ${pools.map(({ index }) => index)}`;
    this.#cachedList = this.lists.getOrInsert(id, { id, pools, isPriority, first: undefined, last: undefined });
    return this.#cachedList;
  }
}

export function listWaiters(list: WaiterList): Waiter[] {
  const waiters: Waiter[] = [];
  for (let waiter = list.first; waiter; waiter = waiter.next) waiters.push(waiter);
  return waiters;
}
