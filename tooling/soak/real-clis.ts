import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TaskEvent } from '@llmorch/protocol';
import { script, setUpCli, startModelServer } from '@llmorch/testkit';
import { realClis, usePinnedAgents } from '../real-clis.ts';
import { markProcesses, tryKillProcess } from '../survivors.ts';
import { createRandomInt } from './random.ts';
import { runSoak, type SoakCheck, type SoakTask } from './soak.ts';

/** Runs tasks on the five pinned CLIs. During one task in twenty, kills a process of the CLI that runs it. */
export async function runRealCliSoak(taskCount: number, seed: string): Promise<SoakCheck[]> {
  usePinnedAgents();
  const server = await startModelServer({ record: false });
  const markedProcesses = markProcesses();
  const clis = realClis.map(({ name, recipe, create }) => {
    const { options } = setUpCli(recipe, server);
    const { env, listProcesses } = markProcesses(markedProcesses);
    return { name, listProcesses, provider: create({ ...options, maxConcurrent: 2, env: { ...options.env, ...env } }) };
  });
  const cwd = mkdtempSync(join(tmpdir(), 'project-'));
  let killCount = 0;

  function killRandomProcess(provider: string, getRandomInt: (max: number) => number): void {
    const processes = clis.find(({ name }) => name === provider)?.listProcesses() ?? [];
    const target = processes[getRandomInt(processes.length)];
    if (target && tryKillProcess(target.pid)) killCount++;
  }

  function createTask(taskIndex: number, answer: string): SoakTask {
    const getRandomInt = createRandomInt(seed, taskIndex);
    const toolSteps = getRandomInt(5) === 0 ? [{ call: { shell: 'ls' } }] : [];
    const say = [answer.slice(0, 9), { delay: 30 }, answer.slice(9)];
    // Without `providers`, the pool would route almost all tasks to the fastest CLIs.
    const firstIndex = getRandomInt(clis.length);
    const providers = [firstIndex, firstIndex + 1].flatMap((index) => clis[index % clis.length]?.name ?? []);
    let shouldKill = taskIndex % 20 === 10;
    const expectation = shouldKill ? 'either' : 'success';

    function onEvent(event: TaskEvent): void {
      if (!shouldKill || event.type !== 'start') return;
      shouldKill = false;
      setTimeout(killRandomProcess, getRandomInt(60), event.provider, getRandomInt);
    }

    return {
      expectation,
      prompt: script(...toolSteps, { say }),
      options: { cwd, providers, prefer: providers[0], onEvent },
    };
  }

  const providers = clis.map(({ provider }) => provider);
  const checks = await runSoak({
    taskCount,
    concurrency: 6,
    providers,
    markedProcesses,
    createTask,
    tearDown: server.close,
  });
  return [...checks, { description: 'processes were killed', passed: killCount > 0, actual: `${killCount}` }];
}
