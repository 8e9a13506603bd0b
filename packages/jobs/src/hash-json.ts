import { hash } from 'node:crypto';
import { canonicalJson } from '@llmorch/runtime';

/** Hashes `value` independently of key order. Results files store the hash, so the algorithm must not change. */
export function hashJson(value: unknown): string {
  return hash('sha256', canonicalJson(value)).slice(0, 16);
}
