import type { ProviderInfo } from '@llmorch/protocol';

/** A healthy provider that matches the task and has capacity. */
export interface Candidate extends ProviderInfo {
  /** The provider's index in the pool's `providers` option. */
  readonly index: number;
  /** The provider's current number of leases. */
  readonly busy: number;
}

/** Selects a provider when there are several `candidates`, which are in the order of the `providers` option. */
export interface Selector {
  (candidates: readonly Candidate[]): Candidate | undefined;
  /** The provider names that the selector refers to. `createPool` rejects unknown names. */
  readonly names?: readonly string[];
}

/** Selects providers in round-robin order. */
export function roundRobin(): Selector {
  let lastIndex = -1;
  return (candidates) => {
    const next = candidates.find(({ index }) => index > lastIndex) ?? candidates[0];
    lastIndex = next?.index ?? lastIndex;
    return next;
  };
}

/** Selects the first provider in `names` that has capacity, and otherwise the first candidate. */
export function preference(names: readonly string[] = []): Selector {
  const getRank = ({ name }: Candidate) => (names.includes(name) ? names.indexOf(name) : names.length);
  return Object.assign(createLowestScoreSelector(getRank), { names });
}

/** Selects the provider with the lowest ratio of `busy` to `maxConcurrent`. */
export function leastBusy(): Selector {
  return createLowestScoreSelector(({ busy, maxConcurrent }) => busy / maxConcurrent);
}

function createLowestScoreSelector(getScore: (candidate: Candidate) => number): Selector {
  return (candidates) => candidates.reduce((best, next) => (getScore(next) < getScore(best) ? next : best));
}
