import { createOrchestrator } from '@llmorch/orchestrator';
import { script, setUpCli, startModelServer } from '@llmorch/testkit';
import { execaNode } from 'execa';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { type RealCli, realClis } from '../../tooling/real-clis.ts';
import { markProcesses } from '../../tooling/survivors.ts';
import type { FleetInput } from './parent-process.ts';
import { createProject } from './project.ts';

const POLL_OPTIONS = { timeout: 80_000, interval: 200 };
const server = await startModelServer({ record: false });
afterAll(server.close);

// One of the command's two processes calls `setsid` to leave its process group and session, like a daemon.
const cwd = createProject({ 'work.sh': 'setsid sleep 300 >/dev/null 2>&1 &\nsleep 300\n' });
const prompt = script({ call: { shell: 'sh work.sh' } }, { end: 'stall' });

function setUpMarkedCli({ recipe }: RealCli) {
  const { env, listProcesses } = markProcesses();
  const { options } = setUpCli(recipe, server);
  const countSleepProcesses = () => listProcesses().filter(({ command }) => command === 'sleep 300').length;
  return { options: { ...options, env: { ...options.env, ...env } }, listProcesses, countSleepProcesses };
}

it.concurrent.for(realClis)(
  '$name leaves no orphan process when a running command is cancelled or the orchestrator closes',
  async (cli, { expect }) => {
    const { options, listProcesses, countSleepProcesses } = setUpMarkedCli(cli);
    await using agents = createOrchestrator({ providers: [cli.create(options)] });
    const runTask = (signal?: AbortSignal) =>
      agents.run(prompt, { cwd, permissions: 'full', signal }).catch(({ code }) => code);

    const controller = new AbortController();
    const cancelled = runTask(controller.signal);
    await expect.poll(countSleepProcesses, POLL_OPTIONS).toBe(2);
    controller.abort();
    expect(await cancelled).toBe('cancelled');
    await expect.poll(countSleepProcesses, { interval: 200 }).toBe(0);

    const closed = runTask();
    await expect.poll(countSleepProcesses, POLL_OPTIONS).toBe(2);
    await agents.close();
    expect([listProcesses(), await closed]).toEqual([[], 'closed']);
  },
);

it.for(['SIGTERM', 'SIGKILL'] as const)(
  'a parent process that receives %s leaves no orphan process of any CLI',
  async (signal) => {
    const clis = realClis.map(setUpMarkedCli);
    const input: FleetInput = { prompt, cwd, options: clis.map(({ options }) => options) };
    const parent = execaNode(new URL('parent-process.ts', import.meta.url), [JSON.stringify(input)], {
      cwd: import.meta.dirname,
      stderr: 'inherit',
      reject: false,
    });
    onTestFinished(() => void parent.kill('SIGKILL'));
    await expect
      .poll(() => clis.map(({ countSleepProcesses }) => countSleepProcesses()), POLL_OPTIONS)
      .toEqual([2, 2, 2, 2, 2]);
    parent.kill(signal);
    expect((await parent).signal).toBe(signal);
    await expect.poll(() => clis.flatMap(({ listProcesses }) => listProcesses()), { interval: 200 }).toEqual([]);
  },
);
