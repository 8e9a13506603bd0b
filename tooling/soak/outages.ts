import { mkdtempSync, renameSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { acts, type FakeBehaviour, setUpFake } from '@llmorch/testkit';
import { adapterFactories } from '../fakes.ts';
import { markProcesses, tryKillProcess } from '../survivors.ts';
import { createRandomInt } from './random.ts';
import { runSoak, type SoakCheck, type SoakTask } from './soak.ts';

const TASKS_PER_OUTAGE = 250;
const TASKS_PER_POISON_TASK = 5000;

/** Runs tasks with the `patient` option, as a batch does, on one provider that has repeated outages. */
export async function runOutageSoak(taskCount: number, seed: string): Promise<SoakCheck[]> {
  const markedProcesses = markProcesses();
  const fake = setUpFake('codex');
  const command = join(mkdtempSync(join(tmpdir(), 'bin-')), 'agent');
  symlinkSync(fake.options.command, command);
  const provider = adapterFactories.codex({
    ...fake.options,
    command,
    allowedBinaries: [command],
    env: { ...fake.options.env, ...markedProcesses.env },
  });
  const cwd = fake.home;

  /** A fake agent reads its behaviour only at startup. */
  function restartAgents(behaviour: FakeBehaviour): void {
    fake.behave(behaviour);
    for (const { pid } of markedProcesses.listProcesses()) tryKillProcess(pid);
  }

  const outageTriggers: Record<string, () => void> = {
    '500': () => restartAgents({ everyTurn: [{ fail: 'server' }] }),
    '429': () => restartAgents({ everyTurn: [{ fail: 'rate-limit' }] }),
    quota: () => restartAgents({ everyTurn: [{ fail: 'quota', retryAfter: 0.2 }] }),
    'missing binary'() {
      renameSync(command, `${command}.away`);
      restartAgents({});
    },
  };
  const outageNames = Object.keys(outageTriggers);
  const injectedNames = new Set<string>();
  let activeOutage: Promise<void> | undefined;

  async function injectOutage(name: string, durationMs: number): Promise<void> {
    injectedNames.add(name);
    outageTriggers[name]?.();
    await sleep(durationMs);
    if (name === 'missing binary') renameSync(`${command}.away`, command);
    else restartAgents({});
    // Without a recovery interval, consecutive outages would act as one permanent outage.
    await sleep(1500);
    activeOutage = undefined;
  }

  let outageCount = 0;
  function createTask(taskIndex: number, answer: string): SoakTask {
    const options = { cwd, patient: true };
    if (taskIndex % TASKS_PER_OUTAGE === 100)
      activeOutage ??= injectOutage(
        outageNames[outageCount++ % outageNames.length] ?? '',
        300 + createRandomInt(seed, taskIndex)(1200),
      );
    if (taskIndex % TASKS_PER_POISON_TASK === 0)
      return { expectation: 'failure', prompt: acts({ fail: 'rate-limit' }), options };
    return { expectation: 'success', prompt: acts({ wait: 5 }, answer), options };
  }

  const checks = await runSoak({
    taskCount,
    concurrency: 16,
    providers: [provider],
    markedProcesses,
    createTask,
    tearDown: async () => activeOutage,
  });
  return [
    ...checks,
    {
      description: 'every outage type was injected',
      passed: injectedNames.size === outageNames.length,
      actual: `${outageCount} outages`,
    },
  ];
}
