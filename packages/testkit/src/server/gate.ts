/** A barrier in a script that blocks model responses until the test opens it. */
export interface Gate {
  /** Resolves when `count` responses have reached the gate. Default: 1. */
  reached(count?: number): Promise<void>;
  /** Unblocks all current and future responses. */
  open(): void;
}

/** A response calls `pass`, which resolves when the gate is open. */
export function createGate(): Gate & { pass(): Promise<void> } {
  let arrivalCount = 0;
  const waiters: { count: number; resolve(): void }[] = [];
  const { promise: opened, resolve: open } = Promise.withResolvers<void>();
  return {
    open,
    reached: (count = 1) =>
      new Promise((resolve) => (arrivalCount >= count ? resolve() : waiters.push({ count, resolve }))),
    pass() {
      arrivalCount++;
      for (const { count, resolve } of waiters) if (arrivalCount >= count) resolve();
      return opened;
    },
  };
}
