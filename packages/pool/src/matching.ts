import type { Message, Provider } from '@llmorch/protocol';
import { createInputError, getErrorMessage, getUnsupportedReason, LlmorchError } from '@llmorch/protocol';
import type { LeaseRequest } from './contract.ts';
import { message } from './messages.ts';
import type { ProviderPool } from './provider-pool.ts';
import type { Candidate, Selector } from './selectors.ts';

const FEATURES = ['vision', 'streaming', 'tools', 'resume', 'steer'] as const;

/** Returns the pools that match `request`, regardless of load. Returns the same array if all of them match. */
export function findMatchingPools(pools: readonly ProviderPool[], request: LeaseRequest): readonly ProviderPool[] {
  const { providers, prefer } = request;
  if (prefer !== undefined) getPoolByName(pools, prefer);
  let allowed = pools;
  if (providers) {
    const listed = providers.map((name) => getPoolByName(pools, name));
    allowed = request.inOrder ? [...new Set(listed)] : pools.filter((pool) => listed.includes(pool));
  }
  if (allowed.length > 0 && allowed.every(({ provider }) => !getMismatchReason(provider, request))) return allowed;
  const matchingPools = allowed.filter(({ provider }) => !getMismatchReason(provider, request));
  if (matchingPools.length > 0) return matchingPools;
  const [first = '', ...others] = allowed.flatMap(({ provider }) => getMismatchReason(provider, request) ?? []);
  const reasons = others.reduce<Message | string>((first, rest) => message('pool.reasons', { first, rest }), first);
  throw new LlmorchError('no_match', message('pool.noMatch', { reasons }));
}

export function getPoolByName(pools: readonly ProviderPool[], provider: string): ProviderPool {
  const providerPool = pools.find((pool) => pool.provider.name === provider);
  if (providerPool) return providerPool;
  const providers = pools.map((pool) => pool.provider.name).join(', ');
  throw createInputError(message('pool.unknownProvider', { provider, providers }));
}

export function hasCapacityFor(pools: readonly ProviderPool[], request: LeaseRequest): boolean {
  return request.inOrder ? selectFirstInOrder(pools) !== undefined : pools.some((pool) => pool.hasCapacity);
}

function selectFirstInOrder(pools: readonly ProviderPool[]): ProviderPool | undefined {
  const first = pools.length === 1 ? pools[0] : pools.find(({ health }) => !health.pause);
  return first?.hasCapacity ? first : undefined;
}

/** Returns the provider pool to use for the request, or `undefined` if none has capacity. */
export function selectPool(
  pools: readonly ProviderPool[],
  { prefer, inOrder }: LeaseRequest,
  selector: Selector,
): ProviderPool | undefined {
  if (inOrder || pools.length === 1) return selectFirstInOrder(pools);
  const availablePools = pools.filter((pool) => pool.hasCapacity);
  if (availablePools.length <= 1) return availablePools[0];
  const preferred = availablePools.find(({ provider }) => provider.name === prefer);
  if (preferred) return preferred;
  let name: string | undefined;
  try {
    name = selector(availablePools.map(toCandidate))?.name;
  } catch (cause) {
    const errorMessage = message('task.callbackThrew', { callback: 'selector', detail: getErrorMessage(cause) });
    throw createInputError(errorMessage, { cause });
  }
  const selected = availablePools.find(({ provider }) => provider.name === name);
  if (!selected) throw createInputError(message('pool.badSelection'));
  return selected;
}

function toCandidate({ provider, index, load }: ProviderPool): Candidate {
  const { name, adapter, capabilities, metadata, maxConcurrent } = provider;
  return { name, adapter, capabilities, metadata, maxConcurrent, index, busy: load.leases };
}

function getMismatchReason(candidate: Provider, { needs, settings }: LeaseRequest): Message | undefined {
  if (needs) {
    const { name: provider, capabilities, metadata } = candidate;
    const need = FEATURES.find((feature) => needs[feature] && !capabilities[feature]);
    if (need) return message('pool.lacks', { provider, need });
    const [size, requiredSize] = [metadata.contextSize ?? capabilities.contextSize, needs.contextSize];
    if (requiredSize && !size) return message('pool.contextUnknown', { provider });
    if (requiredSize && size && size < requiredSize)
      return message('pool.contextTooSmall', { provider, size, needed: requiredSize });
  }
  return getUnsupportedReason(candidate, settings);
}
