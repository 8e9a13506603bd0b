import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { claudeCodeRecipe, codexRecipe, script, setUpCli, startModelServer, writeFiles } from '@llmorch/testkit';
import { afterAll, expect, it } from 'vitest';
import { createRepository, readResults, runGit } from '../../batch/test/fixtures.ts';
import { createTestDirectory, runCli } from './command-line.ts';
import { createUser, startServe } from './serve/start-serve.ts';

const server = await startModelServer();
afterAll(() => server.close());

const env = createUser({
  providers: [
    { adapter: 'claude-code', ...setUpCli(claudeCodeRecipe, server).options },
    { adapter: 'codex', ...setUpCli(codexRecipe, server).options, metadata: { prices: { input: 1e6, output: 0 } } },
  ],
  selector: 'preference',
});

async function runJson(prompt: string, cwd: string, ...flags: string[]) {
  const { stdout, exitCode } = await runCli(['run', prompt, '--json', '--cwd', cwd, ...flags], { env });
  return { ...JSON.parse(stdout), exitCode };
}

it('applies --base, --branch, --commit-message and --protect', async () => {
  const cwd = createRepository();
  runGit(cwd, 'checkout', '-b', 'wip');
  runGit(cwd, 'commit', '--allow-empty', '-m', 'Unfinished');
  const flags = ['--permissions', 'edit', '--worktree', '--base', 'main', '--branch', 'fix/a', '--protect', 'a.txt'];
  const writeFile = (name: string) => script({ call: { shell: `echo new > ${name}` } }, 'Done.');
  expect(await runJson(writeFile('b.txt'), cwd, ...flags, '--commit-message', 'Add b')).toMatchObject({ exitCode: 0 });
  expect(runGit(cwd, 'log', '--format=%s', 'fix/a')).toBe('Add b\nStart');
  expect(await runJson(writeFile('a.txt'), cwd, ...flags, '--repairs', '0')).toMatchObject({
    exitCode: 1,
    error: { code: 'invalid_output', reasons: [expect.stringContaining('a.txt')] },
  });
});

it.each([[[]], [['--verify', 'true']], [['--server', 'local']]])(
  'with %j, fails a task whose only write was denied, and saves uncommitted work first',
  async (flags) => {
    if (flags[0] === '--server') await startServe(env);
    const cwd = createRepository();
    writeFiles(cwd, { 'a.txt': 'mine' });
    const prompt = script({ call: { write: join(createTestDirectory(), 'outside'), content: '' } }, 'I could not.');
    const result = await runJson(prompt, cwd, '--permissions', 'edit', ...flags);
    expect(result).toMatchObject({ exitCode: 1, error: { code: 'permission_denied' } });
    expect(runGit(cwd, 'show', `${result.before}:a.txt`)).toBe('mine');
  },
);

it('reports costUsd from metadata.prices', async () => {
  const { usage } = await runJson(script('Hi'), createTestDirectory(), '--provider', 'codex');
  expect(usage.costUsd).toBeGreaterThan(0);
  expect(usage.costUsd).toBe(usage.inputTokens);
});

it("resolves --allow-write against each task's cwd, and saves uncommitted work there", async () => {
  const [cwd, out] = [createRepository({ 'docs/a.md': '' }), join(createTestDirectory(), 'out.jsonl')];
  writeFiles(cwd, { 'docs/a.md': 'mine' });
  const prompt = script({ call: { shell: 'printf theirs > docs/a.md' } }, 'Done.');
  await runCli(['batch', '--each', cwd, '--prompt', prompt, '--allow-write', 'docs', '--out', out], { env });
  const [result] = readResults(out);
  expect([result?.ok, readFileSync(join(cwd, 'docs/a.md'), 'utf8')]).toEqual([true, 'theirs']);
  expect(runGit(cwd, 'show', `${result?.before}:docs/a.md`)).toBe('mine');
});

it('accepts --timeout none for the turn timeout', async () => {
  expect(await runJson(script('Hi'), createTestDirectory(), '--timeout', 'none')).toMatchObject({ ok: true });
});
