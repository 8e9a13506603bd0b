import type { CloseOptions, PoolLimits, Selector } from '@llmorch/pool';
import type {
  Agent,
  Clock,
  Duration,
  Provider,
  Reply,
  Runner,
  RunOptions,
  TaskEvent,
  TimeoutOptions,
  Translator,
} from '@llmorch/protocol';

export interface OrchestratorOptions extends PoolLimits {
  providers: readonly Provider[];
  /** Default: `roundRobin()`. */
  selector?: Selector;
  /** Translates error messages. Default: English. */
  translator?: Translator;
  /** Default timeouts for every task. Like per-task timeouts, they override those of the providers. */
  timeouts?: TimeoutOptions;
  /** Default: 3 consecutive failures open a breaker for 60 s. */
  breaker?: { failures?: number; openFor?: Duration };
  /** The interval at which idle agents are pinged and crashed agents are restarted. Default: 15 s. */
  healthInterval?: Duration;
  /** The clock for breakers, the health monitor and the pool. Turn timeouts always use the system clock. */
  clock?: Clock;
}

type TurnOption = 'attachments' | 'schema' | 'check' | 'repairs';

/** Options for an entire conversation. `signal` aborts only the acquisition; each turn takes a separate signal. */
export type AcquireOptions = Omit<
  RunOptions,
  TurnOption | 'rollback' | 'escalate' | 'beforeRetry' | 'onMask' | 'previousAttempts'
>;

export type SendOptions<Value = unknown> = Pick<RunOptions<Value>, TurnOption | 'signal' | 'onEvent'>;

export interface WarmOptions extends Omit<AcquireOptions, 'onEvent'> {
  /** The number of agents per matching provider. Default: `minWarm`, or 1. */
  agents?: number;
}

/** A conversation that stays open until `release` is called. It never fails over to another provider. */
export interface Lease extends AsyncDisposable {
  readonly provider: string;
  /** Pass this as `resume` to continue the conversation later. Some CLIs report it only during the first turn. */
  readonly conversationId: string | undefined;
  /** Runs one turn. Rejects if another turn is in progress. */
  send<Value = unknown>(prompt: string, options?: SendOptions<Value>): Promise<Reply<Value>>;
  stream<Value = unknown>(prompt: string, options?: SendOptions<Value>): AsyncIterable<TaskEvent<Value>>;
  /** Appends `text` to the running turn. Acquire with `needs: { steer: true }` to get a provider that supports this. */
  steer(text: string): Promise<void>;
  /** Cancels any running turn, and stops the processes that the conversation started. Idempotent, and never rejects. */
  release(): Promise<void>;
}

export interface Orchestrator extends Runner, AsyncDisposable {
  acquire(options?: AcquireOptions): Promise<Lease>;
  /** Starts agents for tasks with these options. Rejects if no provider could start one. */
  warm(options?: WarmOptions): Promise<void>;
  /** Takes ownership of an `agent` that the caller started, and uses it for tasks with matching `options`. */
  register(provider: string, agent: Agent, options?: AcquireOptions): void;
  /**
   * Rejects new tasks, waits up to `deadline` (default: 0) for accepted ones, fails the rest with `closed`, and
   * resolves when every process has exited.
   */
  close(options?: CloseOptions): Promise<void>;
}
