import type { Changes, Checkpoint, Task } from '@llmorch/jobs';
import type { Message, Outcome, TaskEvent } from '@llmorch/protocol';

export type RunResult = Outcome & Changes & Pick<Checkpoint, 'before'>;

interface RunListeners {
  signal: AbortSignal;
  onEvent(event: TaskEvent): void;
  onNotice(warning: Message): void;
  /** Called when the `setup` or `verify` command exits. */
  onCommand(command: string, ok: boolean): void;
}

/** Runs a task locally or on a server. */
export interface TaskRunner extends AsyncDisposable {
  /** A failure is either returned in the result or thrown. */
  run(task: Task, listeners: RunListeners): Promise<RunResult>;
}
