import { readFileSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { codexRecipe, script, setUpCli, startModelServer, writeFiles } from '@llmorch/testkit';
import { execa } from 'execa';
import { expect, it } from 'vitest';

const bin = join(import.meta.dirname, '../../packages/cli/dist/bin.js');

it('pushes the branch and opens exactly one pull request after an initial HTTP 502', async () => {
  await using model = await startModelServer();
  await using agent = setUpCli(codexRecipe, model);
  const prompt = script({ call: { shell: 'echo Notes > notes.txt' } }, 'Added.');
  const { home } = agent;
  const run = execa({ cwd: home, env: { PATH: join(import.meta.dirname, 'stand-in') + delimiter + process.env.PATH } });
  await run`git init --bare origin.git`;
  await run`git clone origin.git api`;
  await run`git -C api -c user.name=Test -c user.email=test@example.com commit --allow-empty -m Start`;
  writeFiles(home, { 'config.json': { providers: [{ adapter: 'codex', ...agent.options }] }, 'origin.git/down': '' });
  const runBatch = () =>
    run({ reject: false })(process.execPath, [
      ...[bin, 'batch', '--config', 'config.json', '--out', 'results.jsonl', '--each', 'api', '--prompt', prompt],
      ...['--permissions', 'full', '--worktree', '--commit-message', 'Add notes to {{id}}'],
      ...['--on-success', `'${join(import.meta.dirname, 'open-pull-request.sh')}'`],
    ]);

  expect(await runBatch()).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('HTTP 502') });
  rmSync(join(home, 'origin.git/down'));
  expect(await runBatch()).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining('api: https://forge.example/pull/'),
  });
  expect((await runBatch()).exitCode).toBe(0);

  expect(readFileSync(join(home, 'origin.git/pull-requests'), 'utf8')).toBe('llmorch/api\nAdd notes to api\nAdded.\n');
  expect((await run`git -C origin.git show llmorch/api:notes.txt`).stdout).toBe('Notes');
  expect(model.requests).toHaveLength(2);
});
