import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { createLocalExecutor } from '@llmorch/jobs';
import type { Provider } from '@llmorch/protocol';
import { describe, expect, it, vi } from 'vitest';
import { type BatchEvent, type Executor, runBatch, type Task } from '../src/index.ts';
import {
  createDirectory,
  createError,
  createFakeProvider,
  createRepository,
  createResultsPath,
  createRunner,
  type FakeTurn,
  listBranches,
  readResults,
  runGit,
  writeFiles,
} from './fixtures.ts';

const defaults = { worktree: true, permissions: 'edit' } as const;
const writingProvider = createFakeProvider('a', ({ write, prompt }) => write('new.txt', prompt));
const toShellCommand = (script: string) => ['sh', '-c', script];

async function runSingleTask(task: Partial<Task>, ...providers: Provider[]) {
  const out = createResultsPath();
  await runBatch({
    runner: createRunner(...providers),
    out,
    defaults,
    tasks: [{ id: 't', prompt: 'Change it', ...task }],
  });
  return readResults(out)[0];
}

function listWorktrees(root: string): string[] {
  return existsSync(join(root, '.git/worktrees')) ? readdirSync(join(root, '.git/worktrees')) : [];
}

describe('worktrees', () => {
  it('creates a valid branch for each of eight tasks in one repository, for arbitrary ids', async () => {
    const [cwd, out] = [createRepository(), createResultsPath()];
    const ids = ['a b', 'a/b', 'A..B', '--force', 'x.lock', '@{', '日本語', 'z'.repeat(900)];
    const summary = await runBatch({
      runner: createRunner(writingProvider),
      out,
      defaults,
      tasks: ids.map((id) => ({ id, cwd, prompt: id })),
    });
    expect(summary.succeeded).toBe(8);
    for (const { id, branch, files } of readResults(out))
      expect([runGit(cwd, 'show', `${branch}:new.txt`), files]).toEqual([id, ['new.txt']]);
    expect([listBranches(cwd).length, listWorktrees(cwd)]).toEqual([9, []]);
  });

  it('fails a task that creates a nested repository, but accepts a declared submodule', async () => {
    const createCloningProvider = (...command: string[]) =>
      createFakeProvider(
        'a',
        ({ cwd }) =>
          void runGit(cwd, '-c', 'protocol.file.allow=always', ...command, '-q', createRepository(), 'lib/a b'),
      );
    const cwd = createRepository();
    const error = { code: 'invalid_output', message: expect.stringContaining('lib/a b') };
    expect(await runSingleTask({ cwd }, createCloningProvider('clone'))).toMatchObject({ ok: false, error });
    expect(listBranches(cwd)).toEqual(['main']);
    expect(await runSingleTask({ cwd }, createCloningProvider('submodule', 'add'))).toMatchObject({
      files: ['.gitmodules', 'lib/a b'],
    });
  });

  it('fails a task that modifies a submodule, unless only `setup` modifies it', async () => {
    const cwd = createRepository();
    runGit(cwd, '-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', createRepository(), 'lib');
    runGit(cwd, 'commit', '-qm', 'Add lib');
    const setup = ['sh', '-c', 'git -c protocol.file.allow=always submodule update --init && touch lib/built'];
    const createWritingProvider = (path: string) => createFakeProvider('a', ({ write }) => write(path, 'new'));
    const error = { code: 'invalid_output', message: expect.stringContaining('submodule lib') };
    expect(await runSingleTask({ cwd, setup }, createWritingProvider('lib/new.txt'))).toMatchObject({
      ok: false,
      error,
    });
    expect(await runSingleTask({ cwd, setup, verify: ['true'] }, createWritingProvider('lib/new.txt'))).toMatchObject({
      ok: false,
      error,
    });
    const failingProvider = createFakeProvider('failing', (turn) => {
      turn.write('lib/half.txt', 'half');
      throw createError('upstream');
    });
    const verify = ['sh', '-c', 'test -e lib/built && test ! -e lib/half.txt && test -z "$(git -C lib diff HEAD)"'];
    const failoverResult = await runSingleTask(
      { cwd, setup, verify },
      failingProvider,
      createWritingProvider('new.txt'),
    );
    expect(failoverResult).toMatchObject({
      ok: true,
      files: ['new.txt'],
      attempts: [{ provider: 'failing' }, { provider: 'a' }],
    });
  });

  it('sets `unchanged` only for a task with write permission', async () => {
    const runNoopTask = (permissions: Task['permissions']) =>
      runSingleTask({ cwd: createRepository(), permissions }, createFakeProvider('a'));
    expect(await runNoopTask('edit')).toMatchObject({ ok: true, unchanged: true });
    expect(await runNoopTask('read')).not.toHaveProperty('unchanged');
  });

  it('does not modify a dirty checkout, emits a warning, and runs no git hook', async () => {
    const cwd = createRepository({ 'a.txt': 'a', 'pkg/b.txt': 'b' });
    const hooks = createDirectory();
    for (const hook of [
      'post-checkout',
      'pre-commit',
      'post-commit',
      'reference-transaction',
      'post-index-change',
      'monitor',
    ]) {
      writeFiles(hooks, { [hook]: `#!/bin/sh\ntouch ${hooks}/ran\n` });
      chmodSync(join(hooks, hook), 0o755);
    }
    runGit(cwd, 'config', 'core.hooksPath', hooks);
    runGit(cwd, 'config', 'core.fsmonitor', join(hooks, 'monitor'));
    runGit(cwd, 'config', 'commit.gpgSign', 'true');
    writeFiles(cwd, { 'a.txt': 'mine' });
    const [index, events, out] = [readFileSync(join(cwd, '.git/index')), [] as BatchEvent[], createResultsPath()];
    const tasks = [{ id: 't', prompt: 'Change it', cwd: join(cwd, 'pkg') }];
    await runBatch({
      runner: createRunner(writingProvider),
      out,
      defaults,
      tasks,
      onEvent: (event) => events.push(event),
    });

    expect(existsSync(join(hooks, 'ran'))).toBe(false);
    expect(readResults(out)).toMatchObject([{ branch: 'llmorch/t', files: ['pkg/new.txt'] }]);
    expect(events[0]).toMatchObject({ notice: { id: 'batch.dirtyCheckout' } });
    expect(readFileSync(join(cwd, '.git/index')).equals(index)).toBe(true);
    expect([readFileSync(join(cwd, 'a.txt'), 'utf8'), readdirSync(join(cwd, 'pkg'))]).toEqual(['mine', ['b.txt']]);
    expect(runGit(cwd, 'log', '-1', '--format=%an: %s', 'llmorch/t')).toBe('llmorch: Change it');
  });

  it('rejects directories that cannot have a worktree before any task runs', async () => {
    const [empty, untracked] = [createDirectory(), join(createRepository(), 'new')];
    runGit(empty, 'init');
    mkdirSync(untracked);
    const tasks = [createDirectory(), empty, untracked].map((cwd) => ({ cwd, prompt: 'x' }));
    await expect(
      runBatch({ runner: createRunner(writingProvider), out: createResultsPath(), defaults, tasks }),
    ).rejects.toThrow(/Task 1: .*needs a git repository.*\nTask 2: .*has no commit.*\nTask 3: .*last commit/s);
  });

  it('commits what the agent changed, and not what setup or verify did', async () => {
    const cwd = createRepository({ 'a.txt': 'a', 'gone.txt': '', '.gitignore': 'ignored' });
    runGit(cwd, 'config', 'user.name', 'Owner');
    runGit(cwd, 'config', 'user.email', 'owner@example.com');
    const onTurn = vi.fn(({ prompt, write, cwd }: FakeTurn) => {
      if (prompt.includes('no second yet')) return write('second "é".txt', '');
      for (const file of ['first.txt', 'ignored']) write(file, '');
      rmSync(join(cwd, 'gone.txt'));
    });
    const setup = toShellCommand('echo changed > a.txt; touch installed');
    const verify = toShellCommand(
      'touch coverage; test -f installed && test -f second* || { echo no second yet; exit 1; }',
    );
    const result = await runSingleTask({ cwd, setup, verify }, createFakeProvider('a', onTurn));
    expect(result).toMatchObject({ ok: true, files: ['first.txt', 'gone.txt', 'second "é".txt'] });
    expect([onTurn.mock.calls.length, runGit(cwd, 'log', '-1', '--format=%an', 'llmorch/t')]).toEqual([2, 'Owner']);
  });

  it('preserves commits made by the agent', async () => {
    const cwd = createRepository();
    const committingProvider = createFakeProvider('a', ({ write, cwd }) => {
      write('a.txt', 'b');
      runGit(cwd, 'commit', '-am', 'By the agent');
      write('more.txt', '');
    });
    expect(await runSingleTask({ cwd }, committingProvider)).toMatchObject({ files: ['a.txt', 'more.txt'] });
    expect(runGit(cwd, 'log', '--format=%s', 'llmorch/t')).toBe('Change it\nBy the agent\nStart');
  });

  it('rolls back edits and commits, so that the task fails over', async () => {
    const cwd = createRepository({ 'a.txt': 'a', '.gitignore': 'ignored\nready' });
    const exhaustedProvider = createFakeProvider('quitter', ({ write, cwd }) => {
      write('a.txt', 'half');
      runGit(cwd, 'commit', '-am', 'Half');
      for (const file of ['stray', 'ignored']) write(file, '');
      throw createError('quota_exhausted', 3_600_000);
    });
    const task = { cwd, setup: ['touch', 'ready'], verify: toShellCommand('test -f ready -a ! -f ignored') };
    expect(await runSingleTask(task, exhaustedProvider, writingProvider)).toMatchObject({
      provider: 'a',
      files: ['new.txt'],
    });
  });

  it.each([
    ['fails `verify`', { verify: ['false'], repairs: 2 }, { error: { code: 'invalid_output' } }, 3],
    [
      'times out in `verify`',
      { verify: ['sleep', '600'], repairs: 0, timeouts: { tool: 50 } },
      { error: { reasons: [expect.stringContaining('50ms')] } },
      1,
    ],
    [
      'fails `setup`',
      { setup: toShellCommand('echo no disk; exit 3') },
      { error: { message: expect.stringContaining('no disk') } },
      0,
    ],
    ['changes nothing', { prompt: 'a' }, { ok: true, unchanged: true, files: [] }, 1],
  ])('creates no branch for a task that %s', async (_name, task, result, turnCount) => {
    const [cwd, onTurn] = [createRepository(), vi.fn(({ write, prompt }: FakeTurn) => write('a.txt', prompt))];
    expect(await runSingleTask({ cwd, ...task }, createFakeProvider('a', onTurn))).toMatchObject(result);
    expect([onTurn.mock.calls.length, listBranches(cwd), listWorktrees(cwd)]).toEqual([turnCount, ['main'], []]);
  });

  it('never moves an existing branch', async () => {
    const [cwd, blocked] = [createRepository(), createRepository()];
    await runSingleTask({ cwd, prompt: 'first' }, writingProvider);
    expect(await runSingleTask({ cwd, prompt: 'second' }, writingProvider)).toMatchObject({ branch: 'llmorch/t-2' });
    expect(runGit(cwd, 'show', 'llmorch/t:new.txt')).toBe('first');
    runGit(blocked, 'branch', 'llmorch');
    expect(await runSingleTask({ cwd: blocked }, writingProvider)).toMatchObject({ branch: 'llmorch-t' });
  });

  it('replaces the branch of a batch that was killed before recording the result', async () => {
    const [cwd, out] = [createRepository(), createResultsPath()];
    const options = { out, defaults, tasks: [{ id: 't', cwd, prompt: 'x' }] };
    let progressRecords = '';
    await runBatch({
      ...options,
      runner: createRunner(writingProvider),
      onEvent({ type }) {
        if (type === 'result') progressRecords = readFileSync(`${out}.running`, 'utf8');
      },
    });
    writeFileSync(out, '');
    writeFileSync(`${out}.running`, progressRecords);
    await runBatch({
      ...options,
      runner: createRunner(createFakeProvider('b', ({ write }) => write('new.txt', 'again'))),
    });
    expect([listBranches(cwd), runGit(cwd, 'show', 'llmorch/t:new.txt')]).toEqual([['llmorch/t', 'main'], 'again']);
  });
});

describe('without worktrees', () => {
  it('serializes tasks that write to overlapping directories, including through a symlink', async () => {
    const [root, other] = [createDirectory({ 'sub/file': '' }), createDirectory()];
    symlinkSync(join(root, 'sub'), join(other, 'link'));
    let [running, maxRunning] = [0, 0];
    const localExecutor = createLocalExecutor(createRunner(createFakeProvider('a')));
    // Tasks that may run concurrently are all dispatched before any of them can finish.
    const countingExecutor: Executor = {
      ...localExecutor,
      execute(...args) {
        maxRunning = Math.max(maxRunning, ++running);
        return localExecutor.execute(...args).finally(() => running--);
      },
    };
    const tasks = [root, join(root, 'sub'), join(other, 'link'), root].map((cwd) => ({ cwd, prompt: 'x' }));
    const summary = await runBatch({
      runner: countingExecutor,
      out: createResultsPath(),
      defaults: { permissions: 'edit' },
      tasks,
    });
    expect([summary.succeeded, maxRunning]).toEqual([4, 1]);
  });
});
