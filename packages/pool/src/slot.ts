import type { Agent, Breaker, BreakerPass, ConversationSettings, Provider, RetireReason } from '@llmorch/protocol';
import { LlmorchError, traitsOf } from '@llmorch/protocol';
import { raceWithAbort } from '@llmorch/runtime';
import type { PoolContext } from './context.ts';
import type { ProviderHealth } from './health.ts';

/** The settings that an agent is started with, and the key by which requests match it. */
export interface AgentSpec {
  readonly key: string;
  readonly settings: ConversationSettings;
}

export interface RunningAgent {
  readonly agent: Agent;
  readonly id: string;
  /** The agent's 1-based position in its provider's start order. */
  readonly serialNumber: number;
  taskCount: number;
  measuredAtTaskCount: number;
  failureRecorded: boolean;
}

/** The started agent, the start error, or `undefined` if the start was skipped. */
export type StartOutcome = { agent: Agent; durationMs: number } | LlmorchError | undefined;

type RetireCause = { reason: RetireReason; error?: LlmorchError };
type RetiredAgent = { spec: AgentSpec; running: RunningAgent; retireCause: RetireCause };

type SlotState =
  /** `spec` is retained after an agent failure, so that the health monitor can restart the agent. */
  | { phase: 'empty'; spec?: AgentSpec }
  | { phase: 'starting'; spec: AgentSpec; settled: Promise<LlmorchError | undefined> }
  | { phase: 'serving'; spec: AgentSpec; running: RunningAgent }
  | ({ phase: 'retiring' } & RetiredAgent)
  | ({ phase: 'stopping'; settled: Promise<undefined> } & RetiredAgent);

/** The members of `ProviderPool` that a slot uses. */
export interface SlotOwner {
  readonly provider: Provider;
  readonly context: PoolContext;
  readonly recycle: { afterTasks: number; aboveBytes: number };
  readonly health: ProviderHealth;
  startCount: number;
  onRetiring(spec: AgentSpec, reason: RetireReason, taskCount: number): void;
  scheduleReplacement(): void;
}

/** Holds one agent at a time. The breaker persists across agents, and an agent starts only after the previous exits. */
export class Slot {
  readonly breaker: Breaker;
  leaseCount = 0;
  /** The sequence number of the last lease, for LRU eviction. */
  lastUse = 0;
  /** The number of maintenance rounds since the last lease. */
  idleRounds = 0;
  readonly #owner: SlotOwner;
  #state: SlotState = { phase: 'empty' };
  #closingCount = 0;
  #pass: BreakerPass | undefined;

  constructor(owner: SlotOwner) {
    this.#owner = owner;
    this.breaker = owner.health.addSlot();
  }

  get phase(): SlotState['phase'] {
    return this.#state.phase;
  }

  get spec(): AgentSpec | undefined {
    return this.#state.spec;
  }

  get agent(): Agent | undefined {
    return 'running' in this.#state ? this.#state.running.agent : undefined;
  }

  /** Whether the slot has an agent that accepts leases, or is starting one. */
  get active(): boolean {
    return this.phase === 'serving' || this.phase === 'starting';
  }

  get idle(): boolean {
    return this.leaseCount + this.#closingCount === 0;
  }

  /** The number of concurrent leases that the slot's breaker allows. */
  get capacity(): number {
    const { state } = this.breaker;
    return state === 'closed' ? this.#owner.provider.conversationsPerAgent : Number(state === 'half-open');
  }

  /** Resolves when the pending start or stop completes. The value is the error if a start failed. */
  get settled(): Promise<LlmorchError | undefined> | undefined {
    return 'settled' in this.#state ? this.#state.settled : undefined;
  }

  start(spec: AgentSpec, launch: Promise<StartOutcome>): void {
    const settled = launch.then((outcome) => {
      const error = outcome instanceof LlmorchError ? outcome : undefined;
      if (outcome && !(outcome instanceof LlmorchError)) this.attachAgent(spec, outcome.agent, outcome.durationMs);
      else this.#clearAgent(spec, error !== undefined && traitsOf(error).fault === 'agent');
      this.#owner.context.dispatch();
      return error;
    });
    this.#state = { phase: 'starting', spec, settled };
  }

  attachAgent(spec: AgentSpec, agent: Agent, durationMs: number): void {
    const { context, provider } = this.#owner;
    const serialNumber = ++this.#owner.startCount;
    const id = `${provider.name}-${serialNumber}`;
    const running = { agent, id, serialNumber, taskCount: 0, measuredAtTaskCount: 0, failureRecorded: false };
    this.#state = { phase: 'serving', spec, running };
    context.emit({ type: 'agent_started', provider: provider.name, agent: id, pid: agent.pid, durationMs });
    void agent.ended.then((error) => this.agent === agent && this.#onEnded(error));
    if (context.closed) this.retire('closed');
  }

  /** Returns whether a lease for `key` is available immediately. Retires an agent that is no longer reusable. */
  isFreeFor(key: string): boolean {
    const state = this.#state;
    if (state.phase !== 'serving') return false;
    if (this.leaseCount + this.#closingCount >= this.#owner.provider.conversationsPerAgent) return false;
    if (state.running.agent.reusable) return state.spec.key === key && this.breaker.ready;
    this.retire('spent');
    return false;
  }

  /** Adds a lease. Requires that `isFreeFor` returned `true`. */
  acquire(): RunningAgent {
    const { running } = this.#state as Extract<SlotState, { phase: 'serving' }>;
    this.leaseCount++;
    this.idleRounds = 0;
    this.lastUse = this.#owner.context.nextSequenceNumber();
    this.#pass = this.breaker.admit();
    if (++running.taskCount >= this.#owner.recycle.afterTasks) this.retire('task-count');
    return running;
  }

  /** Removes a lease. If the lease was exclusive, restores the agent's shared `key`. */
  release(key: string): void {
    const state = this.#state;
    this.leaseCount--;
    this.#closingCount++;
    if (state.phase !== 'serving') return;
    if (state.spec.key !== key) state.spec = { ...state.spec, key };
    if (!state.running.agent.reusable) this.retire('spent');
  }

  /** Called when the conversation of a released lease has closed. */
  onConversationClosed(): void {
    this.#closingCount--;
    this.#pass?.abandon();
    if (this.phase === 'retiring' || !this.agent?.reusable) this.retire('spent');
  }

  recordSuccess(): void {
    (this.breaker.admit() ?? this.#pass)?.succeed();
  }

  /** Records a failure in the slot's breaker. A crash counts once, regardless of how many tasks it affected. */
  recordFailure(error: LlmorchError): void {
    if (!('running' in this.#state) || this.#state.running.failureRecorded) return;
    const { running } = this.#state;
    running.failureRecorded = error.code === 'crashed' || !running.agent.reusable;
    if (running.failureRecorded) this.retire(error.code === 'crashed' ? 'crashed' : 'unhealthy', error);
    this.#owner.health.slotCause = error;
    (this.breaker.admit() ?? this.#pass)?.fail();
    if (this.breaker.state === 'open') this.retire('unhealthy', error);
  }

  /** Stops granting leases, and stops the agent after its last lease ends, or immediately if the pool is closed. */
  retire(reason: RetireReason, error?: LlmorchError): void {
    if (this.#state.phase === 'serving') {
      this.#state = { ...this.#state, phase: 'retiring', retireCause: { reason, error } };
      this.#owner.onRetiring(this.#state.spec, reason, this.#state.running.taskCount);
    }
    if (this.#state.phase !== 'retiring' || !(this.idle || this.#owner.context.closed)) return;
    const stopping = Promise.allSettled([this.#state.running.agent.stop()]);
    const settled = stopping.then(() => this.#onStopped(state));
    const state: SlotState & RetiredAgent = { ...this.#state, phase: 'stopping', settled };
    this.#state = state;
  }

  /** Retires the agent as idle, or cancels the pending restart of a failed agent. */
  expire(): void {
    if (this.#state.phase === 'empty' && this.#state.spec) this.#clearAgent(this.#state.spec, false);
    this.retire('idle');
  }

  /** Retires the agent if its memory usage exceeds `recycle.aboveBytes`. */
  async checkMemory(): Promise<void> {
    const state = this.#state;
    if (state.phase !== 'serving' || state.running.measuredAtTaskCount === state.running.taskCount) return;
    // Memory includes a task's subprocesses, such as a compiler. A shared agent is rarely idle, so measure it anyway.
    if (this.leaseCount > 0 && this.#owner.provider.conversationsPerAgent === 1) return;
    if (this.leaseCount === 0) state.running.measuredAtTaskCount = state.running.taskCount;
    const bytes = await state.running.agent.memory().catch(() => undefined);
    if (this.#state !== state || (bytes ?? 0) <= this.#owner.recycle.aboveBytes) return;
    this.retire('memory');
    this.#owner.context.dispatch();
  }

  /** Pings the agent. If the ping fails or `signal` aborts, retires the agent and rejects. */
  async ping(signal: AbortSignal): Promise<void> {
    const state = this.#state;
    if (state.phase !== 'serving') return;
    try {
      await raceWithAbort(state.running.agent.ping(signal), signal);
    } catch (thrown) {
      // The health monitor records this failure, so the agent's exit must not be recorded again.
      state.running.failureRecorded = true;
      if (this.#state === state) this.retire('unhealthy', thrown instanceof LlmorchError ? thrown : undefined);
      this.#owner.context.dispatch();
      throw thrown;
    }
  }

  #onEnded(error: LlmorchError | undefined): void {
    if (error && 'retireCause' in this.#state && this.#state.retireCause.reason !== 'closed')
      this.#state.retireCause = { reason: 'crashed', error };
    this.retire(error ? 'crashed' : 'spent', error);
    // Lease holders call `report`, which determines whether the failure counts.
    if (error && this.leaseCount === 0 && traitsOf(error).fault === 'agent') this.recordFailure(error);
    this.#owner.context.dispatch();
  }

  #onStopped({ spec, running, retireCause }: RetiredAgent): undefined {
    const { context, provider } = this.#owner;
    this.#clearAgent(spec, retireCause.reason === 'crashed' || retireCause.reason === 'unhealthy');
    context.emit({ type: 'agent_retired', provider: provider.name, agent: running.id, ...retireCause });
    context.dispatch();
    this.#owner.scheduleReplacement();
  }

  #clearAgent(spec: AgentSpec, failed: boolean): void {
    if (!failed) this.idleRounds = 0;
    this.#state = { phase: 'empty', spec: failed && canPrestart(spec) ? spec : undefined };
  }
}

/** Returns `false` if starting the CLI may load a conversation or run project hooks, which requires a task. */
export function canPrestart({ settings }: AgentSpec): boolean {
  return settings.resume === undefined && !settings.trustProject;
}
