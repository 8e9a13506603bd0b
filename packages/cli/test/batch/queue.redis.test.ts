import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { pipe } from '@llmorch/adapters-pipe';
import { runBatch } from '@llmorch/batch';
import { openQueue, startWorker } from '@llmorch/bullmq';
import { readLog } from '@llmorch/jobs';
import { createOrchestrator } from '@llmorch/orchestrator';
import { Worker } from 'bullmq';
import { execa } from 'execa';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { findLeaks, leakyAgent } from '../../../../tests/secrets/key.ts';
import { findFreePort } from '../../../../tooling/free-port.ts';
import {
  createDeferred,
  createDirectory,
  createError,
  createFakeProvider,
  createRepository,
  createResultsPath,
  createRunner,
  type FakeTurn,
  readResults,
  runGit,
} from '../../../batch/test/fixtures.ts';
import { createNumberedTasks, getExpectedResults, setUpBatch, sortById } from './set-up-batch.ts';

async function startRedis() {
  const port = await findFreePort();
  const args = ['--port', String(port), '--bind', '127.0.0.1', '--dir', createDirectory(), '--appendonly', 'yes'];
  const spawnRedis = () => execa('redis-server', args, { reject: false });
  const runRedisCli = async (...command: string[]) =>
    (await execa('redis-cli', ['-p', String(port), ...command], { reject: false })).stdout;
  const waitUntilReady = () => expect.poll(() => runRedisCli('ping')).toBe('PONG');
  let server = spawnRedis();
  onTestFinished(() => void server.kill('SIGKILL'));
  await waitUntilReady();
  return {
    url: `redis://127.0.0.1:${port}`,
    runRedisCli,
    async restart() {
      server.kill('SIGKILL');
      await server;
      server = spawnRedis();
      await waitUntilReady();
    },
  };
}

async function startTestWorker(options: Parameters<typeof startWorker>[0]) {
  const worker = await startWorker(options);
  onTestFinished(() => worker.close({ cancel: true }));
  return worker;
}

describe('a batch over a queue', () => {
  it('completes although a worker is killed, Redis restarts, and the submitter is killed and resumed', {
    timeout: 180_000,
  }, async () => {
    const tasks = createNumberedTasks(150);
    const [redis, { spawnCli, spawnBatch, readPrompts, getResults }] = [
      await startRedis(),
      setUpBatch(tasks, { delayMs: 200 }),
    ];
    const workers = [1, 2, 3].map(() => spawnCli(['worker', '--queue', redis.url]));
    for (const worker of workers) await expect.poll(worker.getStderr).toContain('Serving');
    const waitForPromptCount = (count: number) =>
      expect.poll(() => readPrompts().length, { timeout: 90_000 }).toBeGreaterThan(count);

    const submitter = spawnBatch('--queue', redis.url);
    for (const worker of workers) await expect.poll(worker.getStderr).toContain('done by');
    workers[0]?.kill('SIGKILL');
    await waitForPromptCount(60);
    await redis.restart();
    await waitForPromptCount(100);
    submitter.kill('SIGKILL');
    await submitter;

    expect((await spawnBatch('--queue', redis.url)).exitCode).toBe(0);
    expect(sortById(getResults())).toMatchObject(getExpectedResults(tasks));
    // The killed worker had two tasks in flight, and each other worker may have had two when Redis restarted.
    expect(readPrompts().length).toBeLessThanOrEqual(150 + 6);
    workers[1]?.kill('SIGINT');
    expect((await workers[1])?.exitCode).toBe(0);
  });

  it("creates branches in the worker's directories, within its caps", async () => {
    const [{ url }, root, out] = [await startRedis(), createRepository(), createResultsPath()];
    const runner = createRunner(createFakeProvider('a', ({ write }) => write('new.txt', 'new')));
    await startTestWorker({
      url,
      runner,
      caps: { permissions: 'edit', folders: { '/theirs': root }, commands: ['test -f'] },
    });
    await using queue = await openQueue({ url });
    const tasks = [{ verify: ['test', '-f', 'new.txt'] }, { verify: ['true'] }, { cwd: '/other' }].map((task, id) => ({
      id,
      prompt: 'x',
      meta: 'mine',
      ...task,
    }));
    await runBatch({ runner: queue, tasks, out, defaults: { cwd: '/theirs', permissions: 'edit', worktree: true } });
    const notAllowed = { error: { code: 'not_allowed' } };
    expect(sortById(readResults(out))).toMatchObject([{ branch: 'llmorch/0' }, notAllowed, notAllowed]);
    expect(runGit(root, 'show', 'llmorch/0:new.txt')).toBe('new');
    expect(sortById(readResults(out))[0]).toMatchObject({ cwd: '/theirs', meta: 'mine' });
    expect((await readLog(out, 0)).at(-1)).toMatchObject({ type: 'diff', text: expect.stringContaining('+new') });
  });

  it('routes tasks to the healthy worker, and to the other once its temp directory exists', async () => {
    const [{ url }, cwd, TMPDIR] = [await startRedis(), createRepository(), join(createDirectory(), 'missing')];
    const { spawnCli, readPrompts } = setUpBatch([], { worker: { folders: [cwd] } });
    const unhealthyWorker = spawnCli(['worker', '--queue', url], ['env', `TMPDIR=${TMPDIR}`]);
    await using queue = await openQueue({ url });
    const submitTasks = (count: number) =>
      runBatch({
        runner: queue,
        tasks: createNumberedTasks(count),
        out: createResultsPath(),
        defaults: { cwd, worktree: true },
      });
    const summaryPromise = submitTasks(12);
    await expect.poll(unhealthyWorker.getStderr).toMatch(/accepts no tasks until its machine is healthy.*missing/);
    const healthyWorker = await startTestWorker({
      url,
      runner: createRunner(createFakeProvider('a')),
      caps: { folders: [cwd] },
    });
    expect([(await summaryPromise).succeeded, readPrompts()]).toEqual([12, []]);

    await healthyWorker.close();
    mkdirSync(TMPDIR);
    expect([(await submitTasks(1)).succeeded, readPrompts()]).toEqual([1, ['task 0']]);
  });

  it('rejects an unknown option', async () => {
    const { url } = await startRedis();
    await expect(openQueue({ url, windows: 1 } as never)).rejects.toThrow('"windows" is not a known field');
    const options = { url, runner: createRunner(createFakeProvider('a')), cap: {} };
    await expect(startWorker(options)).rejects.toThrow('"cap" is not a known field');
  });

  it('requeues tasks from a worker whose quota is exhausted, and keeps their usage', async () => {
    const { url } = await startRedis();
    const failWithQuota = vi.fn(({ spend }: FakeTurn) => {
      spend({ costUsd: 5 });
      throw createError('quota_exhausted', 3_600_000);
    });
    await startTestWorker({ url, runner: createRunner(createFakeProvider('a', failWithQuota, { maxConcurrent: 1 })) });
    await using queue = await openQueue({ url });
    const summaryPromise = runBatch({ runner: queue, tasks: createNumberedTasks(6), out: createResultsPath() });
    await expect.poll(() => queue.workers[0]?.providers[0]?.pausedUntil).toBeDefined();
    await startTestWorker({ url, runner: createRunner(createFakeProvider('a', ({ spend }) => spend({ costUsd: 1 }))) });
    expect(await summaryPromise).toMatchObject({ succeeded: 6, spent: { costUsd: 11 } });
    expect(failWithQuota).toHaveBeenCalledOnce();
  });

  it('requeues a retried task from a paused worker, and keeps its halfEdited flag', async () => {
    const [{ url }, cwd, out] = [await startRedis(), createDirectory(), createResultsPath()];
    const batchOptions = {
      tasks: [{ id: 't', prompt: 'x', cwd, permissions: 'edit' as const }],
      out,
      retryHalfEdited: true,
    };
    const caps = { permissions: 'edit', folders: { [cwd]: cwd } } as const;
    const createFailingRunner = (error: Error, onTurn = (_turn: FakeTurn) => {}) =>
      createRunner(
        createFakeProvider('a', (turn) => {
          onTurn(turn);
          throw error;
        }),
      );
    await runBatch({
      ...batchOptions,
      runner: createFailingRunner(createError('refused'), ({ write }) => write('half', '')),
    });
    await startTestWorker({ url, caps, runner: createFailingRunner(createError('quota_exhausted', 3_600_000)) });
    await using queue = await openQueue({ url });
    const summaryPromise = runBatch({ ...batchOptions, runner: queue });
    await expect.poll(() => queue.workers[0]?.providers[0]?.pausedUntil).toBeDefined();
    await startTestWorker({ url, caps, runner: createFailingRunner(createError('context_exceeded')) });
    await summaryPromise;
    expect(readResults(out).at(-1)).toMatchObject({ error: { code: 'context_exceeded' }, halfEdited: true });
  });

  it('stays within the budget', async () => {
    const { url } = await startRedis();
    await startTestWorker({ url, runner: createRunner(createFakeProvider('a', ({ spend }) => spend({ costUsd: 1 }))) });
    await using queue = await openQueue({ url });
    const summary = await runBatch({
      runner: queue,
      tasks: createNumberedTasks(20),
      out: createResultsPath(),
      budget: { usd: 7.5 },
    });
    expect(summary).toMatchObject({ succeeded: 7, spent: { costUsd: 7 } });
  });

  it('cancels running tasks and removes waiting ones', async () => {
    const [redis, controller, out] = [await startRedis(), new AbortController(), createResultsPath()];
    const onTurn = vi.fn(() => createDeferred().promise);
    const runner = createRunner(createFakeProvider('a', onTurn, { maxConcurrent: 1 }));
    await startTestWorker({ url: redis.url, runner });
    await using queue = await openQueue({ url: redis.url });
    const summaryPromise = runBatch({ runner: queue, tasks: createNumberedTasks(4), out, signal: controller.signal });
    await expect.poll(() => onTurn.mock.calls.length).toBe(1);
    controller.abort();
    await summaryPromise;
    expect(readResults(out)).toMatchObject([{ id: 0, error: { code: 'cancelled' } }]);
    expect([runner.snapshot().providers[0]?.busy, await redis.runRedisCli('llen', 'bull:llmorch:wait')]).toEqual([
      0,
      '0',
    ]);
  });

  it('does not rerun a task whose lock expired, as during a Redis outage', async () => {
    const [redis, gate] = [await startRedis(), createDeferred()];
    const onTurn = vi.fn(() => gate.promise);
    await startTestWorker({ url: redis.url, runner: createRunner(createFakeProvider('a', onTurn)) });
    await using queue = await openQueue({ url: redis.url });
    const summaryPromise = runBatch({ runner: queue, tasks: createNumberedTasks(1), out: createResultsPath() });
    await expect.poll(() => onTurn.mock.calls.length).toBe(1);
    expect(await redis.runRedisCli('del', await redis.runRedisCli('keys', 'bull:llmorch:*:lock'))).toBe('1');
    gate.resolve();
    expect([(await summaryPromise).succeeded, onTurn.mock.calls.length]).toEqual([1, 1]);
  });

  it('fails the task with a protocol error if a worker returns an invalid result', async () => {
    const [{ url }, out] = [await startRedis(), createResultsPath()];
    const foreignWorker = new Worker('llmorch', async () => ({ answer: 42 }), { connection: { url } });
    onTestFinished(() => foreignWorker.close(true));
    await using queue = await openQueue({ url });
    expect(await runBatch({ runner: queue, tasks: createNumberedTasks(1), out })).toMatchObject({
      failed: [0],
      stoppedBy: undefined,
    });
    expect(readResults(out)).toMatchObject([{ id: 0, error: { code: 'protocol' } }]);
  });

  it.each([{ env: { API_KEY: 'correct-horse-battery' } }, { args: ['postgres://me:horse@db/x'] }])(
    'rejects a task that contains a secret: %j',
    async (settings) => {
      const redis = await startRedis();
      await using queue = await openQueue({ url: redis.url });
      const tasks = [{ prompt: 'x', mcpServers: { m: { command: 'm', ...settings } } }];
      await expect(runBatch({ runner: queue, tasks, out: createResultsPath() })).rejects.toThrow('must not be sent');
      expect(await redis.runRedisCli('llen', 'bull:llmorch:wait')).toBe('0');
    },
  );

  it('masks secrets in agent output before storing it in Redis', async () => {
    const redis = await startRedis();
    await using runner = createOrchestrator({ providers: [pipe(leakyAgent)] });
    await startTestWorker({ url: redis.url, runner });
    await using queue = await openQueue({ url: redis.url });
    const tasks = ['answer', 'error', 'crash'].map((prompt) => ({ prompt, timeouts: { total: '8s' } }));
    await runBatch({ runner: queue, tasks, out: createResultsPath() });
    const [, dir = ''] = (await redis.runRedisCli('config', 'get', 'dir')).split('\n');
    // The append-only file records every write, including keys that were deleted later.
    const { stdout: stored } = await execa('find', [dir, '-name', '*.aof', '-exec', 'cat', '{}', '+']);
    for (const prefix of ['Key:', 'Rejected', 'Bad key']) expect(stored).toContain(`${prefix} [secret]`);
    expect(findLeaks(stored)).toEqual([]);
  });

  it('fails immediately on a Redis authentication error, without printing the password', async () => {
    const redis = await startRedis();
    await redis.runRedisCli('config', 'set', 'requirepass', 'right');
    const { exitCode, stderr } = await setUpBatch(createNumberedTasks(1)).spawnBatch(
      '--queue',
      redis.url.replace('//', '//:hunter2@'),
    );
    expect([exitCode, stderr.includes('hunter2'), stderr]).toEqual([2, false, expect.stringContaining('WRONGPASS')]);
  });
});
