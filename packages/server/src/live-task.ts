import type { Checkpoint, Execution, Executor, Progress } from '@llmorch/jobs';
import { FORMAT_VERSION, hashJson, openLog } from '@llmorch/jobs';
import { createAbortError, LlmorchError, toLlmorchError, toOutcome } from '@llmorch/protocol';
import { notifyListener, raceWithAbort } from '@llmorch/runtime';
import type { LimitFunction } from 'p-limit';
import type { AcceptedTask } from './accept-task.ts';
import type { RunningTask, TaskResult } from './contract.ts';
import { EventLog } from './event-log.ts';
import type { History } from './history.ts';
import { message } from './messages.ts';
import type { ServiceOptions } from './options.ts';

/** These checkpoint fields locate the task's changes, and must survive a crash. A change in usage is not written. */
const DURABLE_FIELDS = ['halfEdited', 'unrecorded', 'before'] as const;

/** The dependencies that all tasks of one server share. */
export interface LiveTaskContext extends Omit<ServiceOptions, 'history'> {
  readonly history: History;
  readonly executor: Executor & AsyncDisposable;
  /** Limits concurrent checkouts, so that a checkout and its `setup` run only when an agent will soon be available. */
  readonly limitCheckouts: LimitFunction;
}

/** One task, from its acceptance until its result is written to the history. */
export class LiveTask {
  view: RunningTask;
  readonly fingerprint: string;
  readonly events = new EventLog();
  /** `accepted` and `result` both reject if `executor.check` or the first history write fails. */
  readonly accepted: Promise<{ synced: Promise<void> }>;
  readonly result: Promise<TaskResult>;
  readonly #task: AcceptedTask;
  readonly #context: LiveTaskContext;
  readonly #controller = new AbortController();
  #checkpoint: Checkpoint = { usage: {} };

  constructor(id: string, task: AcceptedTask, context: LiveTaskContext) {
    this.view = { id, state: 'waiting', acceptedAt: new Date().toISOString() };
    this.fingerprint = hashJson(task);
    this.#task = task;
    this.#context = context;
    this.accepted = context.executor.check(task, task.cwd).then(({ start }) => {
      if (start) this.events.add({ type: 'checkout', ...start, dirty: start.dirty && !task.base });
      return this.#writeCheckpoint(this.#checkpoint);
    });
    this.result = this.accepted.then(() => this.#run()).finally(() => this.events.end());
  }

  cancel(reason?: LlmorchError): void {
    this.#controller.abort(reason);
  }

  async #run(): Promise<TaskResult> {
    const { history, onNotice, onResult } = this.#context;
    const pendingExecution = this.#task.worktree ? this.#executeWithCheckoutLimit() : this.#execute();
    const execution = await pendingExecution.catch((thrown) => this.#createFailedExecution(toLlmorchError(thrown)));
    const result = { ...this.#toTaskResult(execution, 1), events: this.events.count };
    // If the write fails, emit a warning and still return `result`.
    await history.write(result).catch((thrown) => notifyListener(onNotice, toLlmorchError(thrown).wording));
    notifyListener(onResult, result);
    return result;
  }

  async #executeWithCheckoutLimit(): Promise<Execution> {
    const { signal } = this.#controller;
    let running: Promise<Execution> | undefined;
    const queued = this.#context.limitCheckouts(() => {
      if (signal.aborted) throw createAbortError(signal);
      running = this.#execute();
      return running;
    });
    // If execution has started, wait for it even after cancellation, so that its changes are retained.
    return raceWithAbort(queued, signal).catch((error) => running ?? Promise.reject(error));
  }

  async #execute(): Promise<Execution> {
    const [{ history, executor }, { id }, task] = [this.#context, this.view, this.#task];
    const key = hashJson([history.path, id]);
    const work = { key: { task: key, run: key }, id, task, base: task.cwd, trace: this.#checkpoint, metered: [] };
    using log = openLog(history.path, id);
    return await executor.execute(work, this.#controller.signal, (progress) => this.#onProgress(progress), {
      onLog: (entry) => {
        log.write(entry);
        if (entry.type === 'command')
          this.events.add({ type: 'command', role: entry.role, command: entry.command, ok: entry.ok });
      },
      onEvent: (event) => event.type !== 'reply' && this.events.add(event),
    });
  }

  async #onProgress({ state: progressState, provider, activity, trace }: Progress): Promise<void> {
    const state = progressState === 'waiting' || progressState === 'paused' ? progressState : 'running';
    this.view = { ...this.view, state, provider, activity };
    if (DURABLE_FIELDS.some((field) => trace[field] !== this.#checkpoint[field])) await this.#writeCheckpoint(trace);
  }

  /** Writes an "interrupted" record with `checkpoint`, which is the task's result if the server is killed. */
  #writeCheckpoint(checkpoint: Checkpoint): LiveTask['accepted'] {
    this.#checkpoint = checkpoint;
    const error = new LlmorchError('cancelled', message('server.interrupted'), { reason: 'killed' });
    return this.#context.history.write(this.#toTaskResult(this.#createFailedExecution(error), 0));
  }

  #createFailedExecution(error: LlmorchError): Execution {
    const { cwd, meta } = this.#task;
    return {
      ...toOutcome(error.translated(this.#context.translator)),
      ...this.#checkpoint,
      cwd,
      meta,
      startedAt: this.view.acceptedAt,
    };
  }

  #toTaskResult(execution: Execution, runs: number): TaskResult {
    return { version: FORMAT_VERSION, id: this.view.id, ...execution, fingerprint: this.fingerprint, runs };
  }
}
