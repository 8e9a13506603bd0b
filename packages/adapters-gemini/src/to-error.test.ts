import { expect, it, onTestFinished, vi } from 'vitest';
import { toError } from './to-error.ts';

it.each([
  ['You have exhausted your capacity on this model. Your quota will reset after 2h3m4s.', 'quota_exhausted', 7_384_000],
  ['{"error":{"code":429,"message":"Please retry in 250ms."}}', 'rate_limited', 250],
  ['{"error":{"code":429,"message":"Please retry in 3600.5s."}}', 'quota_exhausted', 3_600_500],
  ['PROHIBITED_CONTENT', 'refused', undefined],
  ['MALFORMED_FUNCTION_CALL', 'upstream', undefined],
])('classifies %s', (text, code, retryAt) => {
  vi.setSystemTime(0);
  onTestFinished(() => void vi.useRealTimers());
  const error = toError('gemini', text, 500);
  expect([error.code, error.retryAt?.getTime()]).toEqual([code, retryAt]);
});
