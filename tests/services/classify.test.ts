import { classifyFailure, reportedError, serviceError } from '@llmorch/adapter-base';
import { traitsOf } from '@llmorch/protocol';
import { serviceErrors, serviceReply } from '@llmorch/testkit';
import { describe, expect, it } from 'vitest';
import { expectServiceError } from './expect-service-error.ts';

const getSecondsUntil = (time?: Date) => time && Math.round((time.getTime() - Date.now()) / 1000);

describe.each(Object.entries(serviceErrors))('the service error %s', (name, expected) => {
  it('derives its code and reset time from its status, headers and body', () => {
    expectServiceError(serviceError('p', { ...serviceReply(name), text: 'Failed.' }), expected);
  });

  if (expected.headers) return;
  it('derives them with classifyFailure from text that quotes the body inside another body', () => {
    const { status, body } = serviceReply(name);
    const text = `API error: ${JSON.stringify({ error: { message: JSON.stringify(body, null, 2) } })}`;
    expectServiceError(reportedError(classifyFailure(status, text), 'p', text), expected);
  });
});

it.each([400, 404, 422, 451])('allows failover for an unrecognized HTTP %i error', (status) => {
  const text = 'Your seat was moved to another galaxy.';
  for (const error of [serviceError('p', { status, text }), reportedError(classifyFailure(status, text), 'p', text)]) {
    expect({ code: error.code, ...traitsOf(error) }).toEqual({
      code: 'invalid_input',
      fault: 'unknown',
      failover: true,
    });
    expect(error.message).toContain(text);
  }
});

it("attributes an adapter's invalid_input error to the caller", () => {
  expect(traitsOf(reportedError('invalid_input', 'p', 'No such option.'))).toEqual({
    fault: 'caller',
    failover: false,
  });
});

it.each([
  [403, 'Project does not have access to model gpt-x', 'invalid_input'],
  [403, 'Forbidden', 'auth'],
  [503, 'The authentication service is down', 'upstream'],
  [undefined, 'socket hang up', 'upstream'],
  [undefined, '{"error":{"code":429,"message":"Slow down"}}', 'rate_limited'],
  [429, 'Rate limit reached on tokens per day (TPD)', 'quota_exhausted'],
  [400, 'Invalid value "orders per day" for tools[0].name', 'unknown_refusal'],
  [400, '{"error":"invalid_grant"}', 'auth'],
  [400, 'prompt token count of 130000 exceeds the limit of 128000', 'context_exceeded'],
])('classifies %s "%s" as %s', (status, text, code) => {
  expect(classifyFailure(status, text)).toBe(code);
});

it.each([
  [429, 'allowed', 'rate_limited'],
  [529, 'rejected', 'upstream'],
])("ignores the reset time of a subscription's window for an unrelated HTTP %i error", (status, window, code) => {
  const headers = { ...serviceReply('five-hour').headers, 'anthropic-ratelimit-unified-status': window };
  const error = serviceError('p', { status, text: 'Failed.', headers: { ...headers, 'retry-after': undefined } });
  expect([error.code, error.retryAt]).toEqual([code, undefined]);
});

it("uses the CLI's error code only if the service's response is not more specific", () => {
  const retryAt = new Date(Date.now() + 7_200_000);
  expect(serviceError('p', { status: 400, text: 'No.', code: 'auth' }).code).toBe('auth');
  expect(serviceError('p', { status: 403, text: 'Key limit exceeded', code: 'auth' }).code).toBe('quota_exhausted');
  expect(serviceError('p', { status: 429, text: 'No.', retryAt })).toMatchObject({ code: 'quota_exhausted', retryAt });
});

it.each([
  ['Try again in 3 hours, 17 minutes, 52 seconds.', 11_872],
  ['Resets in 9h22m20s.', 33_740],
  ['Please retry in 2000ms.', 2],
  ['Resets in 99999 days.', undefined],
  ['Claude AI usage limit reached|1749924000', undefined],
])('parses the reset time in "%s"', (text, seconds) => {
  expect(getSecondsUntil(serviceError('p', { status: 429, text }).retryAt)).toBe(seconds);
});

it.each(['"a', '\\', '1', 'retry in 1s', 'model '])('classifies megabytes of %j', (fragment) => {
  expect(serviceError('p', { status: 500, text: `retry in ${fragment.repeat(1e6)}` }).message.length).toBeLessThan(
    2200,
  );
});
