import { once } from 'node:events';
import { describe, it } from 'vitest';
import { wires } from '../../tooling/fakes.ts';
import { createHarness, getRunningRoles } from './harness.ts';
import { startParentProcess } from './start-parent-process.ts';

const CHILDREN = [{ spawn: 'child' }, { spawn: 'new-group' }] as const;

describe.concurrent.each(wires)('an agent on %s', (wire) => {
  it('completes its turn even if it never exits, and is terminated by close', async ({ expect }) => {
    await using harness = createHarness(wire, { launcher: true, atStart: [{ habit: 'never-exits' }] });
    expect((await harness.runActs(['Done.'])).text).toBe('Done.');
    expect(getRunningRoles(harness.fake)).toEqual(['launcher', 'agent']);
    await harness.agents.close();
    expect(getRunningRoles(harness.fake)).toEqual([]);
  });

  it('is detected as exited while a grandchild keeps its stdout open', async ({ expect }) => {
    await using harness = createHarness(wire, { everyTurn: [{ spawn: 'holds-stdout' }] });
    await expect(harness.runActs([{ exit: 0 }])).rejects.toMatchObject({ code: 'crashed' });
    expect((await harness.runActs(['Done.', { finish: 'no-newline' }, { exit: 0 }])).text).toBe('Done.');
    await expect.poll(() => getRunningRoles(harness.fake)).toEqual([]);
  });

  it("has its child processes terminated when it crashes, without affecting another agent's", async ({ expect }) => {
    await using crashing = createHarness(wire);
    await using other = createHarness(wire);
    await other.runActs([...CHILDREN, 'Started.']);
    await expect(crashing.runActs([...CHILDREN, { exit: 'SIGKILL' }])).rejects.toMatchObject({ code: 'crashed' });
    // The task was retried in a second process, which also crashed.
    expect(crashing.fake.processes()).toHaveLength(6);
    await expect.poll(() => getRunningRoles(crashing.fake)).toEqual([]);
    expect(getRunningRoles(other.fake)).toEqual(['agent', 'child', 'child']);
    await other.agents.close();
    expect(getRunningRoles(other.fake)).toEqual([]);
  });
});

it.concurrent.for(['runUnsandboxedTurn', 'runSandboxedTurn'] as const)(
  'a parent process that is killed during %s leaves no orphan process, on every wire protocol',
  async (scenario, { expect }) => {
    const behaviour = { launcher: true, atStart: [{ habit: 'never-exits' }, ...CHILDREN] } as const;
    await using parent = startParentProcess(scenario, wires, behaviour);
    await parent.report;
    expect(parent.marked.listProcesses().filter(({ command }) => command.startsWith('sleep'))).toHaveLength(
      2 * wires.length,
    );
    parent.process.kill('SIGKILL');
    await once(parent.process.nodeChildProcess, 'exit');
    await expect.poll(parent.marked.listProcesses).toEqual([]);
  },
);
