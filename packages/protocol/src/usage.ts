/** Token counts and cost. A field that the CLI did not report is absent, never 0. */
export interface Usage {
  /** All input, cached input included. */
  inputTokens?: number;
  /** All output, reasoning included. */
  outputTokens?: number;
  /** The part of the input that was read from a cache. */
  cachedInputTokens?: number;
  costUsd?: number;
}
