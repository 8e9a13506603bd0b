import type { Breaker, BreakerPass, LlmorchError, Provider } from '@llmorch/protocol';
import { needsUserAction, traitsOf } from '@llmorch/protocol';
import type { PoolContext } from './context.ts';
import type { ProviderPause } from './contract.ts';

const noop = () => {};
const NOOP_PASS: BreakerPass = { succeed: noop, fail: noop, abandon: noop };
const NOOP_BREAKER: Breaker = {
  state: 'closed',
  ready: true,
  until: undefined,
  admit: () => NOOP_PASS,
  trip: noop,
  reset: noop,
};
const MAX_DATE_MS = 8.64e15;
/** The delays before each probe of a previously healthy provider, which may be upgrading. Then it is `unusable`. */
const PROBE_DELAYS_MS = [500, 2000, 8000];

/** The breakers of one provider and its slots, and the capacity and pause state derived from them. */
export class ProviderHealth {
  readonly breaker: Breaker;
  /** The number of concurrent leases that the slot breakers allow. */
  capacity: number;
  pause: ProviderPause | undefined;
  /** Whether waiting will not end the pause: the provider is not installed, not logged in or fails to start. */
  unusable = false;
  /** Whether the provider breaker or any slot breaker is open. */
  recovering = false;
  /** The error to report if the slot breakers pause the provider. */
  slotCause: LlmorchError | undefined;
  readonly #provider: Provider;
  readonly #context: PoolContext;
  readonly #slotBreakers: Breaker[] = [];
  #cause: LlmorchError | undefined;
  /** The number of tasks that failed since the last success. */
  #failedTaskCount = 0;
  #probesUsed = Infinity;
  #probing = false;

  constructor(provider: Provider, context: PoolContext) {
    this.#provider = provider;
    this.#context = context;
    this.capacity = provider.maxConcurrent;
    this.breaker = this.#createBreaker({});
  }

  /** Whether the provider breaker is open for a provider fault, which restarting an agent does not fix. */
  get isDown(): boolean {
    return this.breaker.state === 'open' && traitsOf(this.#cause ?? { code: 'upstream' }).fault === 'provider';
  }

  addSlot(): Breaker {
    const breaker = this.#createBreaker({ slot: this.#slotBreakers.length });
    this.#slotBreakers.push(breaker);
    return breaker;
  }

  recordSuccess(pass: BreakerPass | undefined): void {
    if (this.breaker.state !== 'open') this.#failedTaskCount = this.#probesUsed = 0;
    pass?.succeed();
  }

  /** Records a failed turn or start. `repeated` is true if the same task already failed on this provider. */
  recordFailure(error: LlmorchError, pass: BreakerPass | undefined, repeated: boolean): void {
    const { code } = error;
    const now = this.#context.config.clock.now();
    const [needsAction, wasOpen] = [needsUserAction(code), this.breaker.state === 'open'];
    const isUnavailable = needsAction || traitsOf(error).fault === 'agent';
    if (!repeated) this.#failedTaskCount++;
    else if (!needsAction) {
      // A repeated failure of one task counts only in the half-open state, and only if the task is not the sole cause.
      const hasOtherCause = this.#failedTaskCount > 1 || isUnavailable || code === 'quota_exhausted';
      if (this.breaker.state !== 'half-open' || !hasOtherCause) return;
    }

    const resetAt = error.retryAt?.getTime();
    const tripsImmediately =
      needsAction || code === 'quota_exhausted' || (code === 'rate_limited' && (resetAt ?? 0) > now);
    if (tripsImmediately || !wasOpen) this.#cause = error;
    const probeDelay = isUnavailable && !wasOpen ? PROBE_DELAYS_MS[this.#probesUsed++] : undefined;
    if (!wasOpen) this.#probing = probeDelay !== undefined;
    // Each failed authentication is a request to the vendor, so allow only one probe.
    if (code === 'auth') this.#probesUsed = Infinity;

    if (probeDelay) this.breaker.trip(now + probeDelay);
    else if (tripsImmediately) this.breaker.trip(resetAt);
    else pass?.fail();
    // The breaker state may be unchanged, but the cause of the pause has changed.
    if (tripsImmediately && wasOpen) this.#updateStatus();
  }

  /** Records a successful agent start, which closes a breaker that opened only because of start failures. */
  recordStart(): void {
    if (this.breaker.state === 'open' && !this.isDown) this.breaker.reset();
  }

  #createBreaker(owner: { slot?: number }): Breaker {
    const { createBreaker, clock } = this.#context.config;
    const onChange = () => {
      if (this.#context.closed) return;
      this.#context.emit({ type: 'breaker_changed', provider: this.#provider.name, ...owner, state: breaker.state });
      this.#updateStatus();
    };
    const breaker: Breaker = createBreaker?.({ clock, onChange }) ?? NOOP_BREAKER;
    return breaker;
  }

  #updateStatus(): void {
    const { name: provider, maxConcurrent, conversationsPerAgent } = this.#provider;
    const slotResetTimes = this.#slotBreakers.flatMap(({ until }) => until ?? []);
    const halfOpenCount = this.#slotBreakers.filter(({ state }) => state === 'half-open').length;
    const healthyCount = maxConcurrent - slotResetTimes.length - halfOpenCount;
    this.capacity = Math.min(maxConcurrent, halfOpenCount + (healthyCount && healthyCount * conversationsPerAgent));

    const isOpen = this.breaker.state === 'open';
    const error = isOpen ? this.#cause : this.slotCause;
    const until = this.breaker.until ?? (this.capacity === 0 ? Math.min(...slotResetTimes) : undefined);
    const previousPause = this.pause;
    this.pause = error && until ? { provider, until: new Date(Math.min(until, MAX_DATE_MS)), error } : undefined;
    this.unusable = isOpen && !this.#probing && (!this.isDown || needsUserAction(error?.code ?? 'upstream'));
    this.recovering = isOpen || slotResetTimes.length > 0;

    const sameCause = previousPause?.error.code === error?.code;
    if (this.pause && sameCause && previousPause?.until.getTime() === this.pause.until.getTime())
      this.pause = previousPause;
    else if (this.pause) this.#context.emit({ type: 'provider_paused', ...this.pause });
    else if (previousPause) this.#context.emit({ type: 'provider_resumed', provider });
    this.#context.reevaluateWaiters();
  }
}
