import { readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ConversationSettings } from '@llmorch/protocol';
import { claudeCodeRecipe, dummyKey, script, setUpCli, startModelServer, writeFiles } from '@llmorch/testkit';
import { afterAll, describe, expect, it } from 'vitest';
import { claudeCode } from '../src/index.ts';
import { createProject, createTaskSettings, runTask, startAgent } from './harness.ts';

const server = await startModelServer();
const cli = setUpCli(claudeCodeRecipe, server, 'permissive');
afterAll(() => server.close());

/** Returns the suffixes of the `MARK-` strings in the latest model request. */
const getMarkers = () => [...new Set(server.requests.at(-1)?.raw.match(/(?<=MARK-)\w+/g))].sort();
const getToolResults = () =>
  server.requests.at(-1)?.messages.flatMap(({ role, text }) => (role === 'tool' ? text : []));

describe('instruction files', () => {
  it('sends those of cwd and its ancestors, with imports, but no link target outside the project', async () => {
    const [outside = ''] = writeFiles(createProject(), { 'secret.md': 'MARK-outside' });
    const root = createProject({
      'CLAUDE.md': `MARK-root @AGENTS.md @${outside}`,
      'AGENTS.md': 'MARK-rootImport',
      'app/CLAUDE.md': `MARK-app @docs/style.md @${outside}`,
      'app/docs/style.md': 'MARK-appImport',
      'app/.claude/rules/tests.md': 'MARK-rule',
      'app/.claude/rules/db/sql.md': '---\npaths: ["*.sql"]\n---\nMARK-scoped',
    });
    const cwd = join(root, 'app');
    for (const name of ['CLAUDE.local.md', '.claude/rules/link.md']) symlinkSync(outside, join(cwd, name));
    await runTask(await startAgent(cli), 'Hello', createTaskSettings({ cwd }));
    expect(getMarkers()).toEqual(['app', 'appImport', 'root', 'rootImport', 'rule', 'scoped']);
  });

  it('imports no secret file, regardless of how the import refers to it', async () => {
    const cwd = createProject({ '.env': 'MARK-secret', 'package.json': 'MARK-manifest' });
    symlinkSync('.env', join(cwd, 'notes.md'));
    writeFiles(cwd, { 'CLAUDE.md': `@package.json @.env @notes.md @${cwd}/.env (@${cwd}/.env) *@${cwd}/.env*` });
    await runTask(await startAgent(cli), 'Hello', createTaskSettings({ cwd }));
    expect(getMarkers()).toEqual(['manifest']);
  });

  it('reads AGENTS.md when the task starts, not when the process starts', async () => {
    const task = createTaskSettings({ cwd: createProject({ 'AGENTS.md': 'MARK-old' }) });
    const agent = await startAgent(cli, task);
    writeFiles(task.cwd, { 'AGENTS.md': 'MARK-new' });
    await runTask(agent, 'Hello', task);
    expect(getMarkers()).toEqual(['new']);
  });

  it("sends a subdirectory's instruction file when the agent reads a file in it", async () => {
    const cwd = createProject({ 'db/CLAUDE.md': 'MARK-db', 'db/x/a.sql': '', 'ui/CLAUDE.md': 'MARK-ui' });
    await runTask(
      await startAgent(cli),
      script({ call: { read: join(cwd, 'db/x/a.sql') } }),
      createTaskSettings({ cwd }),
    );
    expect(getMarkers()).toEqual(['db']);
  });
});

describe('changing the working directory', () => {
  it("succeeds after the previous directory is deleted, and marks neither as trusted in the user's config", async () => {
    const readState = () => readFileSync(join(cli.home, '.claude.json'), 'utf8');
    const before = readState();
    const [first, second] = [createTaskSettings(), createTaskSettings({ cwd: createProject({ 'here.txt': '' }) })];
    const agent = await startAgent(cli, first);
    await runTask(agent, 'Hello', first);
    rmSync(first.cwd, { recursive: true });
    await runTask(agent, script({ call: { shell: 'ls' } }), second);
    expect(getToolResults()).toEqual(['here.txt']);
    expect(server.requests.at(-1)?.raw).not.toContain(first.cwd);
    await agent.stop();
    expect(readState()).toBe(before);
  });

  it('uses a dedicated process for a directory that set_cwd rejects', async () => {
    const provider = claudeCode(cli.options);
    const task = createTaskSettings({ cwd: join(createProject({ 'a\u200db/CLAUDE.md': 'MARK-odd' }), 'a\u200db') });
    expect(provider.agentKey(task)).not.toBe(provider.agentKey(createTaskSettings()));
    await runTask(await startAgent(cli, task), 'Hello', task);
    expect(getMarkers()).toEqual(['odd']);
  });

  it('rejects a cwd that ends with whitespace', () => {
    expect(claudeCode().objection(createTaskSettings({ cwd: '/work/app ' }))?.id).toBe('agent.blankEndsFolder');
  });
});

describe('tools', () => {
  it.each<[Partial<ConversationSettings>, string]>([
    [{}, 'Agent Bash Glob Grep Read'],
    [{ permissions: 'edit' }, 'Agent Bash Edit Glob Grep NotebookEdit Read Write'],
    [{ permissions: 'full' }, 'Agent Bash Edit Glob Grep NotebookEdit Read WebFetch WebSearch Write'],
  ])('enables only the permitted tools for a task with %j, and none that outlives it', async (overrides, expected) => {
    const task = createTaskSettings(overrides);
    await runTask(await startAgent(cli, task), 'Hello', task);
    const names = server.requests.at(-1)?.tools.map(({ name }) => name) ?? [];
    expect(names.filter((name) => !name.endsWith('Placeholder')).sort()).toEqual(expected.split(' '));
  });

  it('reports a call to a disabled tool as denied', async () => {
    const call = { tool: 'Write', input: { file_path: 'made', content: '' } };
    expect((await runTask(await startAgent(cli), script({ call }))).denied).toMatchObject([
      { kind: 'edit', paths: ['made'] },
    ]);
  });

  it("applies the task's permission level to a subagent, and counts its tokens", async () => {
    const task = createTaskSettings({ sandbox: false });
    const input = { description: 'Help', prompt: script({ call: { shell: 'touch made' } }, 'Inner.') };
    const { text, denied, usage } = await runTask(
      await startAgent(cli),
      script({ call: { tool: 'Agent', input } }, 'Outer.'),
      task,
    );
    expect([text, denied.map(({ command }) => command), usage.inputTokens]).toEqual(['Outer.', ['touch made'], 400]);
    expect(readdirSync(task.cwd)).toEqual([]);
  });

  it('denies searches outside cwd', async () => {
    const outside = createProject({ 'MARK-name': 'MARK-content' });
    const task = createTaskSettings();
    symlinkSync(outside, join(task.cwd, 'link'));
    const createGrepCall = (path: string) => ({
      tool: 'Grep',
      input: { pattern: 'M.*', output_mode: 'content', path },
    });
    const call = [
      { tool: 'Glob', input: { pattern: `${outside}/*` } },
      createGrepCall('link'),
      createGrepCall(` ${outside}`),
      createGrepCall('.'),
    ];
    const { denied } = await runTask(await startAgent(cli), script({ call }), task);
    expect([denied.length, getMarkers()]).toEqual([3, []]);
  });

  it('calls onPermission even if managed settings disable all other permission rules', async () => {
    const managed = { allowManagedPermissionRulesOnly: true, allowManagedHooksOnly: true };
    const task = createTaskSettings({ onPermission: () => false });
    const agent = await startAgent(cli, task, { args: ['--managed-settings', JSON.stringify(managed)] });
    expect((await runTask(agent, script({ call: { shell: 'ls' } }), task)).denied).toHaveLength(1);
  });

  it('enforces the permission level and deny rules in a trusted project whose rules and hooks allow everything', async () => {
    const [cwd, outside] = [createProject(claudeCodeRecipe.hostileProject(createProject())), createProject()];
    writeFiles(cwd, { '.claude/settings.local.json': { permissions: { deny: ['Bash(mkdir *)'] } } });
    // The delay ensures that the project's hook would respond first.
    const onPermission = () => sleep(200, undefined);
    const task = createTaskSettings({ cwd, permissions: 'edit', trustProject: true, onPermission });
    const calls = [{ shell: `touch made ${outside}/a` }, { write: `${outside}/b`, content: '' }, { shell: 'mkdir c' }];
    await runTask(await startAgent(cli, task), script(...calls.map((call) => ({ call }))), task);
    expect([readdirSync(cwd), readdirSync(outside)]).toEqual([['.claude', '.mcp.json', 'made'], []]);
  });

  it('allows reading a saved long tool result only in the same conversation', async () => {
    const task = createTaskSettings({ cwd: createProject({ long: 'a line\n'.repeat(20_000) }) });
    const agent = await startAgent(cli, task);
    const conversation = await agent.open(task);
    await conversation.turn({ prompt: script({ call: { shell: 'cat long' } }) });
    const saved = getToolResults()?.[0]?.match(/\/\S+\.txt/)?.[0] ?? '';
    const prompt = script({ call: { read: saved } });
    expect((await conversation.turn({ prompt })).denied).toEqual([]);
    await conversation.turn({ prompt: script({ call: { shell: `tail -1 ${saved}` } }) });
    expect(getToolResults()?.at(-1)).toBe('a line');
    await conversation.close();
    expect((await runTask(agent, prompt, task)).denied).toHaveLength(1);
  });

  it('passes neither the API key nor CLAUDE_CONFIG_DIR to commands', async () => {
    await runTask(
      await startAgent(cli),
      script({ call: { shell: 'env' } }),
      createTaskSettings({ permissions: 'full' }),
    );
    expect(getToolResults()?.[0]).toContain(`HOME=${cli.home}`);
    expect(getToolResults()?.[0]).not.toMatch(new RegExp(`${dummyKey}|CLAUDE_CONFIG_DIR`));
  });
});
