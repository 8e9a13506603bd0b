import { join } from 'node:path';
import { inspect } from 'node:util';

/** Matches no known key pattern and is passed only to the provider, so only that provider's masker can mask it. */
export const KEY = 'QXZV-harbour-WJKQ';

/** Options for a `pipe` provider whose executable writes its key to every output channel. */
export const leakyAgent = {
  command: 'node',
  args: [join(import.meta.dirname, 'leaky-agent.js')],
  allowedBinaries: ['node'],
  env: { SERVICE_TOKEN: KEY },
};

/** Returns the lines of `value` that contain the start or end of `KEY`, including hidden properties and causes. */
export function findLeaks(value: unknown): string[] {
  const inspectOptions = { depth: null, maxArrayLength: null, maxStringLength: null, showHidden: true };
  const text = typeof value === 'string' ? value : inspect(value, inspectOptions);
  return text.split('\n').filter((line) => /QXZV|WJKQ/.test(line));
}
