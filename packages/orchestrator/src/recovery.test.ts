import { type ErrorCode, errorCodes, limits, type ProviderSnapshot } from '@llmorch/protocol';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { type AttemptFailure, applyRetryRules, decideRecovery, RETRY_RULES, type RecoveryState } from './recovery.ts';

const NOW = 1_000_000;
const RESET_TIME = NOW + 60_000;

function createFailure(code: ErrorCode, overrides: Partial<AttemptFailure> = {}): AttemptFailure {
  return { provider: 'a', error: { code }, stage: 'turn', time: NOW, paused: false, shared: false, ...overrides };
}

function createState(history: AttemptFailure[], overrides: Partial<RecoveryState> = {}): RecoveryState {
  const providers = ['a', 'b'].map((name) => ({ name, state: 'closed', room: 1 }) as ProviderSnapshot);
  const flags = { irreversible: false, patient: false, escalate: false };
  return { history, previousAttempts: 0, providers, jitter: 1, ...flags, ...overrides };
}

const patient = { patient: true };
const quotaFailure = createFailure('quota_exhausted', {
  error: { code: 'quota_exhausted', retryAt: new Date(RESET_TIME) },
  paused: true,
});
const failureOnB = createFailure('auth', { provider: 'b' });

// Each row is for provider "a". A row with no `dueAt` would be allowed by a later rule, or has no rule.
const rows: [rule: string | undefined, state: RecoveryState, dueAt?: number][] = [
  ['attempt-limit', createState(Array(limits.attempts).fill(quotaFailure), patient)],
  ['attempt-limit', createState([failureOnB], { previousAttempts: limits.attempts - 1 })],
  ['side-effects', createState([createFailure('crashed')], { irreversible: true })],
  ['unrecoverable-error', createState([createFailure('refused', { provider: 'b' })])],
  ['untried-provider', createState([failureOnB], { previousAttempts: limits.attempts - 2 }), NOW],
  ['task-error', createState([createFailure('invalid_output')], { escalate: true, patient: true })],
  ['patient-limit', createState(Array(10).fill(createFailure('upstream')), patient)],
  ['first-crash', createState([createFailure('crashed')]), NOW],
  ['fallback-unavailable', createState([createFailure('upstream', { stage: 'retrying' }), failureOnB]), NOW],
  ['patient-backoff', createState(Array(2).fill(createFailure('upstream')), patient), NOW + 340],
  ['patient-backoff', createState(Array(limits.attempts - 1).fill(quotaFailure), patient), RESET_TIME],
  ['provider-limit', createState(Array(5).fill(quotaFailure))],
  ['known-reset', createState(Array(4).fill(quotaFailure)), RESET_TIME],
  ['provider-probe', createState([createFailure('not_installed', { stage: 'start', paused: true })]), NOW],
  [undefined, createState([createFailure('upstream')])],
];

it.each(rows.map(([rule, state, dueAt]) => ({ rule, state, dueAt })))('applies the rule $rule (row %#)', (row) => {
  expect(applyRetryRules(row.state, 'a')).toEqual({ rule: row.rule, dueAt: row.dueAt });
});

it('has a table row for each rule, in order', () => {
  expect([...new Set(rows.flatMap(([rule]) => rule ?? []))]).toEqual(RETRY_RULES.map(({ name }) => name));
});

it('never allows more than limits.attempts attempts, for any sequence of failures', async () => {
  const failure = fc.record({
    error: fc.record({
      code: fc.constantFrom(...(Object.keys(errorCodes) as ErrorCode[])),
      retryAt: fc.constantFrom(undefined, new Date(RESET_TIME)),
    }),
    stage: fc.constantFrom('start', 'open', 'turn', 'retrying'),
    paused: fc.boolean(),
    shared: fc.boolean(),
  });
  // A paused quota is the only failure that no other limit counts, so it has more weight.
  const failures = fc.array(fc.oneof({ arbitrary: fc.constant(quotaFailure), weight: 5 }, failure), { minLength: 1 });
  const options = fc.record({
    previousAttempts: fc.integer({ min: limits.attempts - 100, max: limits.attempts - 1 }),
    patient: fc.boolean(),
    escalate: fc.boolean(),
  });
  await fc.assert(
    fc.property(failures, options, (failureCycle, overrides) => {
      const history: AttemptFailure[] = [];
      for (let provider = 'a'; ;) {
        history.push({ ...quotaFailure, ...failureCycle[history.length % failureCycle.length], provider });
        expect(overrides.previousAttempts + history.length).toBeLessThanOrEqual(limits.attempts);
        const decision = decideRecovery(createState(history, overrides));
        if (decision.action === 'fail') return;
        provider = decision.firstProvider;
      }
    }),
  );
});
