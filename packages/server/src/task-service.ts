import { createLocalExecutor, hashJson } from '@llmorch/jobs';
import { createInputError, LlmorchError, toLlmorchError, toOutcome } from '@llmorch/protocol';
import { createEnvironmentMasker, systemClock, waitWithTimeout } from '@llmorch/runtime';
import pLimit from 'p-limit';
import { type AcceptedTask, acceptTask, type Caller, canAccessTask, createTaskId } from './accept-task.ts';
import type { ServerStatus, TaskResult, TaskView } from './contract.ts';
import { createGapEvent, type EventLog, type NumberedEvent } from './event-log.ts';
import { History } from './history.ts';
import { LiveTask, type LiveTaskContext } from './live-task.ts';
import { message } from './messages.ts';
import type { ServiceOptions } from './options.ts';

/** Memory limits, in characters of JSON, for unfinished tasks and for the events of finished tasks. */
const MAX_CHARACTERS = { tasks: 256 * 1024 * 1024, events: 8 * 1024 * 1024 };
/** The id of the `result` event when the event count is unknown because the server was killed. */
const MAX_EVENT_ID = 2 ** 31 - 1;

/** Runs tasks for multiple callers and stores their results. The HTTP and MCP servers are thin layers over it. */
export class TaskService implements AsyncDisposable {
  readonly #context: LiveTaskContext;
  readonly #liveTasks: Map<string, LiveTask>;
  /** The event logs of the most recently finished tasks, oldest first. */
  readonly #finishedLogs = new Map<string, EventLog>();
  readonly #characterCounts = { tasks: 0, events: 0 };
  #isClosing = false;

  static async open(options: ServiceOptions): Promise<TaskService> {
    const { runner, translator, onNotice } = options;
    const liveTasks = new Map<string, LiveTask>();
    const history = await History.open(options.history, options.keepTasks, (id) => liveTasks.has(id));
    const executorOptions = { translator, onNotice, results: history.path, longLived: true, patient: false };
    const executor = createLocalExecutor(runner, executorOptions);
    const limitCheckouts = pLimit(runner.providers.reduce((sum, { maxConcurrent }) => sum + maxConcurrent, 0));
    return new TaskService({ ...options, history, executor, limitCheckouts }, liveTasks);
  }

  private constructor(context: LiveTaskContext, liveTasks: Map<string, LiveTask>) {
    this.#context = context;
    this.#liveTasks = liveTasks;
  }

  /** Throws if `line` is invalid or exceeds the `caps` of `caller`, as `submit` would. */
  async validate(line: unknown, caller: Caller): Promise<void> {
    const task = acceptTask(line, caller);
    await this.#context.executor.check(task, task.cwd);
  }

  /** Starts a task, or returns the existing one with `idempotencyKey`. `synced` resolves after its record's fsync. */
  async submit(
    line: unknown,
    caller: Caller,
    idempotencyKey?: string,
  ): Promise<{ id: string; synced?: Promise<void> }> {
    const task = acceptTask(line, caller);
    const id = createTaskId(task, caller, idempotencyKey);
    // Check `#liveTasks` again after the read: a task with this id may have started meanwhile, but cannot have ended.
    const existing =
      idempotencyKey === undefined
        ? undefined
        : (this.#liveTasks.get(id) ?? (await this.#context.history.read(id)) ?? this.#liveTasks.get(id));
    if (existing && existing.fingerprint !== hashJson(task)) throw createInputError(message('server.keyReused'));
    const submitted = existing ?? this.#start(id, task);
    return { id, synced: 'accepted' in submitted ? (await submitted.accepted).synced : undefined };
  }

  async getView(id: string, caller: Caller): Promise<TaskView | undefined> {
    if (!canAccessTask(caller, id)) return undefined;
    const running = this.#liveTasks.get(id)?.view;
    const result = running ? undefined : await this.#context.history.read(id);
    return running ?? (result && { ...result, state: 'done' });
  }

  async waitForResult(id: string): Promise<TaskResult | undefined> {
    return this.#liveTasks.get(id)?.result ?? this.#context.history.read(id);
  }

  cancel(id: string): void {
    this.#liveTasks.get(id)?.cancel();
  }

  /** Yields the events after `lastEventId`. The last is `result`, unless the client has already received it. */
  async *readEvents(id: string, lastEventId: number, signal: AbortSignal): AsyncGenerator<NumberedEvent> {
    const log = this.#liveTasks.get(id)?.events ?? this.#finishedLogs.get(id);
    const pendingResult = this.waitForResult(id);
    pendingResult.catch(() => {});
    if (log) yield* log.read(lastEventId, signal);
    const result = signal.aborted ? undefined : await pendingResult;
    if (!result || lastEventId >= getResultEventId(result)) return;
    const { events: count } = result;
    if (!log && count === undefined) yield createGapEvent(lastEventId);
    if (!log && count !== undefined && count > lastEventId) yield createGapEvent(count, count - lastEventId);
    yield { number: getResultEventId(result), json: JSON.stringify({ type: 'result', result }) };
  }

  getStatus(caller: Caller): ServerStatus {
    const { providers } = this.#context.runner.snapshot();
    return {
      providers: providers.map((provider) => ({ ...provider, pausedUntil: provider.pausedUntil?.toISOString() })),
      tasks: [...this.#liveTasks.values()].map(({ view }) => view).filter(({ id }) => canAccessTask(caller, id)),
    };
  }

  /** Returns the response body for `thrown`, with secrets masked and the message translated. */
  serializeError(thrown: unknown): object {
    return toOutcome(createEnvironmentMasker().error(toLlmorchError(thrown)).translated(this.#context.translator));
  }

  /** Rejects new tasks, waits up to `timeoutMs` for accepted ones, and cancels the rest. */
  async drain(timeoutMs: number): Promise<void> {
    this.#isClosing = true;
    const allSettled = Promise.allSettled([...this.#liveTasks.values()].map(({ result }) => result));
    if (timeoutMs > 0) await waitWithTimeout(timeoutMs, allSettled, systemClock);
    for (const task of this.#liveTasks.values()) task.cancel(new LlmorchError('closed', message('server.stopped')));
    await allSettled;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.drain(0);
    await Promise.all([this.#context.executor[Symbol.asyncDispose](), this.#context.history[Symbol.asyncDispose]()]);
  }

  #start(id: string, task: AcceptedTask): LiveTask {
    if (this.#isClosing) throw new LlmorchError('closed', message('server.stopping'));
    const size = JSON.stringify(task).length;
    if (this.#liveTasks.size >= this.#context.maxTasks || this.#characterCounts.tasks + size > MAX_CHARACTERS.tasks) {
      throw new LlmorchError('queue_full', message('server.full', { count: this.#liveTasks.size }));
    }
    const liveTask = new LiveTask(id, task, this.#context);
    const releaseTask = () => this.#releaseTask(id, liveTask.events, size);
    liveTask.result.then(releaseTask, releaseTask);
    this.#liveTasks.set(id, liveTask);
    this.#characterCounts.tasks += size;
    return liveTask;
  }

  #releaseTask(id: string, events: EventLog, size: number): void {
    this.#liveTasks.delete(id);
    this.#characterCounts.tasks -= size;
    if (events.count === 0) return;
    this.#finishedLogs.set(id, events);
    this.#characterCounts.events += events.size;
    for (const [oldestId, log] of this.#finishedLogs) {
      if (this.#characterCounts.events <= MAX_CHARACTERS.events && this.#finishedLogs.size <= this.#context.maxTasks)
        break;
      this.#finishedLogs.delete(oldestId);
      this.#characterCounts.events -= log.size;
    }
  }
}

export function getResultEventId({ events }: TaskResult): number {
  return events === undefined ? MAX_EVENT_ID : events + 1;
}
