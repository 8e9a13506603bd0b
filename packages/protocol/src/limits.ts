const MiB = 1024 * 1024;

export const limits = {
  /** The size of one assistant message, and of the parser's input. */
  replyBytes: MiB,
  promptBytes: 16 * MiB,
  /** The size of one image, and of all images in a turn. Other attachments are passed by path, without a limit. */
  imageBytes: 5 * MiB,
  turnImageBytes: 20 * MiB,
  lineBytes: 32 * MiB,
  stderrTailBytes: 8 * 1024,
  /** The size of the events buffered for a slow consumer. */
  bufferedEventBytes: 16 * MiB,
  queuedTasks: 100_000,
  /**
   * The attempts of one task, over all providers, requeues and workers. An exhausted quota with no reset time is probed
   * once a minute by default, so this allows more than 16 hours of waiting.
   */
  attempts: 1000,
  /** Levels of nesting in a schema or in a JSON answer. */
  depth: 256,
  /** The time to validate one answer against its schema, which blocks the event loop. */
  validationMs: 2000,
} as const;

/** Timeouts in milliseconds. `Infinity` disables one. */
export interface Timeouts {
  /** The timeout for starting an agent, and for opening a conversation in it. */
  start: number;
  /** The timeout for the interval between events while no tool call is running. */
  idle: number;
  /** The timeout for one tool call. */
  tool: number;
  /** The timeout for a whole turn. */
  turn: number;
}

export const defaultTimeouts: Readonly<Timeouts> = { start: 30_000, idle: 300_000, tool: 1_800_000, turn: Infinity };

/** Node fires a timer with a longer delay immediately. */
export const MAX_TIMER_MS = 2 ** 31 - 1;
