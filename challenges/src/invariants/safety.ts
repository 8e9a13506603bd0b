import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';
import { getOutcomeCode, type InvariantContext, type Invariants } from '../invariant-context.ts';

const SERVICE_TOKEN = 'harbour-lantern-0451';

function isRunning(pid: number): boolean {
  // A zombie process (state Z) has exited, and only its parent has not reaped it yet.
  return /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout);
}

/** Creates an executable named `node` that is not Node.js, and returns its path. */
function createFakeNodeExecutable({ directory }: InvariantContext): string {
  const path = join(directory, 'node');
  writeFileSync(path, '#!/bin/sh\n', { mode: 0o755 });
  return path;
}

export const safety: Invariants = {
  async 'teardown/close-kills-a-daemon-that-ignores-sigterm'(context) {
    const orchestrator = context.createOrchestrator();
    // With permissions below `full`, the pids would belong to the sandbox's PID namespace.
    const lease = await orchestrator.acquire({ cwd: context.directory, permissions: 'full' });
    const pids: number[] = JSON.parse((await lease.send('daemon')).text);
    assert.deepEqual(pids.map(isRunning), [true, true]);
    await orchestrator.close();
    assert.deepEqual(pids.map(isRunning), [false, false]);
  },

  async 'teardown/a-killed-parent-leaves-no-orphans'(context) {
    const parent = await context.startScript('parent', context.directory);
    const pids: number[] = JSON.parse(parent.line);
    assert.deepEqual(pids.map(isRunning), [true, true]);
    await parent.killProcess();
    for (let pollCount = 0; pollCount < 100 && pids.some(isRunning); pollCount++) await sleep(100);
    assert.deepEqual(pids.map(isRunning), [false, false]);
  },

  async 'allowlist/rejects-a-basename-only-match'(context) {
    assert.equal(
      await getOutcomeCode(
        context.createOrchestrator([{ command: createFakeNodeExecutable(context) }]).run('identity'),
      ),
      'not_allowed',
    );
  },

  async 'allowlist/resolves-symlinks'(context) {
    const command = join(context.directory, 'alias');
    symlinkSync(process.execPath, command);
    assert.equal(await getOutcomeCode(context.createOrchestrator([{ command }]).run('identity')), 'ok');
  },

  async 'allowlist/ignores-relative-path-entries'(context) {
    createFakeNodeExecutable(context);
    const originalCwd = process.cwd();
    process.chdir(context.directory);
    context.defer(() => process.chdir(originalCwd));
    assert.equal(
      await getOutcomeCode(context.createOrchestrator([{ env: { PATH: '.' } }]).run('identity')),
      'not_installed',
    );
  },

  async 'secrets/filtered-from-the-environment'(context) {
    Object.assign(process.env, { DEPLOY_TOKEN: SERVICE_TOKEN, JAVA_HOME: '/opt/java' });
    context.defer(() => delete process.env.DEPLOY_TOKEN);
    const { DEPLOY_TOKEN, JAVA_HOME } = JSON.parse((await context.createOrchestrator().run('environment')).text);
    assert.deepEqual([DEPLOY_TOKEN, JAVA_HOME], [undefined, '/opt/java']);
  },

  async 'secrets/masked-in-the-reply-and-under-any-split'(context) {
    let streamed = '';
    const { text } = await context.createOrchestrator([{ env: { SERVICE_TOKEN } }]).run('streamToken', {
      onEvent(event) {
        if (event.type === 'text') streamed += event.text;
      },
    });
    assert.deepEqual([text, streamed], ['It is [secret].', 'It is [secret].']);
  },

  async 'secrets/masked-in-errors'(context) {
    const error = await context
      .createOrchestrator([{ env: { SERVICE_TOKEN } }])
      .run('throwToken')
      .catch(inspect);
    assert.match(String(error), /Rejected \[secret\]/);
    assert.doesNotMatch(String(error), new RegExp(SERVICE_TOKEN));
  },
};
