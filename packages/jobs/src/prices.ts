import { createInputError, type ProviderInfo, type Usage } from '@llmorch/protocol';
import type { BudgetUnit } from './executor.ts';
import { message } from './messages.ts';

export function getUsageAmount(usage: Usage, currency: BudgetUnit): number | undefined {
  if (currency === 'usd') return usage.costUsd;
  const { inputTokens, outputTokens } = usage;
  return (inputTokens ?? outputTokens) === undefined ? undefined : (inputTokens ?? 0) + (outputTokens ?? 0);
}

export function isUnpriced({ capabilities, metadata }: Pick<ProviderInfo, 'capabilities' | 'metadata'>): boolean {
  return !capabilities.cost && !metadata.prices;
}

/** Adds `costUsd` from the provider's configured prices, unless `usage` has it. */
export function addEstimatedCost(usage: Usage, provider: ProviderInfo | undefined): Usage {
  const prices = provider?.metadata.prices;
  if (!prices || usage.costUsd !== undefined || getUsageAmount(usage, 'tokens') === undefined) return usage;
  const { inputTokens = 0, outputTokens = 0, cachedInputTokens: cached = 0 } = usage;
  const { input, output, cachedInput = input } = prices;
  return { ...usage, costUsd: ((inputTokens - cached) * input + cached * cachedInput + outputTokens * output) / 1e6 };
}

/** Returns `after` minus `before`. `costUsd` is negative if a reported cost replaced a higher estimate. */
export function subtractUsage(before: Usage, after: Usage): Usage {
  const definedEntries = Object.entries(after).filter(([, value]) => value !== undefined);
  return Object.fromEntries(definedEntries.map(([name, value]) => [name, value - (before[name as keyof Usage] ?? 0)]));
}

export function requirePrices(providers: readonly ProviderInfo[]): void {
  const unpriced = providers.find(isUnpriced);
  if (unpriced) throw createInputError(message('batch.noPrices', { provider: unpriced.name }));
}
