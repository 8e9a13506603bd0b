/** The source of time and timers. Tests inject a fake one. */
export interface Clock {
  /** Milliseconds since the epoch. */
  now(): number;
  /** Returns a function that cancels the timer. The timer keeps the process alive only if `keepAlive` is true. */
  after(milliseconds: number, callback: () => void, keepAlive?: boolean): () => void;
}
