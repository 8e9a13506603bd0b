/** The limit on consecutive compactions that each free enough context for at most one model call. */
const MAX_INEFFECTIVE_COMPACTIONS = 3;

/** Tracks the CLI's context compaction. ACP reports the generated summaries as ordinary model output. */
export class CompactionTracker {
  /** Whether a summary is being generated. */
  isRunning = false;
  readonly isSummaryByMessageId = new Map<unknown, boolean>();
  #hasFinalResponse = false;
  #stepCount = 0;
  #ineffectiveCount = 0;

  /** Whether a summary is being generated after the model's final response. */
  get isAfterFinalResponse(): boolean {
    return this.isRunning && this.#hasFinalResponse;
  }

  /** Whether compaction has repeatedly failed to free enough context. */
  get isLooping(): boolean {
    return !this.#hasFinalResponse && this.#ineffectiveCount >= MAX_INEFFECTIVE_COMPACTIONS;
  }

  onMessage(id: string, isSummary: boolean): void {
    if (this.isSummaryByMessageId.has(id)) return;
    this.isSummaryByMessageId.set(id, isSummary);
    this.isRunning = isSummary;
    this.#hasFinalResponse &&= isSummary;
    if (!isSummary) return;
    this.#ineffectiveCount = this.#stepCount > 1 ? 0 : this.#ineffectiveCount + 1;
    this.#stepCount = 0;
  }

  /** Records the end of a model call, other than a summary, with the finish reason `reason`. */
  onStep(reason: string): void {
    this.#stepCount++;
    this.#hasFinalResponse = reason !== 'tool-calls' && reason !== 'unknown';
  }
}
