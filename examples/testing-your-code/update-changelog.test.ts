import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { claudeCode } from '@llmorch/adapters-claude-code';
import { createOrchestrator } from '@llmorch/orchestrator';
import { claudeCodeRecipe, type Step, setUpCli, startModelServer } from '@llmorch/testkit';
import { expect, it } from 'vitest';
import { updateChangelog } from './update-changelog.ts';

/** Runs `updateChangelog` on the real CLI. The model returns `responses` in order, then repeats the last one. */
async function runUpdateChangelog(cwd: string, responses: (Step | string)[]) {
  await using model = await startModelServer({
    respond: () => (responses.length > 1 ? responses.shift() : responses[0]),
  });
  await using cli = setUpCli(claudeCodeRecipe, model);
  await using agents = createOrchestrator({ providers: [claudeCode(cli.options)] });
  return { outcome: await updateChangelog(agents, cwd, '1.2.0'), requests: model.requests };
}

const createProject = () => mkdtempSync(join(tmpdir(), 'project-'));

it('requests a repair when the agent reports an edit that it did not make', async () => {
  const cwd = createProject();
  const write = join(cwd, 'CHANGELOG.md');
  const { outcome, requests } = await runUpdateChangelog(cwd, [
    'Done.',
    { call: { write, content: '# 1.2.0\n' } },
    'Now done.',
  ]);
  expect(requests[1]?.prompt).toContain('CHANGELOG.md lacks 1.2.0.');
  expect([outcome, readFileSync(write, 'utf8')]).toEqual(['updated', '# 1.2.0\n']);
});

it('returns "too long" when the changelog exceeds the context window', async () => {
  expect((await runUpdateChangelog(createProject(), [{ fail: 'context' }])).outcome).toBe('too long');
});
