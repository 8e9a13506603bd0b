import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { createOrchestrator } from '@llmorch/orchestrator';
import { getOutcomeCode, type Invariants } from '../invariant-context.ts';

/** The timeout is long enough for any task that is not blocked. */
const createTimeoutSignal = () => AbortSignal.timeout(5000);

export const recovery: Invariants = {
  async 'recovery/replaces-a-crashed-agent'(context) {
    const orchestrator = context.createOrchestrator();
    const before = await orchestrator.run('identity');
    assert.equal(await getOutcomeCode(orchestrator.run('crash')), 'crashed');
    assert.notEqual((await orchestrator.run('identity')).text, before.text);
  },

  async 'recovery/a-crash-fails-only-the-crashing-task'(context) {
    const [{ codex }, { acts, setUpFake }] = await Promise.all([
      import('@llmorch/adapters-codex'),
      import('@llmorch/testkit'),
    ]);
    const orchestrator = createOrchestrator({ providers: [codex(setUpFake('codex').options)] });
    context.defer(() => orchestrator.close());
    const prompts = [acts({ wait: 200 }, { exit: 'SIGKILL' }), acts({ wait: 1500 }, 'Done.')];
    assert.deepEqual(
      await Promise.all(prompts.map((prompt) => getOutcomeCode(orchestrator.run(prompt, { cwd: context.directory })))),
      ['crashed', 'ok'],
    );
  },

  async 'recovery/patient-retries-transient-errors'(context) {
    const orchestrator = context.createOrchestrator([{ env: { FAIL_WITH: 'upstream', FAILURES: '2' } }]);
    assert.equal(await getOutcomeCode(orchestrator.run('identity', { patient: true })), 'ok');
  },

  async 'recovery/one-task-counts-once'(context) {
    const orchestrator = context.createOrchestrator([{ env: { FAIL_WITH: 'upstream', FAILURES: '3' } }], {
      breaker: { openFor: '1ms' },
    });
    let pauseCount = 0;
    orchestrator.subscribe(({ type }) => type === 'provider_paused' && pauseCount++);
    await orchestrator.run('identity', { patient: true });
    assert.equal(pauseCount, 0);
  },

  async 'recovery/total-timeout-ends-a-pause'(context) {
    const orchestrator = context.createOrchestrator([{ env: { FAIL_WITH: 'quota_exhausted' } }]);
    assert.equal(
      await getOutcomeCode(orchestrator.run('identity', { timeouts: { total: '1s' }, signal: createTimeoutSignal() })),
      'timeout',
    );
  },

  async 'recovery/an-idle-lease-releases-the-probe'(context) {
    const env = { FAIL_WITH: 'upstream', FAILURES: '1' };
    const orchestrator = context.createOrchestrator([{ env, maxConcurrent: 2 }], {
      breaker: { failures: 1, openFor: '1ms' },
    });
    await getOutcomeCode(orchestrator.run('identity'));
    while (orchestrator.snapshot().providers[0]?.state === 'open') await sleep(1);
    await orchestrator.acquire();
    assert.notEqual(await getOutcomeCode(orchestrator.run('identity', { signal: createTimeoutSignal() })), 'cancelled');
  },
};
