import { type ReportedErrorCode, reportedError, serviceError } from '@llmorch/adapter-base';
import type { LlmorchError } from '@llmorch/protocol';
import type { ClaudeCodeSession } from './session.ts';
import type * as wire from './wire.ts';

const CODE_BY_KIND: Readonly<Record<string, ReportedErrorCode>> = {
  authentication_failed: 'auth',
  oauth_org_not_allowed: 'auth',
  account_on_hold: 'auth',
  verification_required: 'auth',
  cloud_credential_error: 'auth',
  billing_error: 'quota_exhausted',
  model_not_found: 'invalid_input',
  max_output_tokens: 'incomplete',
};

const CODE_BY_REASON: Readonly<Record<string, ReportedErrorCode>> = {
  prompt_too_long: 'context_exceeded',
  blocking_limit: 'context_exceeded',
  rapid_refill_breaker: 'context_exceeded',
  model_context_window_exceeded: 'context_exceeded',
  image_error: 'invalid_input',
  refusal: 'refused',
};

export const OUTPUT_RETRIES_EXHAUSTED = 'structured_output_retry_exhausted';

/** Converts a failure of the model service. `kind` is the CLI's error type, such as `authentication_failed`. */
export function toServiceError(session: ClaudeCodeSession, text: string, failure: wire.ApiFailure): LlmorchError {
  const { error: kind, error_status: status, usage_limit } = failure;
  const { provider } = session.context;
  const limit = usage_limit ? { resetsAt: usage_limit.resets_at } : session.connection.usageLimit;
  const retryAt = limit?.resetsAt === undefined ? undefined : new Date(limit.resetsAt * 1000);
  const isQuotaExhausted = limit && kind === 'rate_limit' && (!retryAt || retryAt > new Date());
  if (isQuotaExhausted) return reportedError('quota_exhausted', provider, text, retryAt);
  if (kind === 'authentication_failed' && session.isTokenRefreshPending())
    return reportedError('upstream', provider, text);
  // The CLI reports any body that contains "x-api-key" this way, also a 400 that only echoes the prompt.
  if (status === 400 && text.startsWith('Invalid API key')) return reportedError('unknown_refusal', provider, text);
  return serviceError(provider, { text, status: status ?? undefined, code: CODE_BY_KIND[kind] });
}

/** Returns the error in `result`, or `undefined`. A result with the subtype `success` can also be a failure. */
export function toError(
  session: ClaudeCodeSession,
  result: wire.ResultMessage,
  failureKind: string,
): LlmorchError | undefined {
  const { provider } = session.context;
  const { subtype, terminal_reason: reason = 'completed', stop_reason: stopReason } = result;
  const failed = result.is_error || subtype !== 'success';
  const text = (failed && (result.result || result.errors?.join('\n'))) || `${reason} (${stopReason})`;
  const code = CODE_BY_REASON[reason] ?? CODE_BY_REASON[stopReason ?? ''];
  if (code) return reportedError(code, provider, text);
  if (failed && ['completed', 'api_error', 'model_error'].includes(reason)) {
    return toServiceError(session, text, { error: failureKind, error_status: result.api_error_status });
  }
  if (reason === OUTPUT_RETRIES_EXHAUSTED) return undefined;
  const isIncomplete = reason !== 'completed' || stopReason === 'max_tokens';
  return isIncomplete ? reportedError('incomplete', provider, text) : undefined;
}
