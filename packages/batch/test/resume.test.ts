import {
  appendFileSync,
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { LlmorchError, message } from '@llmorch/protocol';
import { describe, expect, it, vi } from 'vitest';
import { runBatch, type Task } from '../src/index.ts';
import {
  createDeferred,
  createDirectory,
  createError,
  createFakeProvider,
  createResultsPath,
  createRunner,
  type FakeTurn,
  readResults,
} from './fixtures.ts';

const createTasks = (...ids: string[]): Task[] => ids.map((id) => ({ id, prompt: id }));

describe('resuming', () => {
  it('reruns only failed and edited tasks, and writes one line per task with its total usage', async () => {
    const [out, prompts] = [createResultsPath(), [] as string[]];
    const runner = createRunner(
      createFakeProvider('a', ({ prompt, spend }) => {
        spend({ costUsd: 1 });
        if (prompts.push(prompt) === 2) throw createError('refused');
      }),
    );
    const first = await runBatch({
      runner,
      out,
      concurrency: 1,
      tasks: createTasks('done', 'fails', 'edited', 'leaves'),
    });
    expect(first).toMatchObject({ succeeded: 3, failed: ['fails'] });
    chmodSync(out, 0o640);
    const tasks = [...createTasks('done', 'fails'), { id: 'edited', prompt: 'changed' }];
    const second = await runBatch({
      runner,
      out,
      concurrency: 1,
      tasks,
      defaults: { timeouts: { turn: '1h' }, providers: ['a'] },
    });

    expect(prompts.slice(4)).toEqual(['fails', 'changed']);
    expect(second).toMatchObject({ total: 3, succeeded: 3, failed: [], spent: { costUsd: 6 } });
    expect(readResults(out).map(({ version, id, ok, usage }) => [version, id, ok, usage.costUsd])).toEqual([
      [1, 'done', true, 1],
      [1, 'fails', true, 2],
      [1, 'edited', true, 2],
      [1, 'leaves', true, 1],
    ]);
    expect([readdirSync(dirname(out)), statSync(out).mode & 0o777]).toEqual([
      ['results.jsonl', 'results.jsonl.logs'],
      0o640,
    ]);
  });

  it('recovers a results file that was truncated at any byte', async () => {
    const [out, onTurn, tasks] = [createResultsPath(), vi.fn(), createTasks('日本', 'b')];
    const runner = createRunner(createFakeProvider('a', onTurn));
    await runBatch({ runner, out, tasks, concurrency: 1 });
    const completeFile = readFileSync(out);
    const firstLineEnd = completeFile.indexOf('\n');
    for (const size of [
      0,
      1,
      20,
      firstLineEnd - 1,
      firstLineEnd,
      firstLineEnd + 1,
      firstLineEnd + 9,
      completeFile.length - 2,
      completeFile.length - 1,
    ]) {
      writeFileSync(out, completeFile.subarray(0, size));
      onTurn.mockClear();
      await runBatch({ runner, out, tasks, concurrency: 1 });
      expect(readResults(out)).toMatchObject([{ text: '日本' }, { text: 'b' }]);
      expect(onTurn).toHaveBeenCalledTimes(Number(size < firstLineEnd) + Number(size < completeFile.length - 1));
    }
  });

  it.each([
    ['my notes', 'does not contain batch results'],
    ['{"id":"a","prompt":"a"}\n', 'does not contain batch results'],
    ['{"version":1,"id":"a"}', 'does not contain batch results'],
    ['{"version":2,"id":"a","fingerprint":"f"}\n', 'newer llmorch'],
  ])('never writes to a file that contains %j', async (content, expectedError) => {
    const root = createDirectory({ out: content });
    const run = runBatch({
      runner: createRunner(createFakeProvider('a')),
      out: join(root, 'out'),
      tasks: createTasks('a'),
    });
    await expect(run).rejects.toThrow(expectedError);
    expect([readdirSync(root), readFileSync(join(root, 'out'), 'utf8')]).toEqual([['out'], content]);
  });

  it('reports the line number of a corrupt result', async () => {
    const options = {
      runner: createRunner(createFakeProvider('a')),
      out: createResultsPath(),
      tasks: createTasks('a'),
    };
    await runBatch(options);
    appendFileSync(options.out, 'oops\n');
    await expect(runBatch(options)).rejects.toThrow('line 2: this is not a batch result');
  });

  it('rejects a concurrent batch on the same results file, including through a symlink', async () => {
    const [out, link, started, canFinish] = [
      createResultsPath(),
      createResultsPath(),
      createDeferred(),
      createDeferred(),
    ];
    const runner = createRunner(createFakeProvider('a', () => Promise.all([started.resolve(), canFinish.promise])));
    const first = runBatch({ runner, out, tasks: createTasks('a') });
    await started.promise;
    symlinkSync(out, link);
    await expect(runBatch({ runner, out: link, tasks: createTasks('a') })).rejects.toThrow('Another batch');
    canFinish.resolve();
    await first;
    expect(await runBatch({ runner, out: link, tasks: createTasks('a') })).toMatchObject({ succeeded: 1 });
  });

  it('skips only the failed tasks that partially modified their directory', async () => {
    let shouldFail = true;
    const onTurn = vi.fn(({ prompt, write }: FakeTurn) => {
      if (prompt === 'edits') write('file', 'half');
      if (shouldFail) throw createError('incomplete');
    });
    const defaults = { cwd: createDirectory(), permissions: 'edit' } as const;
    const options = {
      runner: createRunner(createFakeProvider('a', onTurn)),
      out: createResultsPath(),
      tasks: createTasks('edits', 'looks'),
      defaults,
    };
    expect(await runBatch(options)).toMatchObject({ failed: ['edits', 'looks'], halfEdited: ['edits'] });
    shouldFail = false;
    expect(await runBatch(options)).toMatchObject({ succeeded: 1, halfEdited: ['edits'], unchanged: ['looks'] });
    expect(onTurn).toHaveBeenCalledTimes(3);
    expect(await runBatch({ ...options, retryHalfEdited: true })).toMatchObject({ succeeded: 2, halfEdited: [] });
  });

  it('masks secrets in errors', async () => {
    vi.stubEnv('MY_TOKEN', 'correct-horse-battery');
    const out = createResultsPath();
    const errorWithSecret = new LlmorchError(
      'refused',
      message('task.unexpected', { detail: 'correct-horse-battery' }),
    );
    await runBatch({
      runner: createRunner(createFakeProvider('a', () => Promise.reject(errorWithSecret))),
      out,
      tasks: createTasks('a'),
    });
    vi.unstubAllEnvs();
    expect(readFileSync(out, 'utf8')).toContain('[secret]');
    expect(readFileSync(out, 'utf8')).not.toContain('horse');
  });
});

describe('a paused provider', () => {
  it('is retried after every pause when there is no other provider', async () => {
    let callCount = 0;
    const runner = createRunner(
      createFakeProvider('a', () => ++callCount <= 14 && Promise.reject(createError('quota_exhausted', 50))),
    );
    expect(await runBatch({ runner, out: createResultsPath(), tasks: createTasks('a') })).toMatchObject({
      succeeded: 1,
    });
  });

  it('blocks no task of another provider, and its tasks are not marked `halfEdited`', async () => {
    const runner = createRunner(
      createFakeProvider('out', () => Promise.reject(createError('quota_exhausted', 3_600_000)), { maxConcurrent: 1 }),
      createFakeProvider('up'),
    );
    const tasks = [...'abcdefghijkl'].map(
      (id, index): Task => ({
        id,
        prompt: id,
        providers: [index < 10 ? 'out' : 'up'],
        cwd: createDirectory(),
        permissions: 'edit',
      }),
    );
    const [stop, out] = [new AbortController(), createResultsPath()];
    const run = runBatch({ runner, out, tasks, stop: stop.signal });
    await expect.poll(() => existsSync(out) && readResults(out).length).toBe(2);
    await expect.poll(() => runner.snapshot().waiting).toBe(1);
    stop.abort();
    expect(await run).toMatchObject({ succeeded: 2, halfEdited: [] });
  });
});

describe('interrupting', () => {
  it.each([
    ['stop', { ok: true }],
    ['signal', { ok: false, error: { code: 'cancelled' } }],
  ])('with `%s` starts no further tasks', async (option, result) => {
    const [controller, out] = [new AbortController(), createResultsPath()];
    const runner = createRunner(createFakeProvider('a', () => controller.abort(), { maxConcurrent: 1 }));
    const summary = await runBatch({ runner, out, tasks: createTasks('a', 'b'), [option]: controller.signal });
    expect(summary.stoppedBy?.code).toBe('cancelled');
    expect(readResults(out)).toMatchObject([result]);
  });
});
