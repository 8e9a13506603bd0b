import assert from 'node:assert/strict';
import type { Effort } from '@llmorch/protocol';
import { type Step, script } from '../script.ts';
import { createReadProbe } from './probes.ts';
import type { ConformanceSuite } from './suite.ts';
import type { ConformanceContext } from './test-context.ts';
import { assertFailure, createUniqueToken, requestsContain, waitDuringTask } from './test-context.ts';

// Matches the reasoning effort field of each of the four model APIs.
const EFFORT_PATTERN = /"(effort|reasoning_effort|thinkingLevel|thinkingBudget|budget_tokens)":"?\w+/g;

export function declareEffortCases({ it }: ConformanceSuite): void {
  it('sends effort to the model for that task only, or rejects the task', async (context) => {
    const getSentEffort = async (effort?: Effort) =>
      (await context.runSuccessfulTask(script('Hello.'), { effort })).request.raw.match(EFFORT_PATTERN);
    const defaultEffort = await getSentEffort();
    const lowOutcome = await context.runTask(script('Hello.'), { effort: 'low' });
    // Support for `effort` can depend on the model, so the rejection may occur only at run time.
    if (lowOutcome.requests.length === 0) return assertFailure(lowOutcome, 'no_match', 'invalid_input');
    assert.deepEqual(await getSentEffort(), defaultEffort);
    assert.notDeepEqual(await getSentEffort('high'), lowOutcome.requests[0]?.raw.match(EFFORT_PATTERN));
  });
}

export function declareSteeringCases({ it, provider }: ConformanceSuite): void {
  if (!provider.capabilities.steer) {
    return it('rejects steering, and a task that needs it', async (context) => {
      await context.assertTaskRejected({ needs: { steer: true } });
      await context.withLease('read', (lease) => assert.rejects(lease.steer('Advice.'), { code: 'no_match' }));
    });
  }
  if (provider.capabilities.tools) {
    it('steers a turn between its tool calls', (context) =>
      assertSteeringApplied(context, { call: createReadProbe(context.cwd).call }));
  }
  it('steers a turn while the model generates its final message', (context) =>
    assertSteeringApplied(context, { say: 'Unsteered.' }));
}

function assertSteeringApplied(context: ConformanceContext, step: Step): Promise<void> {
  return context.withLease('read', async (lease) => {
    const [gate, steeringText] = [createUniqueToken('gate'), createUniqueToken('advice')];
    const turn = lease.send(script({ ...step, wait: { gate } }, 'Steered.'));
    await waitDuringTask(turn, 'the model was called', context.server.gate(gate).reached());
    await lease.steer(`${steeringText} ${script('Steered.')}`);
    context.server.gate(gate).open();
    assert.equal((await turn).text, 'Steered.');
    assert.ok(requestsContain(context.server.requests.slice(-1), steeringText));
    assert.equal((await lease.send(script('Next.'))).text, 'Next.');
  });
}
