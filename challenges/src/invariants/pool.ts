import assert from 'node:assert/strict';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { getOutcomeCode, getProviderOrErrorCode, type Invariants } from '../invariant-context.ts';

export const pool: Invariants = {
  async 'pool/blocks-until-release'(context) {
    const orchestrator = context.createOrchestrator([{ name: 'a' }, { name: 'b' }], { maxConcurrent: 1 });
    const lease = await orchestrator.acquire();
    const waiter = orchestrator.run('next');
    waiter.catch(() => {});
    await yieldToEventLoop();
    assert.equal(orchestrator.snapshot().waiting, 1);
    await lease.release();
    assert.equal((await waiter).text, 'next');
  },

  async 'pool/first-come-first-served'(context) {
    const orchestrator = context.createOrchestrator([{ name: 'a' }, { name: 'b' }], { maxConcurrent: 1 });
    const lease = await orchestrator.acquire();
    const completionOrder: string[] = [];
    const waiters = ['a', 'b', 'a', 'a', 'b'].map((name, index) =>
      orchestrator.run(String(index), { providers: [name] }).then(({ text }) => completionOrder.push(text)),
    );
    await yieldToEventLoop();
    await lease.release();
    await Promise.all(waiters);
    assert.deepEqual(completionOrder, ['0', '1', '2', '3', '4']);
  },

  async 'pool/a-waiter-blocks-no-other-provider'(context) {
    const orchestrator = context.createOrchestrator([{ name: 'a' }, { name: 'b' }]);
    await orchestrator.acquire({ providers: ['a'] });
    const controller = new AbortController();
    const blockedOutcome = getOutcomeCode(orchestrator.acquire({ providers: ['a'], signal: controller.signal }));
    assert.equal(await getProviderOrErrorCode(orchestrator.run('identity')), 'b');
    controller.abort();
    assert.deepEqual([await blockedOutcome, orchestrator.snapshot().waiting], ['cancelled', 0]);
  },

  async 'pool/selects-providers-round-robin'(context) {
    const orchestrator = context.createOrchestrator([{ name: 'a' }, { name: 'b' }]);
    const runNextTask = () => getProviderOrErrorCode(orchestrator.run('identity'));
    assert.deepEqual([await runNextTask(), await runNextTask(), await runNextTask()], ['a', 'b', 'a']);
  },

  async 'pool/reuses-a-warm-agent'(context) {
    const orchestrator = context.createOrchestrator();
    assert.equal((await orchestrator.run('identity')).text, (await orchestrator.run('identity')).text);
  },

  async 'pool/bounds-its-queue'(context) {
    const orchestrator = context.createOrchestrator([{}], { maxQueued: 1 });
    const lease = await orchestrator.acquire();
    const codes = Promise.all([orchestrator.run('a'), orchestrator.run('b')].map(getOutcomeCode));
    await yieldToEventLoop();
    await lease.release();
    assert.deepEqual(await codes, ['ok', 'queue_full']);
  },

  async 'pool/rejects-an-unmatched-request'(context) {
    const orchestrator = context.createOrchestrator([{ metadata: { contextSize: 1000 } }]);
    assert.equal(await getOutcomeCode(orchestrator.run('identity', { needs: { contextSize: 1001 } })), 'no_match');
  },
};
