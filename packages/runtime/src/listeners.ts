/** Calls `listener` and ignores its exceptions and rejections, so that a listener cannot fail a task. */
export function notifyListener<Event>(listener: ((event: Event) => unknown) | undefined, event: Event): void {
  try {
    const result = listener?.(event);
    if (result instanceof Promise) result.catch(() => {});
  } catch {}
}

/** Shares one listener per signal: an `AbortSignal` warns at 11 listeners, and adds each in linear time. */
export class AbortListenerRegistry<Item> {
  readonly #registrations = new Map<AbortSignal, { items: Set<Item>; listener: () => void }>();
  readonly #onAbort: (item: Item, signal: AbortSignal) => void;

  constructor(onAbort: (item: Item, signal: AbortSignal) => void) {
    this.#onAbort = onAbort;
  }

  /** The signal must not have aborted yet. */
  add(signal: AbortSignal, item: Item): void {
    const registration = this.#registrations.get(signal);
    if (registration) return void registration.items.add(item);
    const items = new Set([item]);
    const onAbort = () => {
      this.#registrations.delete(signal);
      for (const registeredItem of items) this.#onAbort(registeredItem, signal);
    };
    this.#registrations.set(signal, { items, listener: onAbort });
    signal.addEventListener('abort', onAbort, { once: true });
  }

  delete(signal: AbortSignal, item: Item): void {
    const registration = this.#registrations.get(signal);
    if (!registration?.items.delete(item) || registration.items.size > 0) return;
    this.#registrations.delete(signal);
    signal.removeEventListener('abort', registration.listener);
  }
}
