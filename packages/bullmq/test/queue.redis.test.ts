import { join } from 'node:path';
import type { Task } from '@llmorch/jobs';
import { limits } from '@llmorch/protocol';
import { Worker } from 'bullmq';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { createDeferred, createError, createFakeProvider, type FakeTurn } from '../../batch/test/fixtures.ts';
import { setUpQueue } from './fixtures.ts';

const createFailingTurn = (...args: Parameters<typeof createError>) =>
  vi.fn(() => Promise.reject(createError(...args)));
const createPendingTurn = () => vi.fn(() => createDeferred().promise);

it('runs a task on a worker, and keeps its job until release', async () => {
  const { queue, base, submitTask, addWorker } = await setUpQueue();
  const worker = await addWorker(createFakeProvider('a', ({ spend }) => spend({ costUsd: 1 })));
  const execution = await submitTask({ task: { prompt: 'hello', meta: 'mine' } });
  expect(execution).toMatchObject({ ok: true, text: 'hello', provider: 'a', cwd: base, meta: 'mine' });
  expect(execution.usage).toEqual({ costUsd: 1 });
  const key = { task: '', run: 'run' };
  expect(await queue.hasPendingWork?.(key)).toBe(true);
  await queue.release?.(key);
  expect(await queue.hasPendingWork?.(key)).toBe(false);

  await expect.poll(() => queue.providers.map(({ name }) => name)).toEqual(['a']);
  await worker[Symbol.asyncDispose]();
  await expect.poll(() => queue.workers).toEqual([]);
});

describe('caps', () => {
  it.each<Partial<Task>>([{ permissions: 'edit' }, { cwd: '/other' }, { verify: ['true'] }, { allowNetwork: true }])(
    'reject %j before any turn',
    async (options) => {
      const [{ base, submitTask, addWorker }, onTurn] = [await setUpQueue(), vi.fn()];
      await addWorker(createFakeProvider('a', onTurn), { folders: [base] });
      const execution = await submitTask({ task: { prompt: 'x', cwd: base, ...options } });
      expect([execution, onTurn.mock.calls]).toMatchObject([{ error: { code: 'not_allowed' } }, []]);
    },
  );

  it("map the submitter's directory to the worker's", async () => {
    const { base, submitTask, addWorker } = await setUpQueue();
    await addWorker(
      createFakeProvider('a', ({ cwd }) => cwd),
      { folders: { '/submitter': base } },
    );
    expect(await submitTask({ task: { prompt: 'x', cwd: '/submitter' } })).toMatchObject({
      text: base,
      cwd: '/submitter',
    });
  });
});

describe('cancellation', () => {
  it('removes a waiting job', async () => {
    const [{ rawQueue, submitTask }, controller] = [await setUpQueue(), new AbortController()];
    const execution = submitTask({}, controller.signal);
    await expect.poll(() => rawQueue.getWaitingCount()).toBe(1);
    controller.abort();
    expect([await execution, await rawQueue.getWaitingCount()]).toMatchObject([{ error: { code: 'cancelled' } }, 0]);
  });

  it("aborts a running turn with the signal's reason", async () => {
    const [{ submitTask, addWorker }, controller, onTurn] = [
      await setUpQueue(),
      new AbortController(),
      createPendingTurn(),
    ];
    await addWorker(createFakeProvider('a', onTurn));
    const execution = submitTask({}, controller.signal);
    await expect.poll(() => onTurn.mock.calls.length).toBe(1);
    controller.abort(createError('cancelled').with({ reason: 'preempted' }));
    expect(await execution).toMatchObject({ provider: 'a', error: { code: 'cancelled', reason: 'preempted' } });
  });
});

describe('a requeued job', () => {
  it('continues on another worker with its usage and attempt count', async () => {
    const { rawQueue, submitTask, addWorker } = await setUpQueue();
    const onTurn = vi.fn(({ spend }: FakeTurn) => {
      spend({ costUsd: 1 });
      return createDeferred().promise;
    });
    const firstWorker = await addWorker(createFakeProvider('a', onTurn));
    const execution = submitTask({ previousAttempts: 7 });
    await expect.poll(() => onTurn.mock.calls.length).toBe(1);
    await firstWorker.close({ cancel: true });
    await addWorker(createFakeProvider('b', ({ spend }) => spend({ costUsd: 2 })));
    expect(await execution).toMatchObject({ ok: true, provider: 'b', usage: { costUsd: 3 } });
    expect((await rawQueue.getJob('run'))?.progress).toMatchObject({ attemptCount: 9 });
  });

  it.each(['quota_exhausted', 'auth'] as const)('fails at limits.attempts if every worker reports %s', async (code) => {
    const [{ submitTask, addWorker }, onTurn] = [await setUpQueue(), createFailingTurn(code, 3_600_000)];
    for (const name of ['a', 'b', 'c', 'd']) await addWorker(createFakeProvider(name, onTurn));
    expect(await submitTask({ previousAttempts: limits.attempts - 3 })).toMatchObject({ error: { code } });
    expect(onTurn).toHaveBeenCalledTimes(3);
  });

  it('fails at limits.attempts if no worker can start it', async () => {
    const [{ base, rawQueue, submitTask, addWorker }, onTurn] = [await setUpQueue(), vi.fn()];
    const provider = createFakeProvider('a', onTurn, { start: createFailingTurn('internal') });
    vi.stubEnv('TMPDIR', join(base, 'missing'));
    onTestFinished(() => void vi.unstubAllEnvs());
    for (const _ of [1, 2, 3]) await addWorker(provider, { folders: [base] });
    const execution = await submitTask({ task: { prompt: 'x', cwd: base }, previousAttempts: limits.attempts - 2 });
    expect(execution).toMatchObject({ error: { code: 'internal' } });
    expect((await rawQueue.getJob('run'))?.attemptsStarted).toBe(2);
  });

  it('is not run again if it stalled during its last attempt', async () => {
    const [{ url, submitTask, addWorker }, onTurn] = [await setUpQueue(), vi.fn()];
    const execution = submitTask({ previousAttempts: limits.attempts - 1 });
    // Fetches the job and never renews its lock, as a killed worker does.
    const stalledWorker = new Worker('llmorch', null, { connection: { url }, lockDuration: 100 });
    await expect.poll(async () => (await stalledWorker.getNextJob('token'))?.id).toBe('run');
    await stalledWorker.close(true);
    await addWorker(createFakeProvider('a', onTurn));
    expect([await execution, onTurn.mock.calls]).toMatchObject([{ error: { code: 'crashed' } }, []]);
  });
});

describe('the format with no attempt counts', () => {
  const report = { sequence: 3, tries: 1, state: 'waiting', trace: { usage: { costUsd: 5 } } };

  it('is accepted by a worker, for a job and its progress', async () => {
    const { base, rawQueue, submitTask, addWorker } = await setUpQueue();
    const key = { task: '0123456789abcdef', run: 'run' };
    const data = { version: 1, key, id: '1', task: { prompt: 'old' }, base, trace: { usage: {} }, metered: [] };
    await (await rawQueue.add('task', data, { jobId: 'run' })).updateProgress(report);
    await addWorker(createFakeProvider('a', ({ spend }) => spend({ costUsd: 1 })));
    expect(await submitTask()).toMatchObject({ ok: true, text: 'old', usage: { costUsd: 6 } });
  });

  it('is accepted by a submitter, for progress and a result', async () => {
    const { url, reports, submitTask } = await setUpQueue();
    const result = { ok: true, text: 'old', provider: 'a', usage: { costUsd: 5 } };
    const worker = new Worker('llmorch', (job) => job.updateProgress(report).then(() => result), {
      connection: { url },
    });
    onTestFinished(() => worker.close(true));
    expect([await submitTask(), reports]).toMatchObject([result, [{ trace: report.trace }]]);
  });
});
