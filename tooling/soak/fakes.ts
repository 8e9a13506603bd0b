import { tmpdir } from 'node:os';
import type { RunOptions } from '@llmorch/protocol';
import { type Act, acts, setUpFake } from '@llmorch/testkit';
import { adapterFactories, wires } from '../fakes.ts';
import { markProcesses } from '../survivors.ts';
import { createRandomInt } from './random.ts';
import { runSoak, type SoakCheck, type SoakTask } from './soak.ts';

type FaultFactory = (answer: string) => [fate: SoakTask['expectation'], acts: Act[], options?: RunOptions];

const FAULTS: readonly FaultFactory[] = [
  (answer) => ['failure', [answer, { exit: 'SIGKILL' }]],
  (answer) => ['failure', [answer, { finish: 'torn' }, { exit: 0 }]],
  (answer) => ['failure', [{ spawn: 'new-group' }, { spawn: 'holds-stdout' }, answer, { exit: 1 }]],
  (answer) => ['failure', [answer, { wait: 'forever' }], { timeouts: { idle: 100 } }],
  (answer) => ['failure', [answer, { fail: 'server' }]],
  () => ['failure', [{ fail: 'rate-limit' }]],
  () => ['failure', [{ fail: 'quota', retryAfter: 0.02 }]],
  (answer) => ['failure', [answer, { wait: 'forever' }], createCancelOnTextOptions()],
  (answer) => ['either', [{ habit: 'ignores-cancel' }, { wait: 100 }, answer], { timeouts: { turn: 50 } }],
  (answer) => ['either', [answer, { finish: 'no-newline' }, { exit: 0 }]],
  (answer) => ['either', [{ stdout: 'A banner\n50%\r' }, answer, { stderr: 'A warning\n', times: 1000 }]],
  (answer) => ['either', [{ unknown: 'novelty' }, answer]],
  (answer) => ['either', [answer, { stray: 'The answer to no task.' }]],
  (answer) => ['either', [{ retry: 'server' }, answer]],
];

function createCancelOnTextOptions(): RunOptions {
  const controller = new AbortController();
  return { signal: controller.signal, onEvent: ({ type }) => type === 'text' && controller.abort() };
}

/** Runs tasks on fake agents for all four wire protocols, and injects a fault into one task in twenty. */
export function runFakesSoak(taskCount: number, seed: string): Promise<SoakCheck[]> {
  const markedProcesses = markProcesses();
  const providers = wires.map((wire) => {
    const { options } = setUpFake(wire);
    return adapterFactories[wire]({ ...options, env: { ...options.env, ...markedProcesses.env } });
  });
  const cwd = tmpdir();

  function createTask(taskIndex: number, answer: string): SoakTask {
    const getRandomInt = createRandomInt(seed, taskIndex);
    const createFault = getRandomInt(20) === 0 ? FAULTS[getRandomInt(FAULTS.length)] : undefined;
    if (!createFault)
      return { expectation: 'success', prompt: acts(answer.slice(0, 9), answer.slice(9)), options: { cwd } };
    const [expectation, faultActs, options] = createFault(answer);
    // The fault is encoded in the prompt, so it recurs on every failover. Limit the task to one or two providers.
    const providerIndexes = new Set([getRandomInt(wires.length), getRandomInt(wires.length)]);
    const providerNames = wires.filter((_, index) => providerIndexes.has(index));
    return { expectation, prompt: acts(...faultActs), options: { cwd, providers: providerNames, ...options } };
  }

  return runSoak({ taskCount, concurrency: 32, providers, markedProcesses, createTask });
}
