import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { createOrchestrator } from '@llmorch/orchestrator';
import { type Clock, limits, type Provider, type Runner } from '@llmorch/protocol';
import { systemClock } from '@llmorch/runtime';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { type BatchEvent, type BatchOptions, runBatch, type Task } from '../src/index.ts';
import {
  createError,
  createFakeProvider,
  createResultsPath,
  createRunner,
  type FakeTurn,
  readResults,
} from './fixtures.ts';

const createTasks = (count: number): Task[] => Array.from({ length: count }, (_, id) => ({ id, prompt: String(id) }));

/** Creates an orchestrator whose clock runs 50 times faster than real time. */
function createFastClockRunner(provider: Provider) {
  const startTime = Date.now();
  const clock: Clock = {
    now: () => startTime + (Date.now() - startTime) * 50,
    after: (milliseconds, callback, keepAlive) => systemClock.after(milliseconds / 50, callback, keepAlive),
  };
  const runner = createOrchestrator({ providers: [provider], clock });
  onTestFinished(() => runner.close());
  return { runner, clock };
}

describe('a task that is always rate-limited', () => {
  it.each<[string, Partial<BatchOptions>, number]>([
    ['one agent', {}, 1],
    ['a concurrency of 1', { concurrency: 1 }, 8],
    ['a budget', { budget: { usd: 100 } }, 1],
  ])('fails after ten attempts and blocks no other task, with %s', async (_name, options, maxConcurrent) => {
    const prompts: string[] = [];
    let [running, maxRunning] = [0, 0];
    async function onTurn({ prompt, spend }: FakeTurn) {
      prompts.push(prompt);
      maxRunning = Math.max(maxRunning, ++running);
      await sleep(2);
      running--;
      if (prompt === '0') throw createError('rate_limited');
      spend({ costUsd: 1 });
    }
    const { runner } = createFastClockRunner(createFakeProvider('a', onTurn, { maxConcurrent }));
    const summary = await runBatch({ runner, out: createResultsPath(), tasks: createTasks(20), ...options });
    expect(summary).toMatchObject({ succeeded: 19, failed: [0] });
    expect(prompts.filter((prompt) => prompt === '0')).toHaveLength(10);
    expect(prompts.indexOf('1')).toBeLessThan(prompts.lastIndexOf('0'));
    expect(maxRunning).toBe(1);
  });
});

describe('a transient error fails no task', () => {
  it('when the only provider has a brief outage, and its tasks back off between attempts', async () => {
    const attemptTimes: number[] = [];
    let callCount = 0;
    const { runner, clock } = createFastClockRunner(
      createFakeProvider('a', ({ prompt }) => {
        if (prompt === '0') attemptTimes.push(clock.now());
        if (++callCount <= 4) throw createError('upstream');
      }),
    );
    expect(await runBatch({ runner, out: createResultsPath(), tasks: createTasks(3) })).toMatchObject({ succeeded: 3 });
    const [first = 0, second = 0] = attemptTimes;
    expect(second - first).toBeGreaterThanOrEqual(100);
  });

  it('when the CLI is missing for one start', async () => {
    const healthyProvider = createFakeProvider('a', undefined, { maxConcurrent: 2 });
    let startCount = 0;
    const startAgent: Provider['start'] = async (...args) => {
      if (++startCount === 5) throw createError('not_installed');
      const agent = await healthyProvider.start(...args);
      const { open } = agent;
      // Each agent runs one task, which forces a fifth start.
      return Object.assign(agent, {
        open: (...openArgs: Parameters<typeof open>) => Object.assign(agent, { reusable: false }) && open(...openArgs),
      });
    };
    const { runner } = createFastClockRunner({ ...healthyProvider, start: startAgent });
    expect(await runBatch({ runner, out: createResultsPath(), tasks: createTasks(60) })).toMatchObject({
      succeeded: 60,
    });
    expect(startCount).toBeGreaterThan(5);
  });
});

describe('tasks that wait on a paused provider', () => {
  it.each<[string, Partial<BatchOptions>]>([
    ['no limit', {}],
    ['a concurrency of 1', { concurrency: 1 }],
    ['a budget', { budget: { usd: 100 } }],
  ])('block no other tasks, with %s', async (_name, options) => {
    const { capabilities } = createFakeProvider('any');
    const runner = createRunner(
      createFakeProvider('out', () => Promise.reject(createError('quota_exhausted', 5 * 3_600_000)), {
        capabilities: { ...capabilities, vision: true },
      }),
      createFakeProvider('up', ({ spend }) => spend({ costUsd: 1 })),
    );
    const tasks = createTasks(40).map((task, index) => (index < 30 ? { ...task, needs: { vision: true } } : task));
    const [stop, out] = [new AbortController(), createResultsPath()];
    let successCount = 0;
    const onEvent = (event: BatchEvent) =>
      event.type === 'result' && event.result.ok && ++successCount === 10 && stop.abort();
    const summary = await runBatch({ runner, out, tasks, stop: stop.signal, onEvent, ...options });
    expect(summary).toMatchObject({ succeeded: 10, stoppedBy: { code: 'cancelled' } });
  });

  it('keep their attempt count when they are preempted, and fail at limits.attempts', async () => {
    const failWithQuota = vi.fn(() => Promise.reject(createError('quota_exhausted', 300)));
    const orchestrator = createRunner(createFakeProvider('out', failWithQuota), createFakeProvider('up'));
    // Starts each task 3 attempts below the limit.
    const run = vi.fn<Runner['run']>((prompt, options) =>
      orchestrator.run(prompt, {
        ...options,
        previousAttempts: limits.attempts - 3 + (options?.previousAttempts ?? 0),
      }),
    );
    const [runner, out] = [{ ...orchestrator, run } as Runner, createResultsPath()];
    const tasks = ['out', 'up'].map((id) => ({ id, prompt: id, providers: [id] }));
    expect(await runBatch({ runner, out, tasks, concurrency: 1 })).toMatchObject({ succeeded: 1, failed: ['out'] });
    const calls = run.mock.calls.map(([prompt, options]) => `${prompt} ${options?.previousAttempts}`);
    expect(calls).toEqual(['out 0', 'up 0', 'out 1']);
    expect(failWithQuota).toHaveBeenCalledTimes(3);
    expect(readResults(out).find(({ id }) => id === 'out')).toMatchObject({ error: { code: 'quota_exhausted' } });
  });

  it('have the reason "preempted" in the results file until they run again', async () => {
    const [stop, out] = [new AbortController(), createResultsPath()];
    const runner = createRunner(
      createFakeProvider('out', () => Promise.reject(createError('quota_exhausted', 3_600_000))),
      createFakeProvider('up', () => stop.abort()),
    );
    const tasks = ['out', 'up'].map((id) => ({ id, prompt: id, providers: [id] }));
    expect(await runBatch({ runner, out, tasks, concurrency: 1, stop: stop.signal })).toMatchObject({ failed: [] });
    expect(readResults(out)[0]).toMatchObject({ id: 'out', error: { code: 'cancelled', reason: 'preempted' } });
  });

  it('run after the pause ends, and include the usage from before the pause', async () => {
    let callCount = 0;
    const exhaustQuotaOnce = ({ spend }: FakeTurn) => {
      spend({ costUsd: 1 });
      if (++callCount === 1) throw createError('quota_exhausted', 300);
    };
    const runner = createRunner(createFakeProvider('out', exhaustQuotaOnce), createFakeProvider('up'));
    const tasks = ['out', 'up'].map((id) => ({ id, prompt: id, providers: [id] }));
    const out = createResultsPath();
    expect(await runBatch({ runner, out, tasks, concurrency: 1 })).toMatchObject({ succeeded: 2, failed: [] });
    expect(readResults(out).find(({ id }) => id === 'out')).toMatchObject({ ok: true, usage: { costUsd: 2 } });
  });
});

it('writes the reason "killed" in the in-progress record of a running task', async () => {
  const out = createResultsPath();
  async function onTurn({ spend }: FakeTurn) {
    spend({ costUsd: 1 });
    await vi.waitFor(() => expect(readFileSync(`${out}.running`, 'utf8')).toContain('"reason":"killed"'), 30_000);
  }
  const runner = createRunner(createFakeProvider('a', onTurn));
  expect(await runBatch({ runner, out, tasks: createTasks(1) })).toMatchObject({ succeeded: 1 });
});

it('stops the batch after a local system error, and schedules the failed task last in the next run', async () => {
  const diskFullError = Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
  const runner = createRunner(createFakeProvider('a', ({ prompt }) => prompt === '2' && Promise.reject(diskFullError)));
  const options = { runner, out: createResultsPath(), tasks: createTasks(10), concurrency: 1 };
  expect(await runBatch(options)).toMatchObject({
    ...{ succeeded: 2, failed: [2] },
    stoppedBy: { code: 'internal', message: expect.stringContaining('no space left') },
  });
  expect(await runBatch(options)).toMatchObject({ succeeded: 9, failed: [2] });
});
