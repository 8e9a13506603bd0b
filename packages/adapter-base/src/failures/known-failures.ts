import type { english } from '../messages.ts';

type ExtractErrorCode<Id> = Id extends `reported.${infer Code}` ? Code : never;

/**
 * The error codes that a CLI can report. `unknown_refusal` is a rejected request that either the task or the account
 * may have caused. It becomes an `invalid_input` error that allows failover to another provider.
 */
export type ReportedErrorCode = ExtractErrorCode<keyof typeof english> | 'unknown_refusal';

/** A classification rule. It matches if all of its `status`, `field` and `text` conditions that are set match. */
export interface KnownFailure {
  readonly code: ReportedErrorCode;
  readonly status?: readonly number[];
  /** Matched against the `name=value` lines of the headers and the body. */
  readonly field?: RegExp;
  readonly text?: RegExp;
}

/** Returns a pattern for one of `names` in any of the fields that vendors use for the error type. */
function createErrorNamePattern(...names: string[]): RegExp {
  return new RegExp(`^(code|type|status|reason|x-amzn-errortype)=(${names.join('|')})\\b`, 'im');
}

/**
 * Rules for failures with an unambiguous cause. The first match is used. The testkit's `service-errors.json` has real
 * response bodies for them, with sources.
 */
export const knownFailures: readonly KnownFailure[] = [
  // Alibaba reports its tokens-per-minute limit with OpenAI's code and text for an exhausted quota.
  { code: 'rate_limited', text: /error-code#token-limit/ },

  // Structured fields.
  { code: 'quota_exhausted', status: [429], field: /^anthropic-ratelimit-unified-status=rejected$/m },
  { code: 'quota_exhausted', field: /^quotaid=\w*(PerDay|Daily)/m },
  { code: 'quota_exhausted', text: /Quota exceeded for metric: \S+ limit: 0\b/ },
  { code: 'rate_limited', field: /^quotaid=\w*PerMinute|^reason=RATE_LIMIT_EXCEEDED$/m },
  {
    code: 'quota_exhausted',
    field: createErrorNamePattern('insufficient_quota', 'usage_limit_reached', 'usage_not_included'),
  },
  { code: 'quota_exhausted', field: createErrorNamePattern('billing_error', 'exceeded_current_quota_error') },
  { code: 'quota_exhausted', field: createErrorNamePattern('QUOTA_EXHAUSTED', '(Free|Go)UsageLimitError') },
  {
    code: 'auth',
    field: createErrorNamePattern('authentication_error', 'invalid_api_key', 'API_KEY_INVALID', 'UNAUTHENTICATED'),
  },
  {
    code: 'auth',
    field: createErrorNamePattern('ExpiredTokenException', 'deactivated_workspace', 'unsupported_country\\w+'),
  },
  { code: 'context_exceeded', field: createErrorNamePattern('context_length_exceeded', 'exceed_context_size_error') },
  { code: 'refused', field: createErrorNamePattern('content_filter', 'content_policy_violation') },
  { code: 'invalid_input', field: createErrorNamePattern('model_not_found') },
  { code: 'quota_exhausted', status: [402] },

  // Text patterns, for services without structured fields and CLIs that omit them. Billing and quota errors first.
  { code: 'rate_limited', text: /(limit|quota).{0,200}per[ -]?min|Too many tokens, please wait/i },
  { code: 'rate_limited', text: /(retry in|reset after) [\d.]+m?s\b/i },
  { code: 'quota_exhausted', text: /(out of|requires more) (extra usage|credits)|extra usage is required/i },
  { code: 'quota_exhausted', text: /credit balance|credits are depleted|insufficient[_ ](balance|credits|quota)/i },
  { code: 'quota_exhausted', text: /usage[_ ]limit|spending cap|key limit exceeded|hit your .{0,20}limit/i },
  { code: 'quota_exhausted', text: /(quota|limit) (is |has been )?exhausted|exhausted your|quota reached/i },
  {
    code: 'quota_exhausted',
    text: /(limit|quota).{0,200}per[ -]?day|daily (quota|limit)|(hour|week|month) allocated quota/i,
  },
  { code: 'quota_exhausted', text: /check your plan and billing|usage not included|free usage exceeded/i },
  // Authentication and account errors.
  { code: 'auth', status: [401] },
  { code: 'auth', text: /organization has been disabled|disabled organization|deactivated_workspace/i },
  { code: 'auth', text: /(invalid|incorrect) (x-)?api[ _-]key|api key (not valid|expired)/i },
  { code: 'auth', text: /invalid_grant|refresh_token_(reused|expired|invalidated)/ },
  { code: 'auth', text: /security token included in the request is (expired|invalid)/i },
  { code: 'auth', text: /user location is not supported|region, or territory not supported/i },
  // Errors caused by the task.
  { code: 'context_exceeded', text: /context[_ ](length|window|size)|(prompt|input) is too long/i },
  { code: 'context_exceeded', text: /exceeds the maximum number of tokens|Range of input length should be/i },
  { code: 'context_exceeded', text: /maximum prompt length|reduce the length of the messages|model token limit/i },
  { code: 'context_exceeded', text: /prompt token count of \d+ exceeds|too many input tokens/i },
  { code: 'refused', text: /blocked by content filtering/i },
  { code: 'invalid_input', text: /model is not supported|model\b.{0,80} (does not exist|not found)/i },
  // The account is valid, but has no access to the model that this task requested.
  { code: 'invalid_input', status: [403, 404], text: /\bmodel\b/i },
];

/** Rules that apply if no entry of `knownFailures` matches and the CLI reports no error code. */
export const fallbackFailures: readonly KnownFailure[] = [
  { code: 'rate_limited', status: [429] },
  { code: 'context_exceeded', status: [413] },
  { code: 'upstream', status: [408, 409, 499] },
  { code: 'auth', status: [403] },
  { code: 'auth', text: /unauthori[sz]ed|unauthenticated|authentication/i },
  { code: 'rate_limited', text: /rate[ _-]?limit|too many requests|throttl|resource[_ ](has been )?exhausted/i },
];
