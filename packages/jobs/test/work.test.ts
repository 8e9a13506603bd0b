import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { listBranches } from '../../batch/test/fixtures.ts';
import { clearKept } from '../src/index.ts';
import {
  createAgent,
  createDirectory,
  createError,
  createRepository,
  readBlob,
  runGit,
  runShell,
  runTask,
} from './fixtures.ts';

const createWriter = (files: Record<string, string>, name?: string) => createAgent(({ write }) => write(files), name);
const listRetainedCommits = (cwd: string) => runGit(cwd, 'for-each-ref', '--format=%(objectname)', 'refs/llmorch');

describe('failed work', () => {
  it('is retained on no branch, and a resumed task continues from it, in the same directory, after a setup on the base commit', async () => {
    const cwd = createRepository({ 'a.txt': 'a', 'red.txt': '', lock: 'lock' });
    const task = {
      cwd,
      verify: ['test', '!', '-e', 'red.txt'],
      setup: ['sh', '-c', 'cp a.txt seen; echo x >> lock'],
      repairs: 0,
    };
    const directories: string[] = [];
    const first = await runTask(
      task,
      createAgent(({ write, cwd }) => void [directories.push(cwd), write({ 'a.txt': 'right' })]),
    );
    expect(first.result).toMatchObject({
      error: { code: 'invalid_output' },
      provider: 'a',
      kept: listRetainedCommits(cwd),
      files: ['a.txt'],
    });
    expect([readBlob(cwd, `${listRetainedCommits(cwd)}:a.txt`), listBranches(cwd)]).toEqual(['right', ['main']]);

    const repairing = createAgent(({ run, cwd }) => directories.push(cwd) && run('rm red.txt; cat a.txt seen lock'));
    const { result } = await runTask({ ...task, resume: first.resume }, repairing);
    expect(result).toMatchObject({ ok: true, text: 'rightalockx', branch: 'llmorch/t', files: ['a.txt', 'red.txt'] });
    expect([runGit(cwd, 'rev-parse', 'llmorch/t^'), directories[1]]).toEqual([first.result.kept, directories[0]]);
  });

  it('is retained after a cancellation, until it is cleared', async () => {
    const [cwd, cancel] = [createRepository(), new AbortController()];
    const working = createAgent(({ write }) => new Promise(() => [write({ 'a.txt': 'half' }), cancel.abort()]));
    const { result } = await runTask({ cwd }, working, { signal: cancel.signal });
    expect([result, readBlob(cwd, `${result.kept}:a.txt`)]).toMatchObject([{ error: { code: 'cancelled' } }, 'half']);
    expect([await clearKept(cwd), listRetainedCommits(cwd)]).toEqual([1, '']);
  });

  it('excludes the output of an abandoned verify, which is stopped first', async () => {
    const [cwd, pidFile] = [createRepository(), join(createDirectory({ pid: '' }), 'pid')];
    const readPid = () => Number(readFileSync(pidFile, 'utf8'));
    const verify = ['sh', '-c', `touch coverage; echo $$ > ${pidFile}; exec sleep 600`];
    const closeWhen = vi.waitUntil(readPid, 60_000);
    const { result } = await runTask({ cwd, verify, sandbox: false }, createWriter({ 'a.txt': 'b' }), { closeWhen });
    expect(result).toMatchObject({ error: { code: 'closed' }, files: ['a.txt'] });
    expect(() => process.kill(readPid(), 0)).toThrow('ESRCH');
  });

  it('survives a rollback if the next provider changes nothing', async () => {
    const cwd = createRepository();
    const failing = createAgent(() => Promise.reject(createError('refused')), 'b');
    const { result } = await runTask({ cwd, verify: ['false'], repairs: 0, escalate: true }, [
      createWriter({ 'a.txt': 'try' }),
      failing,
    ]);
    expect([result, readBlob(cwd, `${result.kept}:a.txt`)]).toMatchObject([{ provider: 'b' }, 'try']);
  });

  it('contains a file that was written into an empty submodule', async () => {
    const cwd = createRepository();
    runShell(cwd, `git submodule -q add ${createRepository()} lib; git commit -qm Lib`);
    const { result } = await runTask({ cwd }, createWriter({ 'lib/new.txt': 'new' }));
    expect([result, readBlob(cwd, `${result.kept}:lib/new.txt`)]).toMatchObject([
      { error: { code: 'invalid_output' } },
      'new',
    ]);
  });
});

describe('a success', () => {
  it('has the requested branch, base, commit message and meta', async () => {
    const cwd = createRepository();
    runGit(cwd, 'checkout', '-b', 'wip');
    runGit(cwd, 'commit', '--allow-empty', '-m', 'Half');
    const task = { cwd, base: 'main', branch: 'deps/a b', commitMessage: '--amend $(x)\n\n# Why', meta: { row: [1] } };
    const { result } = await runTask(task, createWriter({ 'a.txt': 'b' }));
    expect(result).toMatchObject({
      branch: 'deps/a-b',
      cwd,
      meta: { row: [1] },
      base: runGit(cwd, 'rev-parse', 'main'),
    });
    expect(runGit(cwd, 'log', '--format=%B', 'main..deps/a-b')).toBe(task.commitMessage);
  });

  it("is continued on its branch by review feedback, after the user's own commit there", async () => {
    const cwd = createRepository();
    const { resume } = await runTask({ cwd }, createWriter({ 'a.txt': 'b' }));
    runShell(cwd, 'git checkout -q llmorch/t; touch mine; git add mine; git commit -qm Mine; git checkout -q main');
    const { result, progress } = await runTask({ cwd, resume, prompt: 'Feedback' }, createWriter({ more: '' }));
    expect(result).toMatchObject({ branch: 'llmorch/t', files: ['a.txt', 'mine', 'more'] });
    expect(runGit(cwd, 'log', '--format=%s', 'llmorch/t')).toBe('Feedback\nMine\nChange it\nStart');

    // As after a kill before the result was recorded.
    await runTask({ cwd, resume, prompt: 'Again' }, createWriter({ more: '' }), { trace: progress.at(-1)?.trace });
    expect(runGit(cwd, 'log', '--format=%s', 'llmorch/t')).toBe('Again\nMine\nChange it\nStart');

    runGit(cwd, 'checkout', 'llmorch/t');
    expect((await runTask({ cwd, resume }, createWriter({ last: '' }))).result.branch).toBe('llmorch/t-2');
    expect(runGit(cwd, 'status', '--porcelain')).toBe('');
  });

  it("preserves the user's stash, and contains the lockfile that verify updated", async () => {
    const cwd = createRepository({ 'a.txt': 'a', lock: 'old' });
    runShell(cwd, 'echo mine > a.txt; git stash -q');
    const stashing = createAgent(({ run }) => run('git stash; git stash pop || :; echo b > new.txt'));
    const { result } = await runTask({ cwd, verify: ['sh', '-c', 'echo new > lock; touch coverage'] }, stashing);
    expect([result.files, readBlob(cwd, 'stash:a.txt')]).toEqual([['lock', 'new.txt'], 'mine\n']);
  });

  it('contains no change of the provider that it was escalated from', async () => {
    const task = { cwd: createRepository(), verify: ['test', '-e', 'good'], escalate: true };
    const { result } = await runTask(task, [createWriter({ bad: '' }, 'cheap'), createWriter({ good: '' }, 'dear')]);
    expect(result).toMatchObject({ provider: 'dear', files: ['good'] });
  });
});

describe.each([true, false])('with worktree: %s', (worktree) => {
  it('requests a repair for a changed protected file, and fails if the file remains changed', async () => {
    const task = () => ({
      cwd: join(createRepository({ 'api/test/a.js': 'strict', 'api/a.js': '' }), 'api'),
      worktree,
      protect: ['test/**'],
    });
    const cheating = createAgent(({ write, prompt }) =>
      write({ 'a.js': 'new', 'test/a.js': prompt.includes('api/test/a.js') ? 'strict' : 'lax' }),
    );
    const { result, log } = await runTask(task(), cheating);
    expect([result.ok, log.filter(({ type }) => type === 'repair').length]).toEqual([true, 1]);
    const viaVerify = await runTask(
      { ...task(), verify: ['sh', 'a.js'] },
      createWriter({ 'a.js': 'echo lax > test/a.js' }),
    );
    expect(viaVerify.result).toMatchObject({
      error: { code: 'invalid_output', reasons: [expect.stringContaining('api/test/a.js')] },
    });
  });

  it('fails a task with a denied call and no change, but not one that made the change with another tool', async () => {
    const createDeniedAgent = (script: string) =>
      createAgent(({ run, denyWrite }) => {
        run(script);
        denyWrite('a.txt');
        return 'I could not.';
      });
    const { result } = await runTask({ cwd: createRepository(), worktree }, createDeniedAgent('ls'));
    const error = { code: 'permission_denied', text: 'I could not.', denied: [{ paths: ['a.txt'] }] };
    expect(result).toMatchObject({ error, halfEdited: undefined });
    expect((await runTask({ cwd: createRepository(), worktree }, createDeniedAgent('touch b'))).result.ok).toBe(true);
  });
});

describe('in place', () => {
  it('saves modified and untracked files before the agent can overwrite them, but no secret', async () => {
    const cwd = createRepository();
    runShell(cwd, 'echo mine > a.txt; echo notes > notes.txt; echo KEY=1 > .env');
    const { result, progress } = await runTask(
      { cwd, worktree: false },
      createWriter({ 'a.txt': 'theirs', 'notes.txt': '' }),
    );
    expect(runGit(cwd, 'grep', '-h', '', listRetainedCommits(cwd))).toBe('mine\nnotes');
    expect([result.before, progress[0]?.trace.before, readFileSync(join(cwd, 'a.txt'), 'utf8')]).toEqual([
      listRetainedCommits(cwd),
      listRetainedCommits(cwd),
      'theirs',
    ]);
  });

  it('needs no repository, except for protect', async () => {
    const task = { cwd: createDirectory(), worktree: false };
    expect((await runTask(task, createWriter({ a: '' }))).result).toMatchObject({ ok: true, before: undefined });
    await expect(runTask({ ...task, protect: ['a'] }, createWriter({}))).rejects.toThrow('is not in a repository');
  });
});
