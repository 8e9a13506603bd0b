import type {
  Agent,
  ConversationSettings,
  Duration,
  LlmorchError,
  Needs,
  PoolSnapshot,
  Probe,
  Provider,
} from '@llmorch/protocol';

export interface LeaseRequest {
  readonly settings: ConversationSettings;
  readonly needs?: Needs;
  /** Restricts the request to these provider names. */
  readonly providers?: readonly string[];
  /** Waits for the first unpaused entry of `providers`, even if a later one has capacity. */
  readonly inOrder?: boolean;
  /** The provider to use if it has capacity. */
  readonly prefer?: string;
  readonly signal?: AbortSignal;
  /** Marks a request that was already queued once. It has priority, and `maxQueued` does not apply. */
  readonly retry?: boolean;
  /** Queues a `retry` request at normal priority, so that other requests probe a recovering provider first. */
  readonly deferred?: boolean;
  /** Requires an agent that no other lease shares. */
  readonly exclusive?: boolean;
  /** The providers on which this task already failed. Repeated failures there do not count toward their breakers. */
  readonly failedOn?: readonly string[];
  /** Maps a start error before it is recorded, for example to attribute it to the request's settings. */
  readonly attributeError?: (error: LlmorchError, provider: Provider) => LlmorchError;
  /** Called when the request waits because every matching provider is paused. `pause` is the one that ends first. */
  readonly onPause?: (pause: ProviderPause) => void;
}

export interface ProviderPause {
  readonly provider: string;
  readonly until: Date;
  readonly error: LlmorchError;
}

/** A lease for one conversation on one agent. */
export interface AgentLease {
  readonly provider: Provider;
  readonly agent: Agent;
  /** The agent's identifier in lifecycle events. */
  readonly agentId: string;
  /** Whether the agent was started after this lease was reserved. An older agent may have exited undetected. */
  readonly fresh: boolean;
  /** Whether this lease is the probe request of a provider whose breaker is half-open. */
  readonly isProbe: boolean;
  /** Records the outcome of a turn in the breakers: a failure if `error` is set, otherwise a success. */
  report(error?: LlmorchError): void;
  /** Marks the lease as idle until `resume`, so that another request can become the breaker's probe. */
  suspend(): void;
  resume(): void;
  /** Releases the slot, which is reusable once `closed` (from the conversation's `close()`) settles. Idempotent. */
  release(closed?: Promise<unknown>): void;
}

export interface CloseOptions {
  /** How long accepted work may continue. `none` waits until it completes. Default: 0, which aborts it immediately. */
  deadline?: Duration;
}

export interface Pool extends AsyncDisposable {
  /** Waits in FIFO order for a lease on a healthy agent. Rejects with the start error if the agent fails to start. */
  acquire(request: LeaseRequest): Promise<AgentLease>;
  /** Returns the providers that match `request`, regardless of load. Throws `no_match` if there are none. */
  match(request: LeaseRequest): Provider[];
  /** Prestarts `agents` (default: `minWarm`, or 1) per matching provider. Rejects if no provider can start one. */
  warm(request: LeaseRequest, agents?: number): Promise<void>;
  /** Takes ownership of `agent`, which the caller started with `settings`. */
  register(provider: string, agent: Agent, settings: ConversationSettings): void;
  /** Returns health monitor probes: a ping for each idle agent, and a restart for each crashed or isolated one. */
  probes(): Probe[];
  snapshot(): PoolSnapshot;
  /** Resolves when the queue is empty and no lease is held. */
  drain(): Promise<void>;
  /** Rejects new requests, drains for up to `deadline`, then stops every agent. Resolves when all have exited. */
  close(options?: CloseOptions): Promise<void>;
}
