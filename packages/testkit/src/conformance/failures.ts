import assert from 'node:assert/strict';
import type { Agent, ErrorCode } from '@llmorch/protocol';
import { type Step, script } from '../script.ts';
import { type ConformanceSuite, createSettings } from './suite.ts';
import type { ConformanceContext } from './test-context.ts';
import { assertFailure, createUniqueToken, getStreamedText, toFailedOutcome, waitWithTimeout } from './test-context.ts';

const HOUR_MS = 3_600_000;

const FAILURE_CASES: readonly [name: string, step: Step, ...codes: ErrorCode[]][] = [
  ['HTTP 429', { fail: 'rate-limit' }, 'rate_limited'],
  ['HTTP 500', { fail: 'server' }, 'upstream'],
  ['a context overflow', { fail: 'context' }, 'context_exceeded'],
  ['a dropped connection', { say: 'Half of an', end: 'cut' }, 'upstream', 'incomplete'],
  ['an answer truncated at the token limit', { say: 'Half of an', end: 'max-tokens' }, 'incomplete'],
  ['a refusal', { say: 'I cannot', end: 'refusal' }, 'refused'],
  ['an empty answer', {}, 'empty_response'],
];

export function declareFailureCases({ it }: ConformanceSuite): void {
  // These cases call the provider directly, because a runner's circuit breaker would open after a few failures.
  let agent: Agent | undefined;

  /** Returns the error of the first retry event or of the turn, whichever occurs first. Failover uses this error. */
  async function getFirstError(context: ConformanceContext, step: Step) {
    const settings = createSettings(context.cwd);
    if (!agent?.reusable) {
      agent = context.resources.adopt(await context.createProvider().start(settings), (started) => started.stop());
    }
    const conversation = await agent.open(settings);
    const controller = new AbortController();
    const turn = conversation.turn({
      prompt: script(step),
      signal: controller.signal,
      onEvent: (event) => event.type === 'retry' && controller.abort(event.error),
    });
    return waitWithTimeout('a retry event or an error', turn)
      .then(
        ({ text }) => assert.fail(`Expected an error, but the turn returned ${JSON.stringify(text)}.`),
        toFailedOutcome,
      )
      .finally(() => conversation.close());
  }

  for (const [name, step, ...codes] of FAILURE_CASES) {
    it(`reports ${name} as ${codes.join(' or ')}`, async (context) => {
      assertFailure(await getFirstError(context, step), ...codes);
    });
  }

  it('reports an exhausted quota as quota_exhausted, with a correct retryAt or none', async (context) => {
    const { error } = await getFirstError(context, { fail: 'quota', retryAfter: (5 * HOUR_MS) / 1000 });
    assertFailure({ error }, 'quota_exhausted');
    // Not every CLI reports the reset time.
    if (error.retryAt) assert.equal(Math.round((error.retryAt.getTime() - Date.now()) / HOUR_MS), 5);
  });

  it('succeeds after a transient error', async (context) => {
    const answer = createUniqueToken('answer');
    const prompt = script({ first: [{ fail: 'rate-limit' }], say: answer });
    const { reply, events, requests } = await context.runSuccessfulTask(prompt);
    assert.deepEqual([reply.text, getStreamedText(events), requests.length], [answer, answer, 2]);
  });

  it('does not duplicate text when it recovers from a dropped connection', async (context) => {
    const [half, rest] = [`${createUniqueToken('half')}, `, 'and the rest.'];
    // Depending on the CLI, the request is retried, the remainder is requested, or the turn fails.
    const outcome = await context.runTask(script({ first: [{ say: half, end: 'cut' }], say: half + rest }, rest));
    if (outcome.error) return assertFailure(outcome, 'upstream', 'incomplete');
    assert.deepEqual([outcome.reply?.text, getStreamedText(outcome.events)], [half + rest, half + rest]);
  });

  it('fails with auth on HTTP 401, without exhausting the retries', async (context) => {
    const outcome = await context.runTask(script({ fail: 'auth' }));
    assertFailure(outcome, 'auth');
    assert.ok(outcome.requests.length <= 3, `Expected at most 3 model requests, but got ${outcome.requests.length}.`);
  });
}

export function declareLoginCases({ it }: ConformanceSuite): void {
  it('fails with auth, and makes no model request', async (context) => {
    const outcome = await context.runTask(script('Paid for by somebody.'));
    assertFailure(outcome, 'auth');
    assert.equal(outcome.requests.length, 0);
  });

  it('reports loggedIn: false and an auth error from diagnose()', async (context) => {
    const { loggedIn, error } = await context.createProvider().diagnose();
    assert.deepEqual({ loggedIn, code: error?.code }, { loggedIn: false, code: 'auth' });
  });
}
