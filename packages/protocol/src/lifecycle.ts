import type { LlmorchError } from './error.ts';
import type { EventStamp } from './events.ts';
import type { Reply } from './reply.ts';
import type { Usage } from './usage.ts';

export type BreakerState = 'closed' | 'open' | 'half-open';

export type RetireReason = 'idle' | 'task-count' | 'memory' | 'spent' | 'replaced' | 'unhealthy' | 'crashed' | 'closed';

/** A state change of an agent or a provider. */
export type PoolEvent =
  | { type: 'agent_started'; provider: string; agent: string; pid?: number; durationMs: number }
  | { type: 'agent_start_failed'; provider: string; error: LlmorchError }
  | { type: 'agent_retired'; provider: string; agent: string; reason: RetireReason; error?: LlmorchError }
  /** `slot` is absent for the provider's own breaker. */
  | { type: 'breaker_changed'; provider: string; slot?: number; state: BreakerState }
  | { type: 'provider_paused'; provider: string; until: Date; error: LlmorchError }
  | { type: 'provider_resumed'; provider: string };

/** A lifecycle event of a task. `usage` is that of the failed attempt. */
export type TaskStep =
  | { type: 'task_started'; prompt: string }
  | { type: 'attempt_started'; provider: string; agent: string; model?: string }
  | { type: 'attempt_failed'; provider: string; error: LlmorchError; usage: Usage }
  | { type: 'failover'; from: string; error: LlmorchError; usage: Usage }
  | { type: 'task_succeeded'; reply: Reply }
  | { type: 'task_failed'; error: LlmorchError };

/** The event stream for logs, metrics and live views. */
export type LifecycleEvent = (PoolEvent & Pick<EventStamp, 'time'>) | (TaskStep & EventStamp);

export interface ProviderSnapshot {
  name: string;
  /** The state of the provider's breaker. */
  state: BreakerState;
  /** The number of running processes. */
  agents: number;
  /** The number of active leases. */
  busy: number;
  /** The remaining capacity, in tasks. It is 0 while the provider is paused. */
  room: number;
  pausedUntil?: Date;
  /** The CLI is not installed, not logged in or fails to start, so tasks do not wait for its pause to end. */
  unusable?: boolean;
}

export interface PoolSnapshot {
  providers: readonly ProviderSnapshot[];
  waiting: number;
}
