import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createRepository, listBranches, runGit, toJsonLines } from '../../../batch/test/fixtures.ts';
import { createNumberedTasks, getExpectedResults, setUpBatch, sortById } from './set-up-batch.ts';

describe('llmorch batch', () => {
  it('writes one correct result per task across repeated SIGKILLs, rerunning only in-flight tasks', async () => {
    const tasks = createNumberedTasks(120);
    const { spawnBatch, readPrompts, getResults } = setUpBatch(tasks, { delayMs: 25 });
    const killPoints = await fc.sample(fc.integer({ min: 1, max: 12 }), { numRuns: 4 });
    for (const promptCount of killPoints) {
      const [initialCount, child] = [readPrompts().length, spawnBatch()];
      await expect.poll(() => readPrompts().length).toBeGreaterThanOrEqual(initialCount + promptCount);
      child.kill('SIGKILL');
      await child;
    }
    expect(await spawnBatch()).toMatchObject({
      exitCode: 0,
      stdout: '',
      stderr: expect.stringContaining('120 of 120 done'),
    });
    expect(sortById(getResults())).toMatchObject(getExpectedResults(tasks));
    expect(readPrompts().length).toBeLessThanOrEqual(120 + 2 * killPoints.length);
  });

  it('after SIGKILL, keeps usage, reruns a worktree task, and skips a partially modified in-place task', async () => {
    const [worktreeRepository, inPlaceRepository] = [createRepository(), createRepository()];
    const task = { prompt: 'write and hold', permissions: 'edit' } as const;
    const { root, spawnBatch, readPrompts, getResults, openGate } = setUpBatch([
      { ...task, id: 1, cwd: worktreeRepository, worktree: true },
      { ...task, id: 2, cwd: inPlaceRepository },
    ]);
    const child = spawnBatch();
    await expect.poll(() => readPrompts().length).toBe(2);
    await expect
      .poll(() => readFileSync(join(root, 'out.jsonl.running'), 'utf8').match(/inputTokens/g)?.length)
      .toBe(2);
    child.kill('SIGKILL');
    await child;
    openGate();

    expect(await spawnBatch()).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(/--retry-half-edited:\n {2}2\n/),
    });
    expect(sortById(getResults())).toMatchObject([
      { ok: true, branch: 'llmorch/1', usage: { inputTokens: 200 } },
      { ok: false, halfEdited: true, usage: { inputTokens: 100 } },
    ]);
    expect(listBranches(worktreeRepository)).toEqual(['llmorch/1', 'main']);
    expect((await spawnBatch('--retry-half-edited')).exitCode).toBe(0);
    expect(readPrompts()).toHaveLength(4);
  });

  it('prints results to stdout when the results file reaches its size limit', async () => {
    const tasks = createNumberedTasks(40);
    const { spawnCli, spawnBatch, readPrompts, getResults } = setUpBatch(tasks);
    const ulimitLauncher = ['sh', '-c', 'ulimit -f 8; exec "$@"', 'sh'];
    const { exitCode, stdout, stderr } = await spawnCli(['batch', 'tasks.jsonl', '--out', 'out.jsonl'], ulimitLauncher);
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining('There is no disk space to write')]);
    const printedResults = stdout
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
    expect([...getResults(), ...printedResults].filter(({ ok }) => ok)).toHaveLength(readPrompts().length);
    expect((await spawnBatch()).exitCode).toBe(0);
    expect(sortById(getResults())).toMatchObject(getExpectedResults(tasks));
  });

  it.each([
    ['lets running tasks finish on the first SIGINT', false, { ok: true }],
    ['cancels running tasks on the second SIGINT', true, { error: { code: 'cancelled' } }],
  ])('%s', async (_name, shouldInterruptTwice, result) => {
    const { spawnBatch, readPrompts, getResults, openGate } = setUpBatch(createNumberedTasks(5, 'hold'));
    const child = spawnBatch();
    await expect.poll(() => readPrompts().length).toBe(2);
    child.kill('SIGINT');
    await expect.poll(child.getStderr).toContain('Ctrl-C again');
    if (shouldInterruptTwice) child.kill('SIGINT');
    else openGate();
    expect((await child).exitCode).toBe(130);
    expect(getResults()).toMatchObject([result, result]);
  });

  it('ignores SIGHUP under nohup', async () => {
    const { spawnCli, readPrompts, openGate } = setUpBatch(createNumberedTasks(3, 'hold'));
    const child = spawnCli(['batch', 'tasks.jsonl', '--out', 'out.jsonl'], ['nohup']);
    await expect.poll(() => readPrompts().length).toBe(2);
    child.kill('SIGHUP');
    openGate();
    expect(await child).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('3 of 3 done') });
  });

  it('reads tasks from a stdin socket', async () => {
    const [tasks, { spawnCli, getResults }] = [createNumberedTasks(2), setUpBatch([])];
    const child = spawnCli(['batch', '-', '--out', 'out.jsonl']);
    child.stdin.end(toJsonLines(tasks));
    expect((await child).exitCode).toBe(0);
    expect(sortById(getResults())).toMatchObject(getExpectedResults(tasks));
  });

  it('exits on the first SIGINT while reading tasks', async () => {
    const { spawnCli, readPrompts } = setUpBatch([]);
    const child = spawnCli(['batch', '-', '--out', 'out.jsonl']);
    // The data exceeds the pipe buffer, so the write completes only once the batch is reading.
    await new Promise((resolve) => child.stdin.write('\n'.repeat(2 ** 20), resolve));
    child.kill('SIGINT');
    expect([(await child).exitCode, readPrompts()]).toEqual([130, []]);
  });

  it('runs one prompt in multiple directories, and lists the unchanged ones', async () => {
    const [changedRepository, unchangedRepository] = [createRepository(), createRepository({ 'made.txt': 'write it' })];
    const { spawnCli } = setUpBatch([]);
    const flags = [
      '--worktree',
      '--permissions',
      'edit',
      '--verify',
      'grep -x "write it" made.txt',
      '--out',
      'out.jsonl',
    ];
    const { exitCode, stderr } = await spawnCli([
      'batch',
      '--prompt',
      'write it',
      '--each',
      changedRepository,
      `${unchangedRepository}/`,
      ...flags,
    ]);
    expect([exitCode, stderr]).toEqual([0, expect.stringContaining(`changed nothing:\n  ${unchangedRepository}\n`)]);
    expect(runGit(changedRepository, 'show', `${listBranches(changedRepository)[0]}:made.txt`)).toBe('write it');
  });

  it.each([
    [['--verify', 'npm ci && npm test'], 'cannot use &&'],
    [['--budget-usd', '1,50'], '--budget-usd needs a number'],
    [['--budget-usd', '5'], 'pipe reports no cost'],
    [['--prompt', 'x'], '--prompt would have no effect'],
    [['--each', '.'], 'Pass either a task file'],
    [['--prompt-file', 'gone.md'], 'Cannot read the prompt in gone.md'],
  ])('rejects %j', async (flags, expectedMessage) => {
    const { spawnBatch, readPrompts } = setUpBatch(createNumberedTasks(1));
    expect(await spawnBatch(...flags)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(expectedMessage) });
    expect(readPrompts()).toEqual([]);
  });
});
