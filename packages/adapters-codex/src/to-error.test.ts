import { describe, expect, it } from 'vitest';
import { isTransportFallback, parseRetryTime } from './to-error.ts';

describe("a usage limit's reset time", () => {
  const now = new Date(2027, 0, 2, 9, 30);

  it.each([
    ['… or try again at 8:19 PM.', new Date(2027, 0, 2, 20, 20)],
    ['Try again at Feb 1st, 2027 12:05 AM.', new Date(2027, 1, 1, 0, 6)],
    ['Try again later.', undefined],
  ])('is parsed from "%s" and rounded up', (text, expected) => expect(parseRetryTime(text, now)).toEqual(expected));
});

describe('a retry notification', () => {
  it.each([
    [404, 'ws', true],
    [401, 'wss', false],
    [404, 'https', false],
  ])('for status %i over %s is a transport fallback: %s', (httpStatusCode, scheme, expected) => {
    const failure = {
      message: 'Reconnecting... 2/5',
      codexErrorInfo: { responseStreamDisconnected: { httpStatusCode } },
      additionalDetails: `unexpected status ${httpStatusCode}, url: ${scheme}://127.0.0.1/v1/responses`,
    };
    expect(isTransportFallback(failure)).toBe(expected);
  });
});
