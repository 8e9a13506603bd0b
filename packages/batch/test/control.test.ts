import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { type BatchOptions, runBatch } from '../src/index.ts';
import {
  createDirectory,
  createError,
  createFakeProvider,
  createRepository,
  createResultsPath,
  createRunner,
  type FakeTurn,
  readResults,
  runGit,
} from './fixtures.ts';

/** Sets up a batch whose provider fails the prompt "old b" with the code `refused`. */
function setUpBatch() {
  const prompts: string[] = [];
  const onTurn = ({ prompt }: FakeTurn) => {
    prompts.push(prompt);
    if (prompt === 'old b') throw createError('refused');
  };
  const tasks = [...'abc'].map((id) => ({ id }));
  const defaultOptions = {
    runner: createRunner(createFakeProvider('p', onTurn)),
    out: createResultsPath(),
    tasks,
    prompt: 'old {{id}}',
    concurrency: 1,
  };

  async function runWithOptions(options: Partial<BatchOptions> = {}) {
    const reasons: Record<string, string> = {};
    const summary = await runBatch({
      ...{ ...defaultOptions, ...options },
      onEvent: (event) =>
        event.type === 'planned' && Object.assign(reasons, { [event.planned.id]: event.planned.reason }),
    });
    return { ...summary, reasons, prompts: prompts.splice(0) };
  }
  return { runWithOptions, out: defaultOptions.out };
}

describe('the plan', () => {
  it('of a dry run reports the reason for each task, and has no side effects', async () => {
    const { runWithOptions, out } = setUpBatch();
    expect(await runWithOptions({ dryRun: true })).toMatchObject({ reasons: { a: 'new' }, prompts: [] });
    expect(readdirSync(dirname(out))).toEqual([]);
    await runWithOptions();
    const [before, onSuccess] = [readFileSync(out, 'utf8'), vi.fn()];
    const tasks = [{ id: 'a' }, { id: 'b' }, { id: 'c', prompt: 'other' }, { id: 'd' }];
    const { reasons, prompts } = await runWithOptions({ tasks, dryRun: true, onSuccess });
    expect(reasons).toEqual({ a: 'done', b: 'failed', c: 'changed', d: 'new' });
    expect([prompts, onSuccess.mock.calls, readFileSync(out, 'utf8')]).toEqual([[], [], before]);
  });

  it('does not rerun a successful task when permissions are widened or `meta` changes', async () => {
    const { runWithOptions } = setUpBatch();
    await runWithOptions();
    const defaults = { allowCommands: ['npm install'], permissions: 'edit' as const, cwd: undefined, meta: 1 };
    expect(await runWithOptions({ defaults, dryRun: true })).toMatchObject({
      reasons: { a: 'done', b: 'failed', c: 'done' },
    });
  });

  it('reruns only the failed tasks with a new prompt when `only` is `failed`', async () => {
    const { runWithOptions } = setUpBatch();
    expect(await runWithOptions({ only: ['a', 'b'] })).toMatchObject({ total: 2, prompts: ['old a', 'old b'] });
    expect(await runWithOptions({ only: ['failed'], prompt: 'new {{id}}' })).toMatchObject({
      ...{ total: 2, succeeded: 2, prompts: ['new b'] },
      reasons: { a: 'done', b: 'failed', c: 'not-chosen' },
    });
    await expect(runWithOptions({ only: ['z'] })).rejects.toThrow('No task has the id "z"');
  });

  it('renders the branch and commit message templates without interpreting the values', async () => {
    const [cwd, out] = [createRepository(), createResultsPath()];
    const name = '--force $(touch x) ..@{';
    await runBatch({
      runner: createRunner(createFakeProvider('a', ({ write }) => write('new.txt', 'new'))),
      ...{ out, prompt: 'Upgrade', tasks: [{ id: 'api', cwd, meta: { name } }] },
      defaults: {
        worktree: true,
        permissions: 'edit',
        branch: 'deps/{{id}}-{{name}}',
        commitMessage: '{{name}} in {{id}}',
      },
    });
    const [{ branch = '' } = {}] = readResults(out);
    expect(branch).toMatch(/^deps\/api-.*force/);
    expect([runGit(cwd, 'log', '-1', '--format=%s', branch), runGit(cwd, 'status', '--short')]).toEqual([
      `${name} in api`,
      '',
    ]);
  });
});

describe('onSuccess', () => {
  it('runs once per successful task, including previous runs, and is retried without rerunning the task', async () => {
    const { runWithOptions, out } = setUpBatch();
    await runWithOptions();
    const published: unknown[] = [];
    let isNetworkDown = true;
    const onSuccess: BatchOptions['onSuccess'] = ({ id }) => {
      if (id === 'c' && isNetworkDown) throw new Error('No network');
      published.push(id);
    };
    const options = { onSuccess, only: ['failed'], prompt: 'new {{id}}' };
    expect(await runWithOptions(options)).toMatchObject({ succeeded: 3, onSuccessFailed: ['c'], prompts: ['new b'] });
    expect(readResults(out)[2]).toMatchObject({ ok: true, runs: 1, onSuccess: { ok: false, error: 'No network' } });
    isNetworkDown = false;
    for (const _iteration of [1, 2])
      expect(await runWithOptions(options)).toMatchObject({ onSuccessFailed: [], prompts: [] });
    expect(published).toEqual(['a', 'b', 'c']);
  });

  it('runs only for the tasks that `only` selects', async () => {
    const [{ runWithOptions }, onSuccess] = [setUpBatch(), vi.fn()];
    await runWithOptions();
    await runWithOptions({ only: ['c'], onSuccess });
    expect(onSuccess.mock.calls.map(([{ id }]) => id)).toEqual(['c']);
  });

  it("escapes U+2028 and U+2029 in the command's stdin", async () => {
    const cwd = createDirectory();
    const tasks = [{ prompt: 'a\u2028b\u2029c', cwd }];
    await runBatch({
      runner: createRunner(createFakeProvider('a')),
      out: createResultsPath(),
      tasks,
      onSuccess: 'cat > line',
    });
    expect(readFileSync(join(cwd, 'line'), 'utf8')).toContain('"text":"a\\u2028b\\u2029c"');
  });

  it("runs a command in the task's directory with the result and environment, and masks secrets in errors", async () => {
    vi.stubEnv('FORGE_TOKEN', 'correct-horse-battery');
    const [cwd, out, id] = [createDirectory(), createResultsPath(), '$(touch run) "x"'];
    const onSuccess = 'cat > line; echo "$LLMORCH_ID $FORGE_TOKEN" | tee seen; test -e up';
    const options = {
      runner: createRunner(createFakeProvider('a')),
      out,
      tasks: [{ id, prompt: 'x', cwd }],
      onSuccess,
    };
    await runBatch(options);
    expect(readResults(out)[0]?.onSuccess?.error).toBe(`--on-success exited with status 1. ${id} [secret]`);
    writeFileSync(join(cwd, 'up'), '');
    await runBatch(options);
    vi.unstubAllEnvs();
    const [{ onSuccess: outcome, ...line } = {}] = readResults(out);
    expect([outcome, JSON.parse(readFileSync(join(cwd, 'line'), 'utf8'))]).toEqual([{ ok: true }, line]);
    expect(readFileSync(join(cwd, 'seen'), 'utf8')).toBe(`${id} correct-horse-battery\n`);
    expect(readdirSync(cwd)).toEqual(['line', 'seen', 'up']);
  });
});

describe('`eachProvider` and `repeat`', () => {
  it('run each task on each eligible provider without failover, and add only new repetitions', async () => {
    const onTurn = vi.fn();
    const runner = createRunner(
      createFakeProvider('good', onTurn),
      createFakeProvider('bad', () => Promise.reject(createError('empty_response'))),
    );
    const tasks = [
      { id: 'a', prompt: 'x' },
      { id: 'b', prompt: 'x', providers: ['good'] },
    ];
    const options = { runner, tasks, out: createResultsPath(), eachProvider: true };
    expect(await runBatch(options)).toMatchObject({ total: 3, failed: ['a@bad'] });
    await runBatch({ ...options, repeat: 2, only: ['b'] });
    expect(onTurn).toHaveBeenCalledTimes(3);
    expect(
      Object.fromEntries(readResults(options.out).map(({ id, provider, trial }) => [id, [provider, trial]])),
    ).toEqual({
      'a@good': ['good', { of: 'a', provider: 'good', repeat: 1 }],
      'a@bad': ['bad', { of: 'a', provider: 'bad', repeat: 1 }],
      'b@good': ['good', { of: 'b', provider: 'good', repeat: 1 }],
      'b@good#2': ['good', { of: 'b', provider: 'good', repeat: 2 }],
    });
  });

  it('are rejected for tasks that edit in place', async () => {
    const tasks = [{ prompt: 'x', cwd: createDirectory(), permissions: 'edit' as const }];
    await expect(
      runBatch({ runner: createRunner(createFakeProvider('a')), out: createResultsPath(), tasks, repeat: 2 }),
    ).rejects.toThrow('Add --worktree');
  });
});
