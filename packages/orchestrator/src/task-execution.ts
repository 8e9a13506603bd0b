import {
  type Attempt,
  createAbortError,
  type EventStamp,
  formatDuration,
  LlmorchError,
  type ProgressEvent,
  type Reply,
  type RunOptions,
  type TaskEvent,
  type TaskStep,
  type Usage,
} from '@llmorch/protocol';
import { addUsage, notifyListener, scheduleAt } from '@llmorch/runtime';
import type { OrchestratorContext } from './context.ts';
import { toMaskedError } from './mask.ts';
import { message } from './messages.ts';

type Unstamped<Event = TaskEvent> = Event extends unknown ? Omit<Event, keyof EventStamp> : never;
export type TaskStartOptions = Pick<RunOptions, 'signal' | 'onEvent'>;

const EMPTY_USAGE: Usage = Object.freeze({});

/** The state of one `run`, `send` or `acquire` call: its abort signal, timeout, attempts and events. */
export class TaskExecution {
  /** The usage of the current attempt. */
  usage = EMPTY_USAGE;
  /** Set by a stream, which may also abort the task. */
  streamListener: ((event: TaskEvent) => void) | undefined;
  readonly #context: OrchestratorContext;
  #startOptions: TaskStartOptions = {};
  #hasPrompt = false;
  #id = 0;
  #attempt = 0;
  #failedAttempts: readonly Attempt[] | undefined;
  #attemptStartTime = 0;
  #controller: AbortController | undefined;
  #cancelTimeout: (() => void) | undefined;
  #pause: Extract<ProgressEvent, { type: 'paused' }> | undefined;
  /** The length of all streamed text, and of the part after the last tool call. */
  #streamedLength = 0;
  #answerLength = 0;

  constructor(context: OrchestratorContext) {
    this.#context = context;
  }

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    return this.#controller.signal;
  }

  /** The signal for `pool.acquire`. Reuses the caller's if possible, since a new one doubles a queued task's memory. */
  get queueSignal(): AbortSignal | undefined {
    return this.#controller || this.streamListener || this.#cancelTimeout ? this.signal : this.#startOptions.signal;
  }

  abort(reason?: unknown): void {
    this.#controller ??= new AbortController();
    this.#controller.abort(reason);
  }

  /** Registers the task and starts its timeout. `acquire` passes no `prompt`, and publishes no task steps. */
  begin(startOptions: TaskStartOptions, totalMs = Infinity, prompt?: string): void {
    const { signal } = startOptions;
    const { activeWork, clock } = this.#context;
    if (signal?.aborted) throw createAbortError(signal);
    this.#startOptions = startOptions;
    this.#hasPrompt = prompt !== undefined;
    this.#id = ++activeWork.lastTaskId;
    activeWork.add(this, signal);
    if (totalMs < Infinity)
      this.#cancelTimeout = scheduleAt(clock.now() + totalMs, () => this.#abortOnTimeout(totalMs), clock);
    if (prompt !== undefined) this.#publishStep({ type: 'task_started', prompt });
  }

  succeed(reply: Reply): Reply {
    this.#publishStep({ type: 'task_succeeded', reply });
    this.#sendEvent({ type: 'reply', reply });
    this.end();
    return reply;
  }

  /** Ends the task, and returns the masked and translated error to throw to the caller. */
  fail(thrown: unknown): LlmorchError {
    const error = this.#failedAttempts ? toMaskedError(thrown).with(this.summarizeAttempts()) : toMaskedError(thrown);
    if (this.#hasPrompt) this.#publishStep({ type: 'task_failed', error });
    this.end();
    return this.#context.translate(error);
  }

  end(): void {
    this.#cancelTimeout?.();
    this.#context.activeWork.delete(this, this.#startOptions.signal);
  }

  emit(event: ProgressEvent): void {
    const lengthDelta = event.type === 'text' ? event.text.length : event.type === 'discard' ? -event.length : 0;
    this.#streamedLength += lengthDelta;
    this.#answerLength = event.type === 'tool_start' ? 0 : Math.max(0, this.#answerLength + lengthDelta);
    if (event.type === 'paused') this.#pause = event;
    const stamped = this.#sendEvent(event);
    for (const { listener, turns } of this.#context.subscriptions) if (turns) notifyListener(listener, stamped);
  }

  /** Emits a `discard` event for all streamed text, or only for the text after the last tool call. */
  discardText(part: 'all' | 'answer'): void {
    const length = part === 'all' ? this.#streamedLength : this.#answerLength;
    if (length > 0) this.emit({ type: 'discard', length });
  }

  startAttempt(provider: string, agent: string, model: string | undefined): void {
    this.#attempt = (this.#failedAttempts?.length ?? 0) + 1;
    this.#attemptStartTime = performance.now();
    this.#pause = undefined;
    this.#publishStep({ type: 'attempt_started', provider, agent, model });
    this.#sendEvent({ type: 'start', provider, model });
  }

  failAttempt(provider: string, error: LlmorchError): void {
    const { code, message } = this.#context.translate(error);
    const attempt = { ...this.#getCurrentAttempt(provider), error: { code, message } };
    this.#failedAttempts = [...(this.#failedAttempts ?? []), attempt];
    this.#attempt = this.#failedAttempts.length;
    this.#publishStep({ type: 'attempt_failed', provider, error, usage: this.usage });
    this.usage = EMPTY_USAGE;
    this.#attemptStartTime = 0;
  }

  emitFailover(from: string, error: LlmorchError): void {
    this.#sendEvent({ type: 'failover', from, error });
    this.#publishStep({ type: 'failover', from, error, usage: this.#failedAttempts?.at(-1)?.usage ?? {} });
  }

  /** Returns the attempts and their total usage. If `provider` is set, includes the current attempt as a success. */
  summarizeAttempts(provider?: string): { attempts: Attempt[]; usage: Usage } {
    const attempts = [...(this.#failedAttempts ?? []), ...(provider ? [this.#getCurrentAttempt(provider)] : [])];
    return { attempts, usage: attempts.reduce<Usage>((sum, { usage }) => addUsage(sum, usage), {}) };
  }

  #getCurrentAttempt(provider: string): Attempt {
    const durationMs = this.#attemptStartTime && Math.round(performance.now() - this.#attemptStartTime);
    return { provider, durationMs, usage: { ...this.usage } };
  }

  #abortOnTimeout(totalMs: number): void {
    const duration = formatDuration(totalMs);
    if (!this.#pause) return this.abort(new LlmorchError('timeout', message('task.overdue', { duration })));
    const { until: retryAt, error } = this.#pause;
    const errorMessage = message('task.overdueWaiting', { duration, cause: error.wording });
    this.abort(new LlmorchError('timeout', errorMessage, { retryAt }));
  }

  #stampEvent<Event extends object>(event: Event): Event & EventStamp {
    return { ...event, task: this.#id, attempt: this.#attempt, time: this.#context.clock.now() };
  }

  #publishStep(step: TaskStep): void {
    this.#context.publish(this.#stampEvent(step));
  }

  #sendEvent<Event extends Unstamped>(event: Event): Event & EventStamp {
    const translated = 'error' in event ? { ...event, error: this.#context.translate(event.error) } : event;
    const stamped = this.#stampEvent(translated);
    this.streamListener?.(stamped as TaskEvent);
    notifyListener(this.#startOptions.onEvent, stamped as TaskEvent);
    return stamped;
  }
}
