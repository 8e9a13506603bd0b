import { join } from 'node:path';
import { claudeCodeRecipe, codexRecipe, script, setUpCli, startModelServer } from '@llmorch/testkit';
import { expect, it } from 'vitest';
import { createDirectory, createRepository, listBranches, readResults, runGit } from '../../../batch/test/fixtures.ts';
import { runCli, writeTempFile } from '../command-line.ts';

const REPOSITORY_COUNT = Number(process.env.LLMORCH_TEST_REPOSITORIES ?? 4);

it('creates a verified branch in every repository although the first provider exhausts its quota', {
  timeout: REPOSITORY_COUNT * 45_000,
}, async () => {
  await using limited = await startModelServer();
  await using healthy = await startModelServer();
  await using first = setUpCli(claudeCodeRecipe, limited);
  await using second = setUpCli(codexRecipe, healthy);
  // Each task makes two model requests, so an odd limit interrupts one task after its edit.
  limited.startOutage({ fail: 'quota' }, { after: REPOSITORY_COUNT + 1 });
  const providers = [
    { adapter: 'claude-code', ...first.options },
    { adapter: 'codex', ...second.options },
  ];
  const [repositories, out] = [
    Array.from({ length: REPOSITORY_COUNT }, () => createRepository()),
    join(createDirectory(), 'out.jsonl'),
  ];

  const { exitCode, stderr } = await runCli([
    ...['batch', '--config', writeTempFile('config.json', { selector: 'preference', providers }), '--out', out],
    ...['--prompt', script({ call: { shell: 'echo once >> made.txt' } }, 'Made.'), '--each', ...repositories],
    ...['--permissions', 'full', '--worktree', '--verify', 'test -s made.txt', '--concurrency', '2'],
  ]);

  expect([exitCode, stderr]).toEqual([0, expect.stringContaining('claude-code is paused until')]);
  // Codex reports no cost.
  expect(stderr).toContain('Spent over all runs: ≥ $');
  const results = readResults(out);
  expect(results).toHaveLength(REPOSITORY_COUNT);
  expect(new Set(results.map((result) => result.ok && result.provider))).toEqual(new Set(['claude-code', 'codex']));
  for (const { id, branch, files } of results) {
    const root = String(id);
    expect([files, listBranches(root), runGit(root, 'status', '--short')]).toEqual([
      ['made.txt'],
      [branch, 'main'],
      '',
    ]);
    expect(runGit(root, 'show', `${branch}:made.txt`)).toBe('once');
  }
});
