import { EventEmitter, once } from 'node:events';
import type { WorkEvent } from './contract.ts';

const MAX_BUFFERED_CHARACTERS = 2 * 1024 * 1024;

/** A serialized event. `number` starts at 1, and a `gap` event has the number of the last event that it replaces. */
export interface NumberedEvent {
  readonly number: number;
  readonly json: string;
}

/** A bounded buffer of one task's latest events, for any number of readers. A slow reader does not delay eviction. */
export class EventLog {
  /** `count` is the number of events added, and `size` the total JSON length of those still buffered. */
  count = 0;
  size = 0;
  readonly #buffer = new Map<number, string>();
  readonly #emitter = new EventEmitter().setMaxListeners(0);
  #ended = false;

  add(event: WorkEvent): void {
    const json = JSON.stringify({ ...event, raw: undefined });
    this.#buffer.set(++this.count, json);
    this.size += json.length;
    while (this.size > MAX_BUFFERED_CHARACTERS && this.#buffer.size > 1) {
      const oldestNumber = this.count - this.#buffer.size + 1;
      this.size -= this.#buffer.get(oldestNumber)?.length ?? 0;
      this.#buffer.delete(oldestNumber);
    }
    this.#emitter.emit('change');
  }

  end(): void {
    this.#ended = true;
    this.#emitter.emit('change');
  }

  /** Yields the events after `lastEventId`, until `end` is called. Throws if `signal` aborts. */
  async *read(lastEventId: number, signal: AbortSignal): AsyncGenerator<NumberedEvent> {
    for (let number = lastEventId; number < this.count || !this.#ended;) {
      signal.throwIfAborted();
      const evictedCount = this.count - this.#buffer.size - number;
      if (number >= this.count) await once(this.#emitter, 'change', { signal });
      else if (evictedCount > 0) {
        number += evictedCount;
        yield createGapEvent(number, evictedCount);
      } else yield { number: ++number, json: this.#buffer.get(number) as string };
    }
  }
}

export function createGapEvent(number: number, count?: number): NumberedEvent {
  return { number, json: JSON.stringify({ type: 'gap', count }) };
}
