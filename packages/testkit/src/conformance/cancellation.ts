import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { script } from '../script.ts';
import { createLongRunningCommand } from './long-running-command.ts';
import type { ConformanceSuite } from './suite.ts';
import { type ConformanceContext, createUniqueToken, waitWithTimeout } from './test-context.ts';

export function declareCancellationCases({ it, provider }: ConformanceSuite): void {
  it('cancels a turn immediately after sending it, and never runs it later', async (context) => {
    const [gate, file] = [createUniqueToken('gate'), createUniqueToken('late')];
    await context.withLease('full', async (lease) => {
      await lease.send(script('Ready.'));
      const controller = new AbortController();
      const prompt = script({ wait: { gate }, call: { shell: `touch ${file}` } });
      const turn = lease.send(prompt, { signal: controller.signal });
      setImmediate(() => controller.abort());
      await assert.rejects(turn, { code: 'cancelled' });
    });
    context.server.gate(gate).open();
    await assertNextTaskSucceeds(context);
    assert.equal(existsSync(join(context.cwd, file)), false);
  });

  it('cancels during a response, and closes the model connection', async (context) => {
    const gate = createUniqueToken('gate');
    const task = context.startTask(script({ say: ['Half of ', { gate }, 'an answer.'] }));
    const request = context.server.nextRequest(gate);
    await task.waitFor('the response reached the gate', context.server.gate(gate).reached());
    await task.cancel();
    assert.equal(await waitWithTimeout('the model connection to close', (await request).completed), false);
    await assertNextTaskSucceeds(context);
  });

  if (!provider.capabilities.tools) return;

  it('stops a running command when its task is cancelled', async (context) => {
    const { command, started, exited } = createLongRunningCommand(context.cwd, 'foreground');
    const task = context.startTask(script({ call: { shell: command } }, { end: 'stall' }));
    await task.waitFor('the command started', started);
    await task.cancel();
    await waitWithTimeout('the command to end', exited);
    await assertNextTaskSucceeds(context);
  });

  it('cancels while the permission callback is pending, and ignores its result', async (context) => {
    const file = createUniqueToken('late');
    const decision = Promise.withResolvers<boolean>();
    const callbackSignal = Promise.withResolvers<AbortSignal>();
    const task = context.startTask(script({ call: { shell: `touch ${file}` } }), {
      onPermission(_, { signal }) {
        callbackSignal.resolve(signal);
        return decision.promise;
      },
    });
    await task.waitFor('the callback was called', callbackSignal.promise);
    await task.cancel();
    assert.ok((await callbackSignal.promise).aborted);
    decision.resolve(true);
    await assertNextTaskSucceeds(context);
    assert.equal(existsSync(join(context.cwd, file)), false);
  });
}

async function assertNextTaskSucceeds(context: ConformanceContext): Promise<void> {
  const answer = createUniqueToken('next');
  assert.equal((await context.runSuccessfulTask(script(answer), { permissions: 'full' })).reply.text, answer);
}
