import { createInputError, LlmorchError } from '@llmorch/protocol';
import { classifyDetails, type FailureClassification, isLimitCode } from './failures/classify.ts';
import { type ServiceResponse, toFailureDetails } from './failures/failure-details.ts';
import type { ReportedErrorCode } from './failures/known-failures.ts';
import { parseResetTime } from './failures/reset-time.ts';
import { message } from './messages.ts';
import { truncateText } from './truncate-text.ts';

export type ServiceFailure = ServiceResponse & FailureClassification;

const MAX_DETAIL_LENGTH = 2000;

/** Creates the error for a model service failure. The error code and reset time are derived from `failure`. */
export function serviceError(provider: string, failure: ServiceFailure): LlmorchError {
  const { code, retryAt } = classifyDetails(toFailureDetails(failure), failure);
  return toError(code, provider, failure.text, retryAt);
}

/** Creates the error for a CLI-reported failure. For a limit, `retryAt` defaults to the time parsed from `text`. */
export function reportedError(code: ReportedErrorCode, provider: string, text: string, retryAt?: Date): LlmorchError {
  if (isLimitCode(code)) retryAt ??= parseResetTime(toFailureDetails({ text }));
  return toError(code, provider, text, retryAt);
}

function toError(code: ReportedErrorCode, provider: string, text: string, retryAt: Date | undefined): LlmorchError {
  const params = { provider, detail: truncateText(text, MAX_DETAIL_LENGTH).trim() };
  return code === 'unknown_refusal'
    ? createInputError(message('failure.unknownRefusal', params), { provider, fault: 'unknown' })
    : new LlmorchError(code, message(`reported.${code}`, params), { provider, retryAt });
}
