import { claudeCodeRecipe, dummyKey, script, setUpCli, startModelServer, writeFiles } from '@llmorch/testkit';
import { expect, it } from 'vitest';
import { runExample } from '../run-example.ts';

it('fails over to the second account when the first exhausts its quota, and keeps using it', async () => {
  await using firstServer = await startModelServer();
  await using secondServer = await startModelServer();
  await using cli = setUpCli(claudeCodeRecipe, firstServer, 'logged-out');
  const createSettings = ({ url }: { url: string }) => ({
    env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: dummyKey },
  });
  writeFiles(cli.home, {
    'a/settings.json': createSettings(firstServer),
    'b/settings.json': createSettings(secondServer),
  });
  firstServer.startOutage({ fail: 'quota' }, { after: 1 });

  const prompts = ['one', 'two', 'three'].map((answer) => script(answer));
  const { stdout, stderr } = await runExample('two-accounts/ask.ts', cli, ['a', 'b', ...prompts]);
  expect(stderr).toBe('first is paused: quota_exhausted');
  expect(stdout.split('\n').map((line) => JSON.parse(line))).toEqual([
    { text: 'one', tried: ['first'] },
    { text: 'two', tried: ['first', 'second'] },
    { text: 'three', tried: ['second'] },
  ]);
  expect(secondServer.requests).toHaveLength(2);
});
