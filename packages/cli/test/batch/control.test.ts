import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createRepository, listBranches, runGit, writeFiles } from '../../../batch/test/fixtures.ts';
import { describeFailure } from '../../src/batch/format.ts';
import { renderStatusLines } from '../../src/batch/status-lines.ts';
import { createOutput } from '../../src/output.ts';
import { createNumberedTasks, setUpBatch } from './set-up-batch.ts';

const output = await createOutput('en');

describe('llmorch batch', () => {
  it('warns about unmerged base commits and reruns before it starts', async () => {
    const cwd = createRepository();
    const mainCommit = runGit(cwd, 'rev-parse', 'HEAD');
    runGit(cwd, 'switch', '-c', 'wip');
    runGit(cwd, 'commit', '--allow-empty', '-m', 'Unfinished');
    const { root, spawnCli, readPrompts, getResults } = setUpBatch([]);
    writeFiles(root, { 'repos.csv': `id,cwd,what\napi,${cwd},notes\n`, 'prompt.md': 'write {{what}}\r\n' });
    const spawnCsvBatch = (...flags: string[]) =>
      spawnCli([
        'batch',
        'repos.csv',
        '--out',
        'out.jsonl',
        '--worktree',
        '--permissions',
        'edit',
        '--branch',
        'add/{{what}}',
        ...flags,
      ]);

    const { exitCode, stdout, stderr } = await spawnCsvBatch('--prompt-file', 'prompt.md', '--dry-run');
    expect(stdout.replace(/\(\w{10}\)/, '(…)').split('\n')).toEqual([
      'api: run, since it has no result yet',
      `  in ${cwd}`,
      '  from wip (…), to the branch add/notes',
      '  > write notes',
    ]);
    expect(stderr).toMatch(/Use --base.*\n {2}api: wip \(\w+\) has commits that main lacks\nDry run: 1 to run/);
    expect([exitCode, readPrompts(), existsSync(join(root, 'out.jsonl'))]).toEqual([0, [], false]);

    expect((await spawnCsvBatch('--prompt-file', 'prompt.md', '--base', 'main')).stderr).not.toContain('--base');
    expect(getResults()).toMatchObject([{ base: mainCommit, branch: 'add/notes', meta: { what: 'notes' } }]);
    expect((await spawnCsvBatch('--prompt', 'write more', '--base', 'main')).stderr).toMatch(
      /billed again.*\n {2}api: its definition has changed.*\napi: done/,
    );
  });

  it('after SIGKILL, reruns only the interrupted --on-success hook, and logs a warning', async () => {
    const { root, spawnBatch, readPrompts, openGate } = setUpBatch(createNumberedTasks(3));
    const command = 'echo $LLMORCH_ID >> calls; while [ $LLMORCH_ID = 1 ] && [ ! -e gate ]; do sleep 0.05; done';
    const flags = ['--concurrency', '1', '--on-success', command];
    const readHookCalls = () => readFileSync(join(root, 'calls'), 'utf8').split('\n').join('');
    const child = spawnBatch(...flags);
    await expect.poll(child.getStderr).toContain('2: done');
    await expect.poll(readHookCalls).toBe('01');
    child.kill('SIGKILL');
    await child;
    openGate();
    expect(await spawnBatch(...flags)).toMatchObject({
      exitCode: 0,
      stderr: expect.stringContaining('runs again:\n  1\n'),
    });
    expect([readHookCalls(), readPrompts().length]).toEqual(['0112', 3]);
  });

  it('rejects a change to a protected file, logs the error once, and retains the commit until `clean`', async () => {
    const cwd = createRepository();
    const { spawnBatch, spawnCli, getResults } = setUpBatch([{ id: 'api', cwd, prompt: 'write', permissions: 'edit' }]);
    const { exitCode, stderr } = await spawnBatch('--worktree', '--protect', '*.txt', '--repairs', '0');
    const [{ kept = '' } = {}] = getResults();
    expect([exitCode, stderr.match(/failed validation/g)?.length]).toEqual([1, 1]);
    expect(stderr).toContain(`\n  Its work is saved: git show ${kept.slice(0, 10)}\n`);
    expect(runGit(cwd, 'for-each-ref', '--points-at', kept)).toContain('refs/llmorch/');

    expect(await spawnCli(['clean', 'out.jsonl'])).toMatchObject({
      exitCode: 0,
      stderr: expect.stringContaining('removed: 1'),
    });
    expect([runGit(cwd, 'for-each-ref', '--points-at', kept), listBranches(cwd)]).toEqual(['', ['main']]);
  });
});

it('lists denied tool calls before the error message', () => {
  const denied = [{ id: '1', name: 'Bash', kind: 'command', command: 'npm install' }] as const;
  const error = {
    code: 'invalid_output',
    message: 'Tests fail:\nno module',
    messageId: '',
    params: {},
    denied,
  } as const;
  expect(describeFailure('api', { ok: false, error, usage: {} }, output)).toBe(
    'api: failed. Denied: Bash (npm install)\n  Tests fail:\n  no module',
  );
});

it('shows running tasks and their activity in the live view, up to its height', () => {
  const startedAt = Date.now() - 600_000;
  const tasks = [
    { id: 'queued', state: 'waiting', startedAt },
    { id: '日本', state: 'working', provider: 'a', activity: 'Bash (npm\ntest \x1b[2J)', startedAt },
    { id: 'web', state: 'working', provider: 'a', startedAt },
    { id: 'later', state: 'waiting', startedAt },
  ] as const;
  const status = { total: 9, succeeded: 1, failed: 0, held: 0, running: { a: 2 }, tasks, spent: {} };
  const snapshot = { status, budget: {}, msPerTask: undefined, providers: [{ name: 'a' }], unpriced: false };
  expect(renderStatusLines(snapshot, { width: 60, height: 7 }, output).slice(1)).toEqual([
    ...['1/9 done', 'a  2 running', ''],
    '日本  a  10 min  Bash (npm test ␛[2J)',
    'web   a  10 min  working',
    'and 2 more',
  ]);
});
