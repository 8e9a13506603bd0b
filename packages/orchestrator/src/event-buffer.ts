import type { EventStamp, TaskEvent } from '@llmorch/protocol';

/** The estimated memory cost of an object, excluding its strings. */
const OBJECT_OVERHEAD_BYTES = 64;

/** Buffers events for a slow consumer. Above `limit`, it merges text events and then drops the oldest events. */
export class EventBuffer {
  readonly #limit: number;
  readonly #formatDropMessage: (count: number) => string;
  #entries: ({ event: TaskEvent; size: number } | undefined)[] = [];
  #head = 0;
  #size = 0;
  #droppedCount = 0;
  /** Runs of delivered and dropped text, so that a `discard` event covers only text that was delivered. */
  readonly #textRuns: { length: number; delivered: boolean }[] = [];
  #pendingDiscardLength = 0;
  /** The stamp of the last dequeued event, reused for the events that the buffer generates. */
  #lastStamp: EventStamp = { task: 0, attempt: 0, time: 0 };

  constructor(limit: number, formatDropMessage: (count: number) => string) {
    this.#limit = limit;
    this.#formatDropMessage = formatDropMessage;
  }

  push(event: TaskEvent): void {
    const size = estimateSize(event);
    this.#entries.push({ event, size });
    this.#size += size;
    if (this.#size <= this.#limit) return;
    this.#compact();
    // Shrinking to 75% of the limit keeps the amortized cost of compaction constant per event.
    for (; this.#size > this.#limit * 0.75; this.#droppedCount++) this.#dequeue(false);
  }

  shift(): TaskEvent | undefined {
    for (;;) {
      const [count, length] = [this.#droppedCount, this.#pendingDiscardLength];
      this.#droppedCount = 0;
      if (count > 0) return { type: 'diagnostic', text: this.#formatDropMessage(count), ...this.#lastStamp };
      this.#pendingDiscardLength = 0;
      if (length > 0) return { type: 'discard', length, ...this.#lastStamp };
      const event = this.#dequeue(true);
      if (event?.type !== 'discard') return event;
    }
  }

  #dequeue(delivered: boolean): TaskEvent | undefined {
    const entry = this.#entries[this.#head];
    if (!entry) return undefined;
    this.#entries[this.#head++] = undefined;
    if (this.#head * 2 >= this.#entries.length) {
      this.#entries = this.#entries.slice(this.#head);
      this.#head = 0;
    }
    this.#size -= entry.size;
    const { event } = entry;
    this.#lastStamp = { task: event.task, attempt: event.attempt, time: event.time };
    const lastRun = this.#textRuns.at(-1);
    if (event.type === 'discard') this.#discardText(event.length);
    else if (event.type === 'text' && lastRun?.delivered === delivered) lastRun.length += event.text.length;
    else if (event.type === 'text') this.#textRuns.push({ length: event.text.length, delivered });
    return event;
  }

  #discardText(length: number): void {
    let remainingLength = length;
    for (let run = this.#textRuns.at(-1); run && remainingLength > 0; run = this.#textRuns.at(-1)) {
      const removedLength = Math.min(remainingLength, run.length);
      remainingLength -= removedLength;
      run.length -= removedLength;
      if (run.delivered) this.#pendingDiscardLength += removedLength;
      if (run.length === 0) this.#textRuns.pop();
    }
  }

  /** Merges adjacent text events, and removes the `raw` vendor messages, which use most of the memory. */
  #compact(): void {
    const groups: TaskEvent[][] = [];
    for (const { event } of this.#entries.filter((entry) => entry !== undefined)) {
      const group = groups.at(-1);
      if (isText(event) && group?.[0]?.type === event.type) group.push(event);
      else groups.push([event]);
    }
    this.#entries = groups.map((group) => {
      const { raw: _raw, ...first } = group[0] as TaskEvent & { raw?: unknown };
      const event = isText(first) ? { ...first, text: group.filter(isText).map(getText).join('') } : first;
      return { event, size: estimateSize(event) };
    });
    this.#head = 0;
    this.#size = this.#entries.reduce((sum, entry) => sum + (entry?.size ?? 0), 0);
  }
}

const isText = (event: TaskEvent) => event.type === 'text' || event.type === 'thought';
const getText = ({ text }: { text: string }) => text;

/** Estimates the bytes that `event` retains. Iterative, because tool output may be deeply nested. */
function estimateSize(event: TaskEvent): number {
  let size = 0;
  const visited = new Set<unknown>([event]);
  for (const part of visited) {
    size += OBJECT_OVERHEAD_BYTES;
    for (const value of Object.values(part as object)) {
      if (typeof value === 'object' && value !== null) visited.add(value);
      else size += typeof value === 'string' ? value.length : 8;
    }
  }
  return size;
}
