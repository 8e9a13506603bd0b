import { type LlmorchError, type Provider, toLlmorchError, traitsOf } from '@llmorch/protocol';
import { waitWithTimeout } from '@llmorch/runtime';
import type { PoolContext } from './context.ts';
import type { ProviderHealth } from './health.ts';
import type { AgentSpec, Slot, StartOutcome } from './slot.ts';

/** Callbacks for an agent start that a lease request is waiting for. */
export interface StartRequest {
  /** Called after the `stagger` delay. If it returns `false`, the start is skipped. */
  isStillNeeded(): boolean;
  /** Handles a failed start, and returns the error as it was recorded. */
  onFailure(error: LlmorchError): LlmorchError;
}

/** Staggers one provider's agent starts, because concurrent refreshes of the same credentials invalidate them. */
export class AgentStarter {
  readonly #provider: Provider;
  readonly #health: ProviderHealth;
  readonly #context: PoolContext;
  readonly #activeControllers = new Set<AbortController>();
  #previousStart: Promise<unknown> = Promise.resolve();

  constructor(provider: Provider, health: ProviderHealth, context: PoolContext) {
    this.#provider = provider;
    this.#health = health;
    this.#context = context;
  }

  start(slot: Slot, spec: AgentSpec, startRequest?: StartRequest): void {
    const { stagger, clock } = this.#context.config;
    const launch = this.#previousStart.then(() => this.#launchAgent(spec, startRequest));
    if (stagger > 0) this.#previousStart = this.#previousStart.then(() => waitWithTimeout(stagger, launch, clock));
    slot.start(spec, launch);
  }

  abortAllStarts(): void {
    for (const controller of this.#activeControllers) controller.abort();
  }

  async #launchAgent({ settings }: AgentSpec, startRequest?: StartRequest): Promise<StartOutcome> {
    const [context, health, { name }] = [this.#context, this.#health, this.#provider];
    if (health.isDown) return health.pause?.error;
    if (context.closed || startRequest?.isStillNeeded() === false) return undefined;
    const controller = new AbortController();
    const startTime = context.config.clock.now();
    this.#activeControllers.add(controller);
    try {
      const agent = await this.#provider.start(settings, controller.signal);
      health.recordStart();
      return { agent, durationMs: context.config.clock.now() - startTime };
    } catch (thrown) {
      const error = toLlmorchError(thrown, name);
      if (!context.closed) context.emit({ type: 'agent_start_failed', provider: name, error });
      if (startRequest) return startRequest.onFailure(error);
      if (traitsOf(error).fault === 'provider') health.recordFailure(error, undefined, false);
      return error;
    } finally {
      this.#activeControllers.delete(controller);
    }
  }
}
