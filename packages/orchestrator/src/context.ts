import { createBreaker, createHealthMonitor } from '@llmorch/breaker';
import { createPool } from '@llmorch/pool';
import {
  type EventStamp,
  type LifecycleEvent,
  type LlmorchError,
  type ProgressEvent,
  toTimeouts,
} from '@llmorch/protocol';
import { AbortListenerRegistry, notifyListener, systemClock } from '@llmorch/runtime';
import type { OrchestratorOptions } from './contract.ts';
import { createSchemaCompiler } from './output/schema-compiler.ts';

type Abortable = { abort(reason: unknown): void };
export type Subscriber = (event: LifecycleEvent | (ProgressEvent & EventStamp)) => void;
export type OrchestratorContext = Readonly<ReturnType<typeof createContext>>;

/** Creates the state that all tasks and leases of an orchestrator share. */
export function createContext(options: OrchestratorOptions, translate: (error: LlmorchError) => LlmorchError) {
  const { translator, timeouts: timeoutOptions, breaker, healthInterval, clock = systemClock, ...rest } = options;
  const { total, ...timeouts } = toTimeouts(timeoutOptions);
  const subscriptions = new Set<{ listener: Subscriber; turns: boolean }>();
  function publishEvent(event: LifecycleEvent): void {
    for (const { listener } of subscriptions) notifyListener(listener, event);
  }
  const pool = createPool({
    ...rest,
    clock,
    createBreaker: (breakerOptions) => createBreaker({ ...breaker, ...breakerOptions }),
    onEvent: publishEvent,
  });
  return {
    pool,
    monitor: createHealthMonitor({ probes: pool.probes, interval: healthInterval, clock }),
    providers: [...options.providers],
    clock,
    translator,
    translate,
    subscriptions,
    publish: publishEvent,
    defaultTotalMs: total,
    timeouts,
    activeWork: new ActiveWork(),
    compileSchema: createSchemaCompiler(),
    /** The conversations that are closing in the background, keyed by `conversationId`. */
    pendingCloses: new Map<string, Promise<void>>(),
    /** The tasks that are waiting for a retry delay to elapse. */
    delayedTasks: new Set<Abortable>(),
  };
}

/** Tracks the tasks and leases that an orchestrator has accepted and that have not ended. */
class ActiveWork {
  lastTaskId = 0;
  readonly #active = new Set<Abortable>();
  readonly #abortListeners = new AbortListenerRegistry<Abortable>((work, signal) => work.abort(signal.reason));
  readonly #drainCallbacks: (() => void)[] = [];

  add(work: Abortable, signal?: AbortSignal): void {
    this.#active.add(work);
    if (signal) this.#abortListeners.add(signal, work);
  }

  delete(work: Abortable, signal?: AbortSignal): void {
    this.#active.delete(work);
    if (signal) this.#abortListeners.delete(signal, work);
    if (this.#active.size === 0) for (const resolve of this.#drainCallbacks.splice(0)) resolve();
  }

  waitUntilDrained(): Promise<void> {
    return new Promise((resolve) => (this.#active.size === 0 ? resolve() : this.#drainCallbacks.push(resolve)));
  }

  abortAllTasks(reason: unknown): void {
    for (const work of this.#active) work.abort(reason);
  }
}
