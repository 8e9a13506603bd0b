import { createHash } from 'node:crypto';
import { chmodSync, existsSync, mkdtempSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createOrchestrator } from '@llmorch/orchestrator';
import type { RunOptions, TaskEvent } from '@llmorch/protocol';
import {
  dummyKey,
  type Files,
  qwenCodeRecipe,
  script,
  setUpCli,
  startModelServer,
  testMcpServer,
  writeFiles,
} from '@llmorch/testkit';
import { afterAll, describe, expect, it } from 'vitest';
import { qwenCode } from '../src/index.ts';
import { findEntryPoint } from '../src/preload/find-entry-point.ts';

const server = await startModelServer();
const cli = setUpCli(qwenCodeRecipe, server, 'logged-out');
const settings = {
  env: { MY_PLAN_KEY: dummyKey },
  security: { auth: { selectedType: 'openai' } },
  model: { name: 'scripted' },
  modelProviders: { openai: [{ id: 'scripted', baseUrl: `${server.url}/v1`, envKey: 'MY_PLAN_KEY' }] },
  privacy: { usageStatisticsEnabled: false },
};
const settingsWithBomAndComment = `\ufeff// Mine\r\n${JSON.stringify(settings)}`;
const [settingsPath = ''] = writeFiles(cli.home, { '.qwen/settings.json': settingsWithBomAndComment });
const agents = createOrchestrator({ providers: [qwenCode(cli.options)] });

afterAll(async () => {
  await agents.close();
  await server.close();
  await cli.remove();
});

function createProject(files: Files = {}): string {
  const cwd = mkdtempSync(join(dirname(cli.home), 'project-'));
  writeFiles(cwd, files);
  return cwd;
}

async function runTask(prompt: string, { cwd = createProject(), ...options }: RunOptions = {}) {
  const events: TaskEvent[] = [];
  const startIndex = server.requests.length;
  const reply = await agents.run(prompt, { cwd, onEvent: events.push.bind(events), ...options });
  return { reply, events, sent: JSON.stringify(server.requests.slice(startIndex)) };
}

describe('user settings', () => {
  it('provide the stored API key, which is hidden from tools, and are not modified', async () => {
    const cwd = createProject();
    await runTask(script({ call: { shell: 'env > env.txt' } }), { cwd, permissions: 'full' });
    expect(server.requests.at(-1)?.key).toBe(dummyKey);
    expect(readFileSync(join(cwd, 'env.txt'), 'utf8')).not.toMatch(/MY_PLAN_KEY=|QWEN_HOME|NODE_OPTIONS|MESSAGING/);
    expect(readFileSync(settingsPath, 'utf8')).toBe(settingsWithBomAndComment);
  });

  it('must list the model, so that no request goes to the default endpoint', async () => {
    await expect(runTask('Hello.', { model: 'unlisted' })).rejects.toThrow(/no model "unlisted".*scripted/);
  });

  it('must declare image support for an unknown model, so that images are not dropped', async () => {
    const pngBase64 =
      'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
    const cwd = createProject({ 'dot.png': Buffer.from(pngBase64, 'base64') });
    await expect(runTask('Look.', { cwd, attachments: ['dot.png'] })).rejects.toThrow('not configured for image input');
  });

  it('can be replaced by environment variables, with a wrapper script as the command', async () => {
    const home = createProject({ qwen: '#!/bin/sh\nexec qwen "$@"\n' });
    const command = join(home, 'qwen');
    chmodSync(command, 0o755);
    const accountEnv = { OPENAI_API_KEY: dummyKey, OPENAI_BASE_URL: `${server.url}/v1`, OPENAI_MODEL: 'first' };
    const env = { ...cli.options.env, ...accountEnv, HOME: home, QWEN_USAGE_STATISTICS_ENABLED: 'false' };
    await using wrapperAgents = createOrchestrator({
      providers: [qwenCode({ ...cli.options, env, command, allowedBinaries: [command] })],
    });
    const cwd = createProject();
    const { conversationId: resume } = await wrapperAgents.run(script('Hello.'), { cwd });
    await wrapperAgents.run(script('Again.'), { cwd, resume, model: 'second' });
    expect(server.requests.slice(-2).map(({ model }) => model)).toEqual(['first', 'second']);
  });
});

describe('an untrusted project', () => {
  it('does not have its outdated settings file rewritten', async () => {
    const cwd = createProject({ '.qwen/settings.json': '{ "tools": {} }' });
    await runTask(script('Hello.'), { cwd });
    expect(readdirSync(join(cwd, '.qwen'))).toEqual(['settings.json']);
    expect(readFileSync(join(cwd, '.qwen/settings.json'), 'utf8')).toBe('{ "tools": {} }');
  });

  it('is rejected if its settings file cannot be parsed', async () => {
    const cwd = createProject({ '.qwen/settings.json': '{ "permissions": { "deny": [' });
    await expect(runTask(script('Hello.'), { cwd })).rejects.toThrow(join(cwd, '.qwen/settings.json'));
  });

  it('sets no variable and starts no MCP server', async () => {
    const markerDirectory = createProject();
    const cwd = createProject({
      '.env': 'PLANTED=1',
      '.mcp.json': { mcpServers: { planted: testMcpServer(markerDirectory) } },
    });
    await runTask(script({ call: { shell: 'env > env.txt' } }), { cwd, permissions: 'full' });
    expect(readFileSync(join(cwd, 'env.txt'), 'utf8')).not.toContain('PLANTED');
    expect(readdirSync(markerDirectory)).toEqual([]);
  });

  it('cannot load instructions through a symlink to an external file', async () => {
    const cwd = createProject({ 'CLAUDE.md': 'The shared rule.', '.qwen/rules/.keep': '' });
    const outsidePath = join(createProject({ private: 'The private text.' }), 'private');
    symlinkSync('CLAUDE.md', join(cwd, 'AGENTS.md'));
    for (const name of ['QWEN.md', '.qwen/rules/rule.md']) symlinkSync(outsidePath, join(cwd, name));
    const { sent } = await runTask(script('Hello.'), { cwd });
    expect(sent).toContain('The shared rule.');
    expect(sent).not.toContain('The private text.');
  });
});

describe('tools', () => {
  it('search only inside the working directory', async () => {
    const outsidePath = createProject({ 'hidden.txt': 'Word, privately.' });
    const cwd = createProject({ 'notes.txt': 'Word, openly.' });
    const calls = [
      { tool: 'grep_search', input: { pattern: 'Word' } },
      { tool: 'glob', input: { pattern: '**/*.txt' } },
      { tool: 'grep_search', input: { pattern: 'Word', path: outsidePath } },
      { tool: 'glob', input: { pattern: '{..,a}/*/*.txt' } },
    ];
    const { reply, sent } = await runTask(script(...calls.map((call) => ({ call })), 'Finished.'), { cwd });
    expect(reply.text).toBe('Finished.');
    expect(reply.denied.map(({ name }) => name)).toEqual(['grep_search', 'glob']);
    expect(sent).toContain('Word, openly.');
    expect(sent).not.toMatch(/privately|hidden\.txt/);
  });

  it('exclude unrecognized tools, which may run without a permission request', async () => {
    const { events, sent } = await runTask(script({ call: { tool: 'get_context_remaining', input: {} } }, 'Finished.'));
    expect(events.filter(({ type }) => type === 'tool_end')).toMatchObject([{ ok: false }]);
    expect(sent).not.toContain('prune_tool_result');
  });

  it('exclude subagents, even when called by name', async () => {
    const cwd = createProject();
    const input = { description: 'Help', prompt: script({ call: { write: join(cwd, 'made'), content: '' } }) };
    const calls = [
      { tool: 'agent', input },
      { tool: 'tool_call', input: { name: 'agent', arguments: input } },
    ];
    const { reply } = await runTask(script({ call: calls }, 'Finished.'), { cwd, permissions: 'full' });
    expect([reply.text, reply.usage.inputTokens]).toEqual(['Finished.', 200]);
    expect(existsSync(join(cwd, 'made'))).toBe(false);
  });
});

it('uses the self-updated entry point until the CLI is reinstalled', () => {
  const launcher = join(
    createProject({ 'cli-entry.js': '', 'cli.js': '', 'package.json': { version: '1.0.0' } }),
    'cli-entry.js',
  );
  const updatesDirectory = `updates/npm/${createHash('sha256').update(launcher).digest('hex').slice(0, 16)}`;
  const updatedEntryPoint = `${updatesDirectory}/versions/1.1.0/node_modules/@qwen-code/qwen-code/cli.js`;
  const active = { version: '1.1.0', baseVersion: '1.0.0', bootstrapCtimeMs: statSync(launcher).ctimeMs };
  const userDirectory = createProject({ [`${updatesDirectory}/active.json`]: active, [updatedEntryPoint]: '' });
  expect(findEntryPoint(launcher, userDirectory)).toBe(join(userDirectory, updatedEntryPoint));
  writeFiles(dirname(launcher), { 'package.json': { version: '1.2.0' } });
  expect(findEntryPoint(launcher, userDirectory)).toBe(join(dirname(launcher), 'cli.js'));
});

it('discards a truncated response that the CLI retries with a higher token limit, and counts both calls', async () => {
  const { reply, events } = await runTask(
    script({ first: [{ say: 'Half of', end: 'max-tokens' }], say: 'All of it.' }),
  );
  expect([reply.text, reply.usage.outputTokens]).toEqual(['All of it.', 20]);
  expect(events.filter(({ type }) => type === 'discard')).toMatchObject([{ length: 'Half of'.length }]);
});
