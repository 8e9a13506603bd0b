import { existsSync, mkdirSync, mkdtempSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createOrchestrator } from '@llmorch/orchestrator';
import type { RunOptions } from '@llmorch/protocol';
import { fakeJunieRecipe, script, setUpCli, startModelServer } from '@llmorch/testkit';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { type JunieOptions, junie } from '../src/index.ts';

const server = await startModelServer();
afterAll(server.close);

function setUpJunie(env: Record<string, string> = {}, options: JunieOptions = { lateTextMs: 0 }) {
  const cli = setUpCli(fakeJunieRecipe, server);
  const provider = junie({ ...cli.options, env: { ...cli.options.env, ...env }, ...options });
  const agents = createOrchestrator({ providers: [provider] });
  onTestFinished(() => agents.close());
  return { agents, home: cli.home, cwd: mkdtempSync(join(cli.home, 'project-')) };
}

it('includes text that arrives after the prompt response', async () => {
  const { agents, cwd } = setUpJunie({ FAKE_JUNIE_LATE_MS: '300' }, {});
  expect((await agents.run(script('Late.'), { cwd })).text).toBe('Late.');
});

it('sends no prompt if brave mode cannot be disabled', async () => {
  const { agents, cwd } = setUpJunie({ FAKE_JUNIE_LOCKED: 'brave_mode' });
  const requestCount = server.requests.length;
  const message = expect.stringContaining('brave_mode: brave-auto');
  await expect(agents.run('Hello', { cwd })).rejects.toMatchObject({ code: 'protocol', message });
  expect(server.requests).toHaveLength(requestCount);
});

it('sends the system prompt once per conversation', async () => {
  const { agents, cwd } = setUpJunie();
  await using lease = await agents.acquire({ cwd, systemPrompt: 'Be brief.' });
  for (const prompt of ['One', 'Two']) await lease.send(prompt);
  expect(server.requests.at(-1)?.raw.match(/Be brief\./g)).toHaveLength(1);
});

it("hides an instruction symlink into the agent's home directory, even if that is a repository", async () => {
  const { agents, home, cwd } = setUpJunie();
  mkdirSync(join(home, '.git'));
  writeFileSync(join(home, 'notes.md'), 'outside-the-project');
  symlinkSync(join(home, 'notes.md'), join(cwd, 'AGENTS.md'));
  expect((await agents.run(script('Done.'), { cwd, permissions: 'full' })).text).toBe('Done.');
  expect(server.requests.at(-1)?.raw).not.toContain('outside-the-project');
});

describe('a Junie that edits files without a permission request', () => {
  const noRequestEnv = { FAKE_JUNIE_EDITS_UNASKED: '1' };
  const createWriteScript = (write: string) => script({ call: { write, content: 'x' } }, 'Written.');

  it('cannot write at read, and the call is listed as denied', async () => {
    const { agents, cwd } = setUpJunie(noRequestEnv);
    const { denied } = await agents.run(createWriteScript('notes.txt'), { cwd });
    expect([denied.map(({ paths }) => paths), readdirSync(cwd)]).toEqual([[['notes.txt']], []]);
  });

  it.each<[string, RunOptions]>([
    ['its level, with no sandbox', { sandbox: false }],
    ['the callback', { permissions: 'full', onPermission: () => false }],
  ])('fails the task if the edit bypasses %s, and reports its effects', async (_, options) => {
    const { agents, cwd } = setUpJunie(noRequestEnv);
    await expect(agents.run(createWriteScript('notes.txt'), { cwd, ...options })).rejects.toMatchObject({
      code: 'permission_denied',
      effects: [{ kind: 'edit', paths: ['notes.txt'] }],
    });
  });

  it('succeeds if the permission level allows the edit', async () => {
    const { agents, cwd } = setUpJunie(noRequestEnv);
    expect((await agents.run(createWriteScript('notes.txt'), { cwd, permissions: 'edit' })).text).toBe('Written.');
    expect(existsSync(join(cwd, 'notes.txt'))).toBe(true);
  });
});
