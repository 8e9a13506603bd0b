import assert from 'node:assert/strict';
import { once } from 'node:events';
import type { RunOptions, Tool } from '@llmorch/protocol';
import { script } from '../script.ts';
import type { ConformanceSuite } from './suite.ts';
import { createUniqueToken, requestsContain } from './test-context.ts';

const input = { type: 'object', properties: { key: { type: 'string' } }, required: ['key'] };
const LOOKUP_CALL = { mcp: 'host', tool: 'look_up', input: { key: 'colour' } };

function createToolOptions(run: Tool<{ key: string }>['run']): RunOptions {
  return { tools: { look_up: { description: 'Looks a key up', input, run } } };
}

export function declareHostToolCases({ it, provider }: ConformanceSuite): void {
  if (!provider.honours?.includes('tools')) {
    const options = createToolOptions(String);
    return it('rejects a task with the unsupported option tools', (context) => context.assertTaskRejected(options));
  }

  it("runs a task's custom tools at read on a reused process, and does not offer them to other tasks", async (context) => {
    const agents: string[] = [];
    const unsubscribe = context.runner.subscribe(
      (event) => event.type === 'attempt_started' && agents.push(event.agent),
    );
    for (const value of [createUniqueToken('value'), createUniqueToken('value')]) {
      const options = createToolOptions(({ key }) => `${key} is ${value}`);
      const { requests, denied } = await context.attemptCalls([LOOKUP_CALL], options);
      assert.deepEqual(denied, []);
      assert.ok(requestsContain(requests, `colour is ${value}`), "The tool's result did not reach the model.");
    }
    unsubscribe();
    assert.deepEqual(agents, [agents[0], agents[0]]);
    assert.equal(requestsContain((await context.runSuccessfulTask(script('Plain.'))).requests, 'look_up'), false);
  });

  it("sends a tool's error to the model, and does not run a call that the callback denies", async (context) => {
    let callCount = 0;
    const options = createToolOptions(() => Promise.reject(new Error(`Failure number ${++callCount}`)));
    assert.ok(requestsContain((await context.attemptCalls([LOOKUP_CALL], options)).requests, 'Failure number 1'));
    const { denied } = await context.attemptCalls([LOOKUP_CALL], { ...options, onPermission: () => false });
    assert.deepEqual([denied.length, callCount], [1, 1]);
  });

  it("aborts a running tool's signal when its task is cancelled", async (context) => {
    const toolSignal = Promise.withResolvers<AbortSignal>();
    const options = createToolOptions((_, { signal }) => {
      toolSignal.resolve(signal);
      return once(signal, 'abort');
    });
    const task = context.startTask(script({ call: LOOKUP_CALL }), { ...options, permissions: 'read' });
    await task.waitFor('the tool was called', toolSignal.promise);
    await task.cancel();
    assert.ok((await toolSignal.promise).aborted);
  });
}
