import { claudeCodeRecipe, codexRecipe, type Recipe, script, setUpCli, startModelServer } from '@llmorch/testkit';
import { afterAll, expect, it } from 'vitest';
import { createRepository, listBranches, runGit } from '../../batch/test/fixtures.ts';
import { runCli, writeTempFile } from './command-line.ts';

const server = await startModelServer();
afterAll(() => server.close());

function createCliRunner(adapter: string, recipe: Recipe, cwd?: string, model = server) {
  const LLMORCH_CONFIG = writeTempFile('config.json', { providers: [{ adapter, ...setUpCli(recipe, model).options }] });
  return (...args: string[]) => runCli(['run', ...args], { env: { LLMORCH_CONFIG }, ...(cwd && { cwd }) });
}

it.each([
  ['claude-code', claudeCodeRecipe],
  ['codex', codexRecipe],
])('retains the changes of %s when verify fails, and resumes with the printed command', async (adapter, recipe) => {
  const cwd = createRepository({ 'a.txt': 'a', red: '' });
  const runTask = createCliRunner(adapter, recipe, cwd);
  const flags = ['--worktree', '--verify', 'test ! -e red', '--repairs', '0', '--permissions', 'edit'];
  const failed = await runTask(
    `Fix it ${script({ call: { shell: 'git status && echo right > a.txt' } }, 'Edited.')}`,
    ...flags,
  );
  const [, retainedCommit, id = '', resumeFlags] =
    /git show (\w+)\nTo resume: llmorch run --resume (\S+) (.*) PROMPT$/.exec(failed.stderr) ?? [failed.stderr];
  expect([failed.exitCode, resumeFlags], failed.stderr).toEqual([
    1,
    "--worktree --verify 'test ! -e red' --repairs 0 --permissions edit",
  ]);
  expect([runGit(cwd, 'show', `${retainedCommit}:a.txt`), listBranches(cwd)]).toEqual(['right', ['main']]);

  const { stdout } = await runTask(
    script({ call: { shell: 'rm red' } }, 'Mended.'),
    '--resume',
    id,
    ...flags,
    '--json',
  );
  expect(JSON.parse(stdout)).toMatchObject({
    ok: true,
    text: 'Mended.',
    files: ['a.txt', 'red'],
    branch: listBranches(cwd)[0],
  });
});

it('logs a denied tool call once, before the error', async () => {
  const cwd = createRepository();
  const prompt = script({ call: { write: `${cwd}/made`, content: '' } }, 'I could not.');
  const { stderr } = await createCliRunner('claude-code', claudeCodeRecipe, cwd)(
    prompt,
    '--verify',
    'test -e made',
    '--repairs',
    '0',
  );
  expect(stderr.split(/\n+/).map((line) => line.slice(0, 24))).toEqual([
    '1 tool call was denied: ',
    'llmorch: The answer of c',
    'To resume: llmorch run -',
  ]);
});

it('logs a quota wait, and fails when the total timeout expires', async () => {
  await using exhaustedServer = await startModelServer();
  exhaustedServer.startOutage({ fail: 'quota' });
  const { stderr, exitCode } = await createCliRunner(
    'claude-code',
    claudeCodeRecipe,
    undefined,
    exhaustedServer,
  )('Hi', '--timeout', 'total=8s');
  expect([exitCode, stderr]).toEqual([
    1,
    expect.stringMatching(/^Waiting until .* --timeout total=TIME.*\nllmorch: .*"timeouts.total" of 8s/s),
  ]);
  expect(stderr).not.toContain('fails over');
});

it.each([
  ['--resume', 'codex:1'],
  ['--model', 'codex:small'],
  ['--prefer', 'codex'],
])('infers the provider from %s %s when several CLIs are on PATH', async (...flag) => {
  // A missing `cwd` fails the task after provider selection but before the agent starts.
  const { stderr } = await runCli(['run', 'Hi', '--cwd', 'missing', ...flag]);
  expect(stderr).toContain('missing, which is not a directory');
  expect((await runCli(['run', 'Hi', '--cwd', 'missing'])).stderr).toContain('--provider');
});
