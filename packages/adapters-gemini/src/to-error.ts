import { type ReportedErrorCode, serviceError } from '@llmorch/adapter-base';
import type { LlmorchError } from '@llmorch/protocol';

/** Maps the CLI's retry reasons and the model's finish reasons to error codes. */
const ERROR_PATTERNS: readonly [RegExp, ReportedErrorCode][] = [
  [/^(NO_RESPONSE_TEXT|THINKING_ONLY_RESPONSE)$/, 'empty_response'],
  [/^MAX_TOKENS(_EXCEEDED)?$/, 'incomplete'],
  [/^(\w*(SAFETY|RECITATION|PROHIBITED_CONTENT)|BLOCKLIST|SPII|LANGUAGE|OTHER)(_BLOCKED)?$/, 'refused'],
  [/^QUOTA_EXCEEDED$/, 'rate_limited'],
];

export function toError(provider: string, text: string, status?: number): LlmorchError {
  const code = ERROR_PATTERNS.find(([pattern]) => pattern.test(text))?.[1];
  const embeddedStatus = /"code\\?": ?(\d{3})\b/.exec(text)?.[1];
  // The CLI reports 500 for an error that has no HTTP status.
  const reportedStatus = status === 500 ? undefined : status;
  return serviceError(provider, { text, code, status: embeddedStatus ? Number(embeddedStatus) : reportedStatus });
}
