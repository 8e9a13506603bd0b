import type { BreakerState } from './lifecycle.ts';

/** Permission to make one request. Its outcome is ignored if the breaker has changed state since it was issued. */
export interface BreakerPass {
  succeed(): void;
  fail(): void;
  /** Reports neither success nor failure. In the half-open state, the next caller becomes the probe. */
  abandon(): void;
}

export interface Breaker {
  readonly state: BreakerState;
  /** Whether `admit` would return a pass now. */
  readonly ready: boolean;
  /** In the open state: the time at which it becomes half-open, in milliseconds since the epoch. */
  readonly until: number | undefined;
  /** Always returns a pass when closed, one pass (the probe) when half-open, and `undefined` when open. */
  admit(): BreakerPass | undefined;
  /** Opens the breaker until `until`, or for the default period. It never shortens an open period. */
  trip(until?: number): void;
  /** Closes the breaker. */
  reset(): void;
}

/** A resource that a health monitor checks periodically. */
export interface Probe {
  /** Closed when `check` resolves. A rejection counts as one failure. */
  readonly breaker: Breaker;
  /** Resolves if the resource is healthy, or has been restored. */
  check(signal: AbortSignal): Promise<void>;
}
