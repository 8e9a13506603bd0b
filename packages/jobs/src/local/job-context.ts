import type { Masker, Runner, TaskEvent } from '@llmorch/protocol';
import type { Checkouts } from '@llmorch/workspace';
import type { Changes, Work } from '../executor.ts';
import type { Recorder } from '../log/recorder.ts';
import type { JobTask } from '../task.ts';
import type { ProgressTracker } from './tracker.ts';

/** The state of one run of a task. */
export interface JobContext {
  readonly work: Work<JobTask>;
  readonly runner: Runner;
  readonly checkouts: Checkouts;
  readonly patient: boolean;
  readonly signal: AbortSignal;
  readonly masker: Masker;
  readonly tracker: ProgressTracker;
  readonly recorder: Recorder;
  onEvent(event: TaskEvent): void;
  /** Filled in during the run, so that a failed result has it too. */
  readonly changes: Changes;
}
