import { expect, it } from 'vitest';
import { setUpBatch } from './batch/set-up-batch.ts';

it('escapes line separators and control characters in --json output', async () => {
  // The agent answers with the prompt in upper case.
  const answer = 'A\u2028B\u2029C\u009bD\u202eE';
  const child = setUpBatch([]).spawnCli(['run', '--json']);
  child.stdin.end(answer);
  const { stdout } = await child;
  expect(stdout).toContain(String.raw`"text":"A\u2028B\u2029C\u009bD\u202eE"`);
  expect(JSON.parse(stdout).text).toBe(answer);
});
