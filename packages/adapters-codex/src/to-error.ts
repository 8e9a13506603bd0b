import { type ReportedErrorCode, reportedError, serviceError } from '@llmorch/adapter-base';
import type { LlmorchError } from '@llmorch/protocol';
import { RpcError } from '@llmorch/transport-pipe';
import type { AppServer } from './app-server.ts';
import type { CodexFailure } from './wire.ts';

const INTERNAL_ERROR = -32603;
const MINUTE_MS = 60_000;

const CODE_BY_ERROR_INFO = new Map<unknown, ReportedErrorCode>([
  ['contextWindowExceeded', 'context_exceeded'],
  ['usageLimitExceeded', 'quota_exhausted'],
  ['apiKeySpendLimitExceeded', 'quota_exhausted'],
  ['projectSpendLimitExceeded', 'quota_exhausted'],
  ['organizationSpendLimitExceeded', 'quota_exhausted'],
  ['rateLimitExceeded', 'rate_limited'],
  ['unauthorized', 'auth'],
  ['modelNotFound', 'invalid_input'],
  ['cyberPolicy', 'refused'],
  ['bioPolicy', 'refused'],
  ['misalignmentPolicyViolation', 'refused'],
  ['inferenceHookDenied', 'refused'],
  ['sessionBudgetExceeded', 'incomplete'],
  ['tooManyDenials', 'incomplete'],
]);

export function toError({ context, getQuotaResetTime }: AppServer, failure: CodexFailure): LlmorchError {
  const text = failure.additionalDetails ?? failure.message;
  const code = CODE_BY_ERROR_INFO.get(failure.codexErrorInfo) ?? getIncompleteResponseCode(text);
  // For HTTP 400, Codex forwards only the response body, without the status.
  const isBadRequest = failure.codexErrorInfo === 'badRequest' || /^\s*\{|"invalid_request_error"/.test(text);
  const status = getHttpStatus(failure) ?? (isBadRequest ? 400 : undefined);
  const retryAt = code === 'quota_exhausted' ? (getQuotaResetTime() ?? parseRetryTime(text, new Date())) : undefined;
  const error = serviceError(context.provider, { text, status, code, retryAt });
  // Only a new process loads new credentials.
  if (error.code === 'auth') context.retire();
  return error;
}

function getIncompleteResponseCode(text: string): ReportedErrorCode | undefined {
  if (!text.includes('Incomplete response')) return undefined;
  return text.includes('content_filter') ? 'refused' : 'incomplete';
}

function getHttpStatus({ codexErrorInfo }: CodexFailure): number | undefined {
  const { httpStatusCode } = Object(Object.values(Object(codexErrorInfo))[0]);
  return typeof httpStatusCode === 'number' ? httpStatusCode : undefined;
}

/** Whether `failure` is a blocked WebSocket connection, after which Codex falls back to HTTP. */
export function isTransportFallback(failure: CodexFailure): boolean {
  const isBlocked = [403, 404, 405, 501].includes(getHttpStatus(failure) ?? 0);
  return isBlocked && /url: wss?:/.test(failure.additionalDetails ?? '');
}

/** Parses "try again at 8:19 PM" or "… at Jan 5th, 2027 8:19 PM" as local time. Adds a minute for truncated seconds. */
export function parseRetryTime(text: string, now: Date): Date | undefined {
  const [, day, time] = /try again at (?:(\w+ \d+\w\w, \d{4}) )?(\d+:\d\d [AP]M)/i.exec(text) ?? [];
  const timestampMs = Date.parse(`${day?.replace(/\w\w,/, ',') ?? now.toDateString()} ${time}`);
  return time && timestampMs ? new Date(timestampMs + MINUTE_MS) : undefined;
}

/** Converts an `RpcError` caused by the task or the user's settings to `invalid_input`. Returns others unchanged. */
export function toRequestError(provider: string, error: unknown): unknown {
  if (!(error instanceof RpcError)) return error;
  const isInternalError = error.code === INTERNAL_ERROR && !/MCP server|config|rules/.test(error.message);
  return isInternalError ? error : reportedError('invalid_input', provider, error.message);
}
