import type { FailureDetails } from './failure-details.ts';

const MINUTE_MS = 60_000;
const UNIT_MS: Readonly<Record<string, number>> = { d: 86_400_000, h: 3_600_000, m: MINUTE_MS, s: 1000, ms: 1 };
const AMOUNT_PATTERN = /(\d{1,9}(?:\.\d{1,9})?) ?(ms|[dhms])[a-z]*/gi;
const DURATION_PATTERN = `((?:${AMOUNT_PATTERN.source},? ?)+)`;
/** A longer wait is treated as a parse error, since it would disable the provider indefinitely. */
const MAX_WAIT_MS = 366 * 86_400_000;

/** Reset time formats, most precise first. Each parser returns milliseconds since the epoch. */
const RESET_TIME_FORMATS: readonly [
  source: 'fields' | 'text',
  pattern: RegExp,
  parse: (match: string, now: number) => number,
][] = [
  // Anthropic sends the subscription window's reset time in every response, so `rejected` is also required.
  ['fields', /^(?=.*unified-status=rejected).*anthropic-ratelimit-unified-reset=(\d{10})/s, parseEpoch],
  ['fields', /^(?:resets_at|x-ratelimit-reset)=(\d{10,13})$/m, parseEpoch],
  ['fields', /^(?:resets_in_seconds|retry-after|retrydelay|quotaresetdelay)=([\d.]+)s?$/m, addSeconds],
  ['fields', /^retry-after=(.+ GMT)$/m, Date.parse],
  ['text', /limit reached\|(\d{10})\b/, parseEpoch],
  ['text', /regain access on ([\d-]{10} at \d\d:\d\d) UTC/, (match) => Date.parse(`${match.replace(' at ', 'T')}Z`)],
  // A time zone is required: a timestamp without one, as Z.ai sends, could be off by hours.
  ['text', /resets? at ([\d-]{10}T[\d:.]+(?:Z|[+-]\d\d:\d\d))/i, Date.parse],
  [
    'text',
    new RegExp(`(?:retry in|resets? (?:in|after)) ${DURATION_PATTERN}`, 'i'),
    (match, now) => now + parseDurationMs(match),
  ],
  // OpenAI reports a delay of a few seconds until the next request is allowed. The CLIs wait for those themselves.
  [
    'text',
    new RegExp(`try again in ${DURATION_PATTERN}`, 'i'),
    (match, now) => now + discardShortDelay(parseDurationMs(match)),
  ],
];

/** Returns the reset time of the rate limit or quota in `details`, or `undefined` if there is no valid one. */
export function parseResetTime(details: FailureDetails, now = Date.now()): Date | undefined {
  for (const [source, pattern, parseTimestamp] of RESET_TIME_FORMATS) {
    const match = pattern.exec(details[source])?.[1];
    const waitMs = match === undefined ? Number.NaN : parseTimestamp(match, now) - now;
    if (waitMs >= 0 && waitMs <= MAX_WAIT_MS && !isSpuriousResetTime(details, waitMs)) return new Date(now + waitMs);
  }
  return undefined;
}

/** Google reports the end of the current minute even if the daily quota is exhausted or is 0. */
function isSpuriousResetTime({ fields, text }: FailureDetails, waitMs: number): boolean {
  return waitMs <= MINUTE_MS && (/^quotaid=\w*PerDay/m.test(fields) || /\blimit: 0\b/.test(text));
}

function parseEpoch(digits: string): number {
  return Number(digits.padEnd(13, '0'));
}

function addSeconds(seconds: string, now: number): number {
  return now + Number(seconds) * 1000;
}

function parseDurationMs(duration: string): number {
  const amounts = [...duration.toLowerCase().matchAll(AMOUNT_PATTERN)];
  return amounts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (UNIT_MS[unit] ?? 0), 0);
}

function discardShortDelay(ms: number): number {
  return ms > MINUTE_MS ? ms : Number.NaN;
}
