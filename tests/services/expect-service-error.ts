import type { LlmorchError } from '@llmorch/protocol';
import type { ServiceError } from '@llmorch/testkit';
import { expect } from 'vitest';

/** Some services round the reset time to the minute, and a CLI may report it with a delay. */
const TOLERANCE_SECONDS = 90;

/** Asserts that `error` has one of `codes`, has no `fault` override, and has a `retryAt` that matches `resetsIn`. */
export function expectServiceError(error: LlmorchError, { codes, resetsIn }: ServiceError): void {
  expect(codes, error.message).toContain(error.code);
  expect(error.fault, error.message).toBeUndefined();
  const seconds = error.retryAt && (error.retryAt.getTime() - Date.now()) / 1000;
  if (resetsIn === undefined) expect(seconds, error.message).toBeUndefined();
  else expect(Math.abs(Number(seconds) - resetsIn), `retryAt of: ${error.message}`).toBeLessThan(TOLERANCE_SECONDS);
}
