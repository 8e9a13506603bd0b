import { type FailureDetails, toFailureDetails } from './failure-details.ts';
import { fallbackFailures, type KnownFailure, knownFailures, type ReportedErrorCode } from './known-failures.ts';
import { parseResetTime } from './reset-time.ts';

/** A limit that resets later than this is classified as `quota_exhausted`, regardless of the service's error code. */
const MAX_RATE_LIMIT_MS = 5 * 60_000;
/** The words that can precede an account problem in a message, as in "You have reached your specified API usage limits". */
const ACCOUNT_SUBJECT =
  /[\w.]+|the |this |you(?:'re|'ve| are| have| exceeded) [\w ,]{0,50}|your (?!prompt|input|message|request)(?:\w+ ){0,5}/;

/** An error code and reset time. Those from the CLI are used only if the service response has no more specific ones. */
export interface FailureClassification {
  readonly code?: ReportedErrorCode;
  readonly retryAt?: Date;
}

/** Classifies a model service failure by its HTTP `status`, if known, and its error `text`. */
export function classifyFailure(status: number | undefined, text: string): ReportedErrorCode {
  return classifyDetails(toFailureDetails({ status, text })).code;
}

export function classifyDetails(
  details: FailureDetails,
  cliClassification: FailureClassification = {},
): FailureClassification & { code: ReportedErrorCode } {
  const code = findErrorCode(knownFailures, details) ?? cliClassification.code ?? classifyByStatus(details);
  if (!isLimitCode(code)) return { code };
  const retryAt = parseResetTime(details) ?? cliClassification.retryAt;
  return { code: Number(retryAt) - Date.now() > MAX_RATE_LIMIT_MS ? 'quota_exhausted' : code, retryAt };
}

export function isLimitCode(code: ReportedErrorCode): boolean {
  return code === 'rate_limited' || code === 'quota_exhausted';
}

function classifyByStatus(details: FailureDetails): ReportedErrorCode {
  const { status = 0 } = details;
  if (status >= 500) return 'upstream';
  return findErrorCode(fallbackFailures, details) ?? (status >= 400 ? 'unknown_refusal' : 'upstream');
}

function findErrorCode(table: readonly KnownFailure[], details: FailureDetails): ReportedErrorCode | undefined {
  const isMatch = ({ code, status, field, text }: KnownFailure) =>
    (status?.includes(details.status ?? 0) ?? true) &&
    (field?.test(details.fields) ?? true) &&
    (!text || matchesText(code, text, details));
  return table.find(isMatch)?.code;
}

/** Echoed input need not be quoted, so a rejection is attributed to the account only by the start of a message. */
function matchesText(code: ReportedErrorCode, pattern: RegExp, { rejectedInput, text }: FailureDetails): boolean {
  if (!rejectedInput || !(code === 'auth' || isLimitCode(code))) return pattern.test(text);
  return new RegExp(`^(?:${ACCOUNT_SUBJECT.source})?(?:${pattern.source})`, 'im').test(text);
}
