import { type BudgetUnit, getUsageAmount } from '@llmorch/jobs';
import type { Usage } from '@llmorch/protocol';
import { message } from '../messages.ts';
import type { Formatter } from './formatter.ts';

/** Formats cost and tokens. `isCostPartial` means that a provider has no prices, so the cost is a lower bound. */
export function formatUsage(
  usage: Usage,
  { language, sanitize }: Formatter,
  { budget = {}, isCostPartial }: { budget?: Partial<Record<BudgetUnit, number>>; isCostPartial?: boolean } = {},
): string[] {
  return (['usd', 'tokens'] as const).flatMap((unit) => {
    const [used, limit] = [getUsageAmount(usage, unit), budget[unit]];
    const formatValue = (amount: number) => formatAmount(amount, unit, language);
    if (used === undefined && limit === undefined) return [];
    const amountText =
      limit === undefined
        ? `${isCostPartial && unit === 'usd' ? '≥ ' : ''}${formatValue(used ?? 0)}`
        : message('batch.spentOf', { spent: formatValue(used ?? 0), budget: formatValue(limit) });
    return sanitize(unit === 'usd' ? amountText : message('batch.tokens', { tokens: amountText }));
  });
}

export function formatDuration(milliseconds: number, language: string): string {
  const seconds = Math.max(1, milliseconds / 1000);
  const [unit, unitSeconds] = seconds < 90 ? ['second', 1] : seconds < 5400 ? ['minute', 60] : ['hour', 3600];
  return formatNumber(seconds / unitSeconds, language, {
    style: 'unit',
    unit,
    maximumFractionDigits: unit === 'hour' ? 1 : 0,
  });
}

export function formatAmount(amount: number, unit: BudgetUnit, language: string): string {
  const options: Intl.NumberFormatOptions =
    unit === 'usd'
      ? { style: 'currency', currency: 'USD', maximumFractionDigits: amount < 0.1 ? 4 : 2 }
      : { notation: 'compact', maximumFractionDigits: amount < 1000 ? 0 : 1 };
  return formatNumber(amount, language, options);
}

const numberFormatCache = new Map<string, Intl.NumberFormat>();

/** Caches `Intl.NumberFormat` instances, which are slow to construct and used thousands of times per report. */
export function formatNumber(value: number, language: string, options: Intl.NumberFormatOptions = {}): string {
  const key = language + JSON.stringify(options);
  return numberFormatCache.getOrInsertComputed(key, () => new Intl.NumberFormat(language, options)).format(value);
}
