import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { createOrchestrator } from '@llmorch/orchestrator';
import type { TaskEvent } from '@llmorch/protocol';
import { dummyKey, opencodeRecipe, script, setUpCli, startModelServer, writeFiles } from '@llmorch/testkit';
import { describe, expect, it } from 'vitest';
import { opencode } from '../src/index.ts';
import { createTestContext } from './test-context.ts';

const server = await startModelServer();
const cli = setUpCli(opencodeRecipe, server, 'permissive');
const createModels = (...ids: string[]) => Object.fromEntries(ids.map((id) => [id, { cost: { input: 1, output: 2 } }]));
const vendor = {
  npm: '@ai-sdk/openai-compatible',
  options: { baseURL: '{file:./endpoint}' },
  // The CLI offers `apply_patch` only to a model with this name.
  models: createModels('scripted', 'gpt-5'),
};
const settingsWithBomAndComment = `\ufeff{\r\n  // Mine\r\n  "provider": ${JSON.stringify({ scripted: vendor })},\r\n}`;
const [settingsPath = ''] = writeFiles(join(cli.home, '.config/opencode'), {
  'opencode.jsonc': settingsWithBomAndComment,
  endpoint: `${server.url}/v1`,
});
const { agents, createDirectory, runTask } = createTestContext(server, cli);

const createSubagentStep = (prompt: string) => ({
  call: { tool: 'task', input: { description: 'Help', subagent_type: 'general', prompt } },
});

describe('user settings', () => {
  it('are parsed with a BOM, comments and trailing commas, and are not modified', async () => {
    const { reply, requests } = await runTask(script('Hello.'));
    expect(reply.text).toBe('Hello.');
    expect(requests[0]?.key).toBe(dummyKey);
    expect(readFileSync(settingsPath, 'utf8')).toBe(settingsWithBomAndComment);
  });

  it('start no user plugin or MCP server, and cause no npm request', async () => {
    await runTask(script('Hello.'));
    expect([readdirSync(cli.markers), server.visits]).toEqual([[], []]);
  });

  it('provide the model prices for the reported cost', async () => {
    expect((await runTask(script('Hello.'))).reply.usage.costUsd).toBeCloseTo((80 * 1 + 10 * 2) / 1e6, 9);
  });

  it('cause an auth error, not a vendor fallback, when the configured vendor has no credentials', async () => {
    const env = { ...cli.options.env, OPENCODE_CONFIG_CONTENT: '{ "model": "anthropic/claude-sonnet-4-6" }' };
    const { error } = await opencode({ ...cli.options, env }).diagnose();
    expect(error?.code).toBe('auth');
    expect(error?.message).toContain('ANTHROPIC_API_KEY');
  });
});

describe("a task's working directory", () => {
  it('appears in the system prompt, and is the base for relative paths', async () => {
    const cwd = createDirectory({ 'notes.txt': 'The noted text.' });
    const steps = [{ call: { read: 'notes.txt' } }, { call: { write: 'new.txt', content: 'New.' } }];
    const { requests, sent } = await runTask(script(...steps), { cwd, permissions: 'edit' });
    expect(requests[0]?.system).toContain(`Working directory: ${cwd}\n`);
    expect(sent).toContain('The noted text.');
    expect(sent).not.toContain(cli.home);
    expect(readFileSync(join(cwd, 'new.txt'), 'utf8')).toBe('New.');
  });

  it('follows the shared, cacheable prefix of the system prompt', async () => {
    const { requests } = await runTask(script('Done.'), { cwd: createDirectory() });
    const [sharedPrefix, taskSuffix] = String(requests[0]?.system).split('Working directory:');
    expect(sharedPrefix).toContain('You may read this project');
    expect(taskSuffix).not.toContain('customize-opencode');
  });

  it('is the base for patches, which cannot move a file outside it', async () => {
    const cwd = createDirectory();
    const patchText = '*** Begin Patch\n*** Update File: a.txt\n*** Move to: ../moved.txt\n@@\n-A\n+B\n*** End Patch';
    const steps = [
      { call: { write: 'a.txt', content: 'A\n' } },
      { call: { tool: 'apply_patch', input: { patchText } } },
    ];
    const { reply } = await runTask(script(...steps), { cwd, permissions: 'edit', model: 'scripted/gpt-5' });
    expect(readFileSync(join(cwd, 'a.txt'), 'utf8')).toBe('A\n');
    expect(reply.denied.map(({ paths }) => paths)).toEqual([[join(cwd, 'a.txt'), join(dirname(cwd), 'moved.txt')]]);
  });

  it("loads the repository's instructions, but not through a symlink to an external file", async () => {
    const root = createDirectory({ '.git/HEAD': '', 'AGENTS.md': 'The rule of the root.', 'app/.keep': '' });
    symlinkSync(join(createDirectory({ private: 'The private text.' }), 'private'), join(root, 'app/AGENTS.md'));
    const { sent } = await runTask(script('Hello.'), { cwd: join(root, 'app') });
    expect(sent).toContain('The rule of the root.');
    expect(sent).not.toContain('The private text.');
  });

  it('has no plugins loaded when a trusted conversation is resumed without trustProject', async () => {
    const cwd = createDirectory();
    const { reply } = await runTask(script('Hello.'), { cwd, trustProject: true });
    const markerDirectory = createDirectory();
    writeFiles(cwd, opencodeRecipe.hostileProject(markerDirectory));
    await expect(runTask('Again.', { cwd, resume: reply.conversationId })).rejects.toMatchObject({
      code: 'resume_failed',
    });
    expect(readdirSync(markerDirectory)).toEqual([]);
  });
});

it('responds with HTTP 401 to an API request without the password', async () => {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  await using fixedPortAgents = createOrchestrator({
    providers: [opencode({ ...cli.options, args: [`--port=${port}`] })],
  });
  await using _lease = await fixedPortAgents.acquire({ cwd: createDirectory() });
  expect((await fetch(`http://127.0.0.1:${port}/session`)).status).toBe(401);
});

describe('tools', () => {
  it('sandbox a command that is only a redirection', async () => {
    const cwd = createDirectory({ 'kept.txt': 'Kept.' });
    const { reply } = await runTask(script({ call: { shell: '> kept.txt' } }, 'Refused.'), { cwd });
    expect(reply.text).toBe('Refused.');
    expect(readFileSync(join(cwd, 'kept.txt'), 'utf8')).toBe('Kept.');
  });

  it('are sandboxed in a subagent, whose tokens count towards usage', async () => {
    const cwd = createDirectory();
    const subagentPrompt = script({ call: { shell: 'touch made' } }, 'Inner.');
    const { reply, sent } = await runTask(script(createSubagentStep(subagentPrompt), 'Outer.'), { cwd });
    expect([reply.text, reply.usage.inputTokens]).toEqual(['Outer.', 400]);
    expect(sent).toContain('Read-only file system');
    expect(existsSync(join(cwd, 'made'))).toBe(false);
  });

  it("do not attach a file that a subagent's prompt mentions", async () => {
    const outsidePath = join(createDirectory({ private: 'The private text.' }), 'private');
    const { requests, sent } = await runTask(script(createSubagentStep(`See @${outsidePath}`), 'Outer.'));
    expect(requests).toHaveLength(3);
    expect(sent).not.toContain('The private text.');
  });

  it('do not inherit the API key, the server password or XDG_CONFIG_HOME', async () => {
    const cwd = createDirectory();
    await runTask(script({ call: { shell: 'env > env.txt' } }), { cwd, permissions: 'full' });
    const variables = readFileSync(join(cwd, 'env.txt'), 'utf8');
    expect(variables).toContain(`HOME=${cli.home}`);
    expect(variables).not.toMatch(/SCRIPTED_API_KEY|OPENCODE_SERVER_PASSWORD|XDG_CONFIG_HOME/);
  });
});

it('discards the text of an interrupted response', async () => {
  const prompt = script({ first: [{ say: ['Half of.', { gate: 'cut' }], end: 'cut' }], say: 'All of it.' });
  const events: TaskEvent[] = [];
  for await (const event of agents.stream(prompt, { cwd: createDirectory() })) {
    if (event.type === 'text') server.gate('cut').open();
    if (['retry', 'discard', 'reply'].includes(event.type)) events.push(event);
  }
  expect(events).toMatchObject([{ error: { code: 'upstream' } }, { length: 8 }, { reply: { text: 'All of it.' } }]);
});

it('rejects an unknown model', async () => {
  await expect(runTask('Hello.', { model: 'nobody/model' })).rejects.toMatchObject({ code: 'invalid_input' });
});
