// The retry and failover policy. These functions are pure and read no clock, so every rule can be tested with data.
import { type ErrorCode, type LlmorchError, limits, type ProviderSnapshot, traitsOf } from '@llmorch/protocol';

/** The attempt limit on a provider that reports a reset time, or that the pool is probing. */
const MAX_ATTEMPTS_PER_PROVIDER = 5;
/** The attempt limit for a task with `patient` set, across all providers. */
const MAX_PATIENT_ATTEMPTS = 10;
/** Retried with backoff if `patient` is set. Any other provider error is then retried once on that provider. */
const TRANSIENT_CODES: readonly ErrorCode[] = ['rate_limited', 'quota_exhausted', 'upstream', 'crashed'];
const INITIAL_BACKOFF_MS = 200;
const BACKOFF_FACTOR = 1.7;

export interface AttemptFailure {
  readonly provider: string;
  readonly error: Pick<LlmorchError, 'code' | 'fault' | 'retryAt'>;
  /** `retrying` means that the turn was aborted while the CLI was still retrying internally. */
  readonly stage: 'start' | 'open' | 'turn' | 'retrying';
  readonly time: number;
  /** Whether the provider's breaker was open or half-open after the failure. */
  readonly paused: boolean;
  /** Whether the agent process may have been shared with other tasks. */
  readonly shared: boolean;
}

export interface RecoveryState {
  /** The task's failures, oldest first. It is not empty, and the decision is for the last one. */
  readonly history: readonly AttemptFailure[];
  /** The number of attempts before `history`, if the task was requeued. */
  readonly previousAttempts: number;
  /** The providers that match the task. */
  readonly providers: readonly ProviderSnapshot[];
  /** Whether a tool with side effects has run and no `rollback` is available. */
  readonly irreversible: boolean;
  readonly patient: boolean;
  readonly escalate: boolean;
  /** A random number from 0 to 1. */
  readonly jitter: number;
}

export type RecoveryDecision =
  | { readonly action: 'fail' }
  /** `failover` (another provider) and `retry` (the same provider) are immediate. `wait` continues at `until`. */
  | {
      readonly action: 'failover' | 'retry' | 'wait';
      readonly until: number;
      /** The provider that is available first. `providers` lists all that may run the next attempt. */
      readonly firstProvider: string;
      readonly providers: readonly string[];
      /** Whether to use a dedicated agent, because this task or another in the same process may have caused a crash. */
      readonly exclusive: boolean;
    };

/** The input of a rule, for one provider. */
interface RuleInput extends RecoveryState {
  readonly providerFailures: readonly AttemptFailure[];
  /** The provider's last failure or, if it has none, the task's. */
  readonly failure: AttemptFailure;
  readonly lastFailure: AttemptFailure;
}

interface RetryRule {
  readonly name: string;
  matches(input: RuleInput): boolean;
  /** Returns the earliest time of the provider's next attempt. A rule without it excludes the provider. */
  getDueTime?(input: RuleInput): number;
}

const getFailureTime = ({ failure }: RuleInput) => failure.time;

/** The first matching rule decides for a provider. If none matches, the provider is excluded. */
export const RETRY_RULES: readonly RetryRule[] = [
  {
    name: 'attempt-limit',
    matches: ({ history, previousAttempts }) => previousAttempts + history.length >= limits.attempts,
  },
  { name: 'side-effects', matches: ({ irreversible }) => irreversible },
  { name: 'unrecoverable-error', matches: (input) => !isRecoverable(input) },
  { name: 'untried-provider', matches: ({ providerFailures }) => !providerFailures.length, getDueTime: getFailureTime },
  { name: 'task-error', matches: ({ failure }) => !['provider', 'agent'].includes(traitsOf(failure.error).fault) },
  {
    name: 'patient-limit',
    matches: ({ patient, history }) => patient && countPatientAttempts(history) >= MAX_PATIENT_ATTEMPTS,
  },
  {
    name: 'first-crash',
    matches: ({ failure, providerFailures }) => isCrash(failure) && providerFailures.filter(isCrash).length === 1,
    getDueTime: getFailureTime,
  },
  {
    name: 'fallback-unavailable',
    matches: ({ failure, providerFailures, lastFailure }) =>
      failure.stage === 'retrying' &&
      getResetTime(failure) <= failure.time &&
      providerFailures.length === 1 &&
      failedBeforeTurn(lastFailure),
    getDueTime: getFailureTime,
  },
  {
    name: 'patient-backoff',
    matches: ({ patient, failure, providerFailures }) =>
      patient && (isTransient(failure) || providerFailures.length === 1),
    getDueTime({ failure, history, jitter }) {
      const backoffMs = INITIAL_BACKOFF_MS * BACKOFF_FACTOR ** (countPatientAttempts(history) - 1);
      return Math.max(getResetTime(failure), failure.time + backoffMs * (0.75 + jitter / 4));
    },
  },
  { name: 'provider-limit', matches: ({ providerFailures }) => providerFailures.length >= MAX_ATTEMPTS_PER_PROVIDER },
  {
    name: 'known-reset',
    matches: ({ failure }) => getResetTime(failure) > failure.time,
    getDueTime: ({ failure }) => getResetTime(failure),
  },
  {
    // The pool briefly pauses a previously healthy provider, to allow an upgrade or a credential refresh to finish.
    name: 'provider-probe',
    matches: ({ failure }) =>
      failure.paused &&
      failedBeforeTurn(failure) &&
      (traitsOf(failure.error).fault === 'agent' || !isTransient(failure)),
    getDueTime: getFailureTime,
  },
];

/** Returns the name of the rule that decides for `provider`, and `dueAt` unless the provider is excluded. */
export function applyRetryRules(recoveryState: RecoveryState, provider: string): { rule?: string; dueAt?: number } {
  const lastFailure = recoveryState.history.at(-1) as AttemptFailure;
  const providerFailures = recoveryState.history.filter((failure) => failure.provider === provider);
  const input = { ...recoveryState, providerFailures, lastFailure, failure: providerFailures.at(-1) ?? lastFailure };
  const rule = RETRY_RULES.find(({ matches }) => matches(input));
  return { rule: rule?.name, dueAt: rule?.getDueTime?.(input) };
}

export function decideRecovery(recoveryState: RecoveryState): RecoveryDecision {
  const { history, patient } = recoveryState;
  const lastFailure = history.at(-1) as AttemptFailure;
  const now = lastFailure.time;

  const candidates = recoveryState.providers.flatMap(({ name, state, pausedUntil, unusable }) => {
    const { dueAt } = applyRetryRules(recoveryState, name);
    if (unusable || dueAt === undefined) return [];
    const pauseEnd = pausedUntil?.getTime() ?? now;
    // The health monitor may close slot breakers early, so the task waits for those in the pool's queue.
    const start = Math.max(dueAt, state === 'open' ? pauseEnd : now, now);
    return { name, tried: history.some(({ provider }) => provider === name), dueAt, pauseEnd, start };
  });
  const untriedCandidates = candidates.filter(({ tried, pauseEnd }) => !tried && pauseEnd <= now);
  const eligibleCandidates =
    untriedCandidates.length > 0 ? untriedCandidates : candidates.filter(({ tried }) => tried || patient);
  const [earliest] = eligibleCandidates.toSorted(
    (a, b) => a.start - b.start || Number(a.name === lastFailure.provider) - Number(b.name === lastFailure.provider),
  );
  if (!earliest) return { action: 'fail' };

  // The pool never assigns a paused provider, so one whose pause ends after `dueAt` can remain in the list.
  const allowedCandidates = candidates.filter(({ tried, dueAt, pauseEnd }) =>
    untriedCandidates.length > 0
      ? !tried || (pauseEnd > now && dueAt <= pauseEnd)
      : dueAt <= Math.max(earliest.start, pauseEnd),
  );
  return {
    action: earliest.start > now ? 'wait' : earliest.name === lastFailure.provider ? 'retry' : 'failover',
    until: earliest.start,
    firstProvider: earliest.name,
    providers: allowedCandidates.map(({ name }) => name),
    exclusive: history.some(isCrash),
  };
}

/** Returns whether to abort a CLI that is still retrying. Requires an untried provider that can start immediately. */
export function shouldAbortCliRetry(recoveryState: RecoveryState): boolean {
  const isReady = ({ name, state, room, pausedUntil }: ProviderSnapshot) =>
    !pausedUntil &&
    (state === 'closed' || room > 0) &&
    recoveryState.history.every(({ provider }) => provider !== name);
  return recoveryState.providers.some(isReady) && decideRecovery(recoveryState).action === 'failover';
}

function isRecoverable({ lastFailure: { error, stage }, history, escalate }: RuleInput): boolean {
  const { fault, failover } = traitsOf(error);
  if (fault === 'unknown') return history.filter((failure) => failure.error.fault === 'unknown').length === 1;
  if (failover || (escalate && error.code === 'invalid_output')) return true;
  // If the fallback provider fails to start or open, the provider whose retry was aborted is still usable.
  return fault === 'caller' && (stage === 'start' || stage === 'open') && history.at(-2)?.stage === 'retrying';
}

/** Excludes repeated waits for a quota reset, because the provider determines their duration. */
function countPatientAttempts(history: readonly AttemptFailure[]): number {
  return history.filter(({ error, paused }, index) => index === 0 || !(error.code === 'quota_exhausted' && paused))
    .length;
}

/** Returns 0 if the provider reported no reset time. */
function getResetTime({ error: { code, retryAt } }: AttemptFailure): number {
  return retryAt && (code === 'rate_limited' || code === 'quota_exhausted') ? retryAt.getTime() : 0;
}

function isTransient({ error }: AttemptFailure): boolean {
  return TRANSIENT_CODES.includes(error.code);
}

function isCrash({ error, stage, shared }: AttemptFailure): boolean {
  return stage !== 'start' && (error.code === 'crashed' || (error.code === 'protocol' && shared));
}

/** Returns whether the failure occurred before the provider began processing the prompt. */
function failedBeforeTurn({ stage, error }: AttemptFailure): boolean {
  return stage === 'start' || stage === 'open' || error.code === 'auth';
}
