import { limits } from '@llmorch/protocol';

/** Serializes `value` with sorted keys, so equal values give equal text. */
export function canonicalJson(value: unknown): string {
  const sortKeys = (_key: string, item: unknown) =>
    typeof item === 'object' && item !== null && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : item;
  return JSON.stringify(value, sortKeys);
}

/** Whether `value` is nested more than `maxDepth` levels or is cyclic, which would overflow recursive code. */
export function isTooDeep(value: unknown, maxDepth: number = limits.depth): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return maxDepth === 0 || Object.values(value).some((item) => isTooDeep(item, maxDepth - 1));
}
