import type { Breaker, BreakerPass, BreakerState, Clock, Duration } from '@llmorch/protocol';
import { durationSchema, toMilliseconds } from '@llmorch/protocol';
import { notifyListener, parseInput, scheduleAt, systemClock } from '@llmorch/runtime';
import * as z from 'zod';
import { message } from './messages.ts';

export interface BreakerOptions {
  /** The number of consecutive failures that opens the breaker. Default: 3. */
  failures?: number;
  /** How long the breaker stays open. Default: 60 s. */
  openFor?: Duration;
  clock?: Clock;
  /** Called on each state change, and when the `until` time of an open breaker is extended. */
  onChange?: (state: BreakerState) => void;
}

type Circuit =
  | { state: 'closed'; failures: number; pass: BreakerPass }
  | { state: 'open'; until: number; cancelTimer: () => void }
  | { state: 'half-open'; probe?: BreakerPass };

const limitsSchema = z.strictObject({
  failures: z.int().min(1).default(3),
  openFor: durationSchema.default('60s').transform(toMilliseconds),
});

/** Creates a circuit breaker. Its timer runs only in the `open` state, and does not keep the process alive. */
export function createBreaker(options: BreakerOptions = {}): Breaker {
  return new CircuitBreaker(options);
}

class CircuitBreaker implements Breaker {
  readonly #limits: z.output<typeof limitsSchema>;
  readonly #clock: Clock;
  readonly #onChange: BreakerOptions['onChange'];
  #circuit = this.#createClosedCircuit();

  constructor({ clock = systemClock, onChange, ...limits }: BreakerOptions) {
    this.#limits = parseInput(limitsSchema, limits, message('subject.breaker'));
    this.#clock = clock;
    this.#onChange = onChange;
  }

  get state(): BreakerState {
    return this.#circuit.state;
  }

  get ready(): boolean {
    const circuit = this.#circuit;
    return circuit.state === 'closed' || (circuit.state === 'half-open' && !circuit.probe);
  }

  get until(): number | undefined {
    return this.#circuit.state === 'open' ? this.#circuit.until : undefined;
  }

  admit(): BreakerPass | undefined {
    const circuit = this.#circuit;
    if (circuit.state === 'closed') return circuit.pass;
    if (circuit.state === 'open' || circuit.probe) return undefined;
    const isCurrentProbe = () => this.#circuit === circuit && circuit.probe === probe;
    const probe: BreakerPass = {
      succeed: () => void (isCurrentProbe() && this.reset()),
      fail: () => void (isCurrentProbe() && this.trip()),
      abandon: () => {
        if (isCurrentProbe()) circuit.probe = undefined;
      },
    };
    circuit.probe = probe;
    return probe;
  }

  trip(resetAt?: number): void {
    const now = this.#clock.now();
    const hasFutureReset = resetAt !== undefined && resetAt > now;
    if (this.#circuit.state === 'open' && !(hasFutureReset && resetAt > this.#circuit.until)) return;
    const until = hasFutureReset ? resetAt : now + this.#limits.openFor;
    const cancelTimer = scheduleAt(until, () => this.#transitionTo({ state: 'half-open' }), this.#clock);
    this.#transitionTo({ state: 'open', until, cancelTimer });
  }

  reset(): void {
    if (this.#circuit.state === 'closed') this.#circuit.failures = 0;
    else this.#transitionTo(this.#createClosedCircuit());
  }

  #createClosedCircuit(): Circuit {
    const pass: BreakerPass = {
      succeed: () => {
        circuit.failures = 0;
      },
      fail: () => {
        if (this.#circuit === circuit && ++circuit.failures >= this.#limits.failures) this.trip();
      },
      abandon: () => {},
    };
    const circuit = { state: 'closed' as const, failures: 0, pass };
    return circuit;
  }

  #transitionTo(nextCircuit: Circuit): void {
    if (this.#circuit.state === 'open') this.#circuit.cancelTimer();
    this.#circuit = nextCircuit;
    notifyListener(this.#onChange, nextCircuit.state);
  }
}
