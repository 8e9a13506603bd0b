import type { Usage } from '@llmorch/protocol';

const USAGE_FIELDS = ['inputTokens', 'outputTokens', 'cachedInputTokens', 'costUsd'] as const;

export function addUsage(first: Usage, second: Usage): Usage {
  const sum: Usage = {};
  for (const field of USAGE_FIELDS) {
    if ((first[field] ?? second[field]) !== undefined) sum[field] = (first[field] ?? 0) + (second[field] ?? 0);
  }
  return sum;
}

/** Returns the difference between two cumulative totals. A total that decreased is treated as reset to zero. */
export function getUsageDelta(before: Usage, total: Usage): Usage {
  const delta: Usage = {};
  for (const field of USAGE_FIELDS) {
    const [current, previous] = [total[field], before[field] ?? 0];
    if (current !== undefined) delta[field] = current >= previous ? current - previous : current;
  }
  return delta;
}
