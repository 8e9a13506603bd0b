import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createBreaker } from '@llmorch/breaker';
import { preference } from '@llmorch/orchestrator';
import {
  getOutcomeCode,
  getProviderOrErrorCode,
  type InvariantContext,
  type Invariants,
} from '../invariant-context.ts';

const createFailoverOrchestrator = (context: InvariantContext, FAIL_WITH: string) =>
  context.createOrchestrator([{ name: 'failing', env: { FAIL_WITH } }, { name: 'healthy' }], {
    selector: preference(),
  });

export const failure: Invariants = {
  async 'breaker/opens-probes-once-and-closes'() {
    const breaker = createBreaker({ openFor: '1ms' });
    const states = [1, 2, 3].map(() => {
      breaker.admit()?.fail();
      return breaker.state;
    });
    assert.deepEqual(states, ['closed', 'closed', 'open']);
    while (breaker.state === 'open') await sleep(1);
    const probe = breaker.admit();
    assert.deepEqual([breaker.state, breaker.admit()], ['half-open', undefined]);
    probe?.succeed();
    assert.equal(breaker.state, 'closed');
  },

  async 'breaker/skips-a-repeatedly-failing-provider'(context) {
    const orchestrator = createFailoverOrchestrator(context, 'upstream');
    const countAttempts = async () => (await orchestrator.run('identity')).attempts.length;
    assert.deepEqual(
      [await countAttempts(), await countAttempts(), await countAttempts(), await countAttempts()],
      [2, 2, 2, 1],
    );
  },

  async 'breaker/pauses-until-the-quota-resets'(context) {
    const orchestrator = createFailoverOrchestrator(context, 'quota_exhausted');
    await orchestrator.run('identity');
    const pausedUntil = orchestrator.snapshot().providers[0]?.pausedUntil;
    assert.ok(
      Number(pausedUntil) > Date.now() + 3_000_000,
      `Expected a pause of about one hour, but pausedUntil is ${pausedUntil}.`,
    );
  },

  async 'failover/moves-to-a-healthy-provider'(context) {
    assert.equal(
      await getProviderOrErrorCode(createFailoverOrchestrator(context, 'rate_limited').run('identity')),
      'healthy',
    );
  },

  async 'failover/does-not-retry-a-refusal'(context) {
    assert.equal(
      await getProviderOrErrorCode(createFailoverOrchestrator(context, 'refused').run('identity')),
      'refused',
    );
  },

  async 'failover/never-repeats-side-effects'(context) {
    const orchestrator = context.createOrchestrator([{ name: 'a' }, { name: 'b' }]);
    assert.equal(
      await getOutcomeCode(orchestrator.run('editAndCrash', { cwd: context.directory, permissions: 'edit' })),
      'crashed',
    );
    assert.equal(readFileSync(join(context.directory, 'edits.txt'), 'utf8'), 'x');
  },
};
