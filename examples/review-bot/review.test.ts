import { claudeCodeRecipe, setUpCli, startModelServer, writeFiles } from '@llmorch/testkit';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { runExample } from '../run-example.ts';

it('sends the diff to the agent, prints its findings, and exits with 1 on a blocker', async () => {
  const findings = [{ file: 'sum.js', line: 1, severity: 'blocker', problem: 'It subtracts.' }];
  await using model = await startModelServer({ respond: () => JSON.stringify({ findings }) });
  await using cli = setUpCli(claudeCodeRecipe, model);
  const runInRepository = execa({ cwd: cli.home });
  writeFiles(cli.home, { 'sum.js': 'a + b\n' });
  await runInRepository`git init`;
  await runInRepository`git add sum.js`;
  await runInRepository`git -c user.name=Test -c user.email=test@example.com commit -m Start`;
  writeFiles(cli.home, { 'sum.js': 'a - b\n' });

  const review = await runExample('review-bot/review.ts', cli);
  expect(review).toMatchObject({ stdout: 'sum.js:1: blocker: It subtracts.', stderr: '', exitCode: 1 });
  expect(model.requests[0]?.prompt).toContain('-a + b\n+a - b');
});
