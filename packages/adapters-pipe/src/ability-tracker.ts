import type { PipeMessage } from '@llmorch/protocol';
import { raceWithAbort, systemClock, waitWithTimeout } from '@llmorch/runtime';
import type { abilities } from './wire.ts';

type Ability = (typeof abilities)[number];

// A plain agent writes nothing until it is prompted, so only a timeout distinguishes it from a slow one.
const ANNOUNCEMENT_TIMEOUT_MS = 2000;

/** Tracks the abilities that any process of one provider has announced. */
export class AbilityTracker {
  readonly #anyMessage = Promise.withResolvers<void>();
  #announced: string[] = [];
  #crashedBeforeOutput = false;

  onMessage({ type, metadata }: PipeMessage): void {
    if (type === 'heartbeat' && metadata?.abilities !== undefined) this.#announced = metadata.abilities.split(/[\s,]+/);
    this.#anyMessage.resolve();
  }

  has(ability: Ability): boolean {
    return this.#announced.includes(ability);
  }

  /** Like `has`, but first waits up to `ANNOUNCEMENT_TIMEOUT_MS` if no process has sent a message yet. */
  async waitForAbility(ability: Ability): Promise<boolean> {
    await waitWithTimeout(ANNOUNCEMENT_TIMEOUT_MS, this.#anyMessage.promise, systemClock);
    return this.has(ability);
  }

  /**
   * Resolves when a new process counts as started. Waits for `firstMessage` only if the executable announces abilities
   * or its last process crashed before any output. Only an awaited startup can be staggered or reported as failed.
   */
  async waitForStartup(firstMessage: Promise<void>, closed: AbortSignal): Promise<void> {
    const shouldWait = this.#crashedBeforeOutput || this.#announced.length > 0;
    const startupSettled = raceWithAbort(firstMessage, closed).then(
      () => (this.#crashedBeforeOutput = false),
      () => (this.#crashedBeforeOutput ||= Object(closed.reason).code === 'crashed'),
    );
    if (shouldWait) await waitWithTimeout(ANNOUNCEMENT_TIMEOUT_MS, startupSettled, systemClock);
  }
}
