/**
 * The source of an error. `agent` counts against one agent's breaker, `provider` against the provider's, and the others
 * against none. `unknown` is a rejection by a model service that either the task or the account may have caused.
 */
export type Fault = 'caller' | 'agent' | 'provider' | 'machine' | 'unknown';

/**
 * Distinguishes errors that share a code. `preempted`: a batch gave the task's slot to another. `killed`: the process
 * that ran the task died. `locked`: another process holds the file. `too_large`: the input exceeds a size limit.
 * `git_failed`: a git command failed, with `exitCode`.
 */
export type ErrorReason = 'preempted' | 'killed' | 'locked' | 'too_large' | 'git_failed';

export interface ErrorTraits {
  readonly fault: Fault;
  /** Whether another provider may be tried. */
  readonly failover: boolean;
}

export const errorCodes = {
  invalid_input: { fault: 'caller', failover: false },
  not_installed: { fault: 'provider', failover: true },
  unsupported_version: { fault: 'provider', failover: true },
  not_allowed: { fault: 'caller', failover: false },
  no_match: { fault: 'caller', failover: false },
  queue_full: { fault: 'caller', failover: false },
  closed: { fault: 'caller', failover: false },
  cancelled: { fault: 'caller', failover: false },
  auth: { fault: 'provider', failover: true },
  rate_limited: { fault: 'provider', failover: true },
  quota_exhausted: { fault: 'provider', failover: true },
  upstream: { fault: 'provider', failover: true },
  timeout: { fault: 'caller', failover: false },
  stalled: { fault: 'agent', failover: true },
  crashed: { fault: 'agent', failover: true },
  protocol: { fault: 'agent', failover: true },
  response_too_large: { fault: 'caller', failover: false },
  empty_response: { fault: 'provider', failover: true },
  incomplete: { fault: 'caller', failover: false },
  refused: { fault: 'caller', failover: false },
  context_exceeded: { fault: 'caller', failover: false },
  permission_denied: { fault: 'caller', failover: false },
  invalid_output: { fault: 'caller', failover: false },
  resume_failed: { fault: 'caller', failover: false },
  budget_exceeded: { fault: 'caller', failover: false },
  internal: { fault: 'machine', failover: false },
} as const satisfies Record<string, ErrorTraits>;

export type ErrorCode = keyof typeof errorCodes;

/** Whether `code` means that a provider cannot work until a person installs, upgrades or logs in to it. */
export function needsUserAction(code: string): boolean {
  return code === 'auth' || code === 'not_installed' || code === 'unsupported_version';
}

/** An unknown `code`, as from a later release, counts against no breaker and does not fail over. */
export function traitsOf({ code, fault }: { code: string; fault?: Fault }): ErrorTraits {
  const defaults = Object.hasOwn(errorCodes, code) ? errorCodes[code as ErrorCode] : errorCodes.invalid_input;
  return fault ? { fault, failover: defaults.failover || fault === 'unknown' } : defaults;
}
