import type { AgentLease, LeaseRequest, ProviderPause } from '@llmorch/pool';
import {
  createAbortError,
  defaultTimeouts,
  getErrorMessage,
  type LlmorchError,
  type Provider,
  type RunOptions,
  toLlmorchError,
  traitsOf,
} from '@llmorch/protocol';
import { formatToolCalls, raceWithAbort, scheduleAt } from '@llmorch/runtime';
import { type AgentSession, createSession } from './agent-session.ts';
import type { OrchestratorContext } from './context.ts';
import { maskError } from './mask.ts';
import { message } from './messages.ts';
import { type AttemptFailure, decideRecovery, type RecoveryState, shouldAbortCliRetry } from './recovery.ts';
import type { TaskExecution } from './task-execution.ts';

type RecordedFailure = AttemptFailure & { readonly error: LlmorchError };

const NO_FAILURES: readonly RecordedFailure[] = [];

/** Runs the attempts of one task, opening a session for each, until one succeeds or `decideRecovery` returns `fail`. */
export class AttemptRunner {
  readonly #task: TaskExecution;
  readonly #request: LeaseRequest;
  readonly #options: RunOptions;
  readonly #context: OrchestratorContext;
  #history: readonly RecordedFailure[] = NO_FAILURES;
  #requestOverrides: Partial<LeaseRequest> | undefined;
  #pendingLease: Promise<AgentLease> | undefined;

  constructor(task: TaskExecution, request: LeaseRequest, options: RunOptions, context: OrchestratorContext) {
    const { settings, needs, providers, inOrder, prefer } = request;
    const onPause = this.#emitPauseEvent.bind(this);
    const attributeError =
      settings.timeouts.start === undefined ? undefined : this.#attributeTimeout.bind(this, 'start');
    this.#task = task;
    this.#request = { settings, needs, providers, inOrder, prefer, onPause, attributeError, signal: task.queueSignal };
    this.#options = options;
    this.#context = context;
  }

  /** Requests the first lease. `run` consumes the result, including a rejection. */
  enqueue(): Promise<unknown> {
    this.#pendingLease = this.#acquireLease();
    return this.#pendingLease;
  }

  /** Calls `runSession` once per attempt. That callback must end the session or take ownership of it. */
  async run<T>(runSession: (session: AgentSession) => Promise<T>): Promise<T> {
    for (;;) {
      const session = await this.#openSession();
      let stage: AttemptFailure['stage'] = 'turn';
      session.hooks.shouldAbortRetry = (error) => {
        const failure = this.#toFailure(error, 'retrying', session.lease.provider);
        const shouldAbort = shouldAbortCliRetry(this.#getRecoveryState(failure, session));
        if (shouldAbort) stage = 'retrying';
        return shouldAbort;
      };
      try {
        return await runSession(session);
      } catch (thrown) {
        await this.#recover(this.#toFailure(session.toError(thrown), stage, session.lease.provider), session);
      }
    }
  }

  #acquireLease(): Promise<AgentLease> {
    const { pool, pendingCloses } = this.#context;
    const { settings, providers } = this.#request;
    // Wait for a pending close, which would otherwise end the resumed conversation or write its history concurrently.
    const pendingClose = settings.resume && pendingCloses.get(`${providers?.[0]}:${settings.resume}`);
    const acquireLease = () => pool.acquire(this.#toLeaseRequest());
    return pendingClose ? raceWithAbort(pendingClose, this.#task.signal).then(acquireLease) : acquireLease();
  }

  async #openSession(): Promise<AgentSession> {
    const { pool } = this.#context;
    for (let deadAgentCount = 0; ;) {
      let lease: AgentLease | undefined;
      try {
        const pendingLease = this.#pendingLease;
        this.#pendingLease = undefined;
        lease = await (pendingLease ?? this.#acquireLease());
        const { agent, provider } = lease;
        const conversation = await agent.open(this.#request.settings, this.#task.signal);
        const attributeError = (error: LlmorchError) => this.#attributeTimeout('idle', error, provider);
        return createSession(lease, conversation, this.#context, attributeError);
      } catch (thrown) {
        const error = lease
          ? this.#attributeTimeout('start', toLlmorchError(thrown, lease.provider.name), lease.provider)
          : toLlmorchError(thrown);
        const provider = lease?.provider ?? pool.match(this.#request).find(({ name }) => name === error.provider);
        if (!this.#task.signal.aborted) lease?.report(error);
        const shouldReplaceAgent =
          lease && hasExitedWhileIdle(lease, error) && deadAgentCount++ < lease.provider.maxConcurrent;
        lease?.release();
        if (!provider || this.#task.signal.aborted) throw error;
        if (shouldReplaceAgent) this.#requestOverrides = { ...this.#requestOverrides, retry: true, deferred: false };
        else await this.#recover(this.#toFailure(maskError(error), lease ? 'open' : 'start', provider));
      }
    }
  }

  #toLeaseRequest(): LeaseRequest {
    const signal = this.#task.queueSignal;
    return this.#requestOverrides || signal !== this.#request.signal
      ? { ...this.#request, ...this.#requestOverrides, signal }
      : this.#request;
  }

  /** Records `failure` and resolves when the next attempt is due. Throws if the task must not be retried. */
  async #recover(failure: RecordedFailure, session?: AgentSession): Promise<void> {
    const task = this.#task;
    const { provider, error } = failure;
    task.failAttempt(provider, error);
    const decision = decideRecovery(this.#getRecoveryState(failure, session));
    this.#history = [...this.#history, failure];
    if (task.signal.aborted || decision.action === 'fail') throw this.#toFinalError(failure, session);

    if (session && (error.effects || error.code === 'invalid_output')) await this.#rollBack(error, session);
    if (task.signal.aborted) throw createAbortError(task.signal);
    const { action, until, firstProvider, providers, exclusive } = decision;
    const failedOn = this.#history.map((entry) => entry.provider);
    this.#requestOverrides = { providers, exclusive, failedOn, retry: true, deferred: action === 'wait' };
    task.discardText('all');
    if (action === 'failover') task.emitFailover(provider, error);
    if (action === 'retry') task.emit({ type: 'retry', error });
    if (action !== 'wait') return;
    const cause = this.#history.findLast((entry) => entry.provider === firstProvider)?.error ?? error;
    this.#emitPauseEvent({ provider: firstProvider, until: new Date(until), error: cause });
    await this.#waitUntil(until);
    await raceWithAbort(Promise.resolve(this.#options.beforeRetry?.()), task.signal);
  }

  async #waitUntil(time: number): Promise<void> {
    const { clock, delayedTasks } = this.#context;
    const { promise: elapsed, resolve } = Promise.withResolvers<void>();
    const cancelTimer = scheduleAt(time, resolve, clock, true);
    delayedTasks.add(this.#task);
    try {
      await raceWithAbort(elapsed, this.#task.signal);
    } finally {
      cancelTimer();
      delayedTasks.delete(this.#task);
    }
  }

  async #rollBack(error: LlmorchError, session: AgentSession): Promise<void> {
    try {
      await this.#options.rollback?.();
    } catch (cause) {
      if (this.#task.signal.aborted) throw createAbortError(this.#task.signal);
      const errorMessage = message('task.rollbackFailed', { cause: error.wording, detail: getErrorMessage(cause) });
      throw session.toError(error.with({ cause }, errorMessage));
    }
  }

  #toFinalError({ error }: RecordedFailure, session: AgentSession | undefined): LlmorchError {
    if (!session) {
      // The error of a failed turn is more informative than a later provider's start error.
      const turnFailure = this.#history.findLast((entry) => entry.stage === 'turn' || entry.stage === 'retrying');
      return traitsOf(error).failover && turnFailure ? turnFailure.error : error;
    }
    const { effects, conversationId, wording: cause } = error;
    // If `rollback` is set, the side effects were not the reason that the task was not retried.
    if (!effects || this.#options.rollback) return error;
    const tools = formatToolCalls(effects);
    const errorMessage = conversationId
      ? message('task.effectsResumable', { cause, tools, conversationId })
      : message('task.effects', { cause, tools });
    return session.toError(error.with({}, errorMessage));
  }

  #toFailure(error: LlmorchError, stage: AttemptFailure['stage'], provider: Provider): RecordedFailure {
    const { name, conversationsPerAgent } = provider;
    const { pool, clock } = this.#context;
    const paused = pool.snapshot().providers.some((snapshot) => snapshot.name === name && snapshot.state !== 'closed');
    return { provider: name, error, stage, time: clock.now(), paused, shared: conversationsPerAgent > 1 };
  }

  #getRecoveryState(failure: AttemptFailure, session: AgentSession | undefined): RecoveryState {
    const { pool } = this.#context;
    const { rollback, patient = false, escalate = false, previousAttempts = 0 } = this.#options;
    const snapshots = pool.snapshot().providers;
    const providers = pool.match(this.#request).flatMap(({ name }) => snapshots.filter((entry) => entry.name === name));
    const history = [...this.#history, failure];
    const irreversible = !rollback && Boolean(session?.conversation.effects.length);
    return { history, providers, irreversible, previousAttempts, patient, escalate, jitter: Math.random() };
  }

  /** Attributes a `stalled` error to the caller if the task set a shorter timeout than the default. */
  #attributeTimeout(timeoutName: 'start' | 'idle', error: LlmorchError, provider: Provider): LlmorchError {
    const defaultTimeoutMs = this.#context.timeouts[timeoutName] ?? (provider.timeouts ?? defaultTimeouts)[timeoutName];
    const shortened = (this.#request.settings.timeouts[timeoutName] ?? defaultTimeoutMs) < defaultTimeoutMs;
    return error.code === 'stalled' && shortened ? error.with({ fault: 'caller' }) : error;
  }

  #emitPauseEvent(pause: ProviderPause): void {
    this.#task.emit({ type: 'paused', ...pause });
  }
}

/** Returns whether a reused agent had already exited while idle, which does not count as an attempt of the task. */
function hasExitedWhileIdle({ fresh, agent }: AgentLease, error: LlmorchError): boolean {
  return !fresh && !agent.reusable && (traitsOf(error).fault === 'agent' || error.code === 'closed');
}
