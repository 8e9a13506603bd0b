import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { codexRecipe, script, testMcpServer, writeFiles } from '@llmorch/testkit';
import { describe, expect, it } from 'vitest';
import { setUpUser } from './user.ts';

/** Without a sandbox, `touch` runs only if it is approved. */
const sandbox = false;
const touchPrompt = script({ call: { shell: 'touch made' } }, 'done');

describe("the user's settings", () => {
  it("checks permission for a command that a rule allows, regardless of the rule's syntax or creation time", async () => {
    const user = await setUpUser();
    const cwd = user.createProject();
    await user.runTask('warm');
    writeFiles(user.codexHome, { 'rules/new.rules': 'rule = prefix_rule\nrule(["to" + "uch"])\n' });
    const { denied } = await user.runTask(touchPrompt, { cwd, sandbox });
    expect(denied).toMatchObject([{ kind: 'command', command: 'touch made' }]);
    expect(readdirSync(cwd)).toEqual([]);
  });

  it('applies a rule that forbids a command', async () => {
    const user = await setUpUser();
    const cwd = user.createProject();
    writeFiles(user.codexHome, { 'rules/a.rules': 'prefix_rule(pattern = ["touch"], decision = "forbidden")\n' });
    expect((await user.runTask(touchPrompt, { cwd, permissions: 'full' })).text).toBe('done');
    expect(readdirSync(cwd)).toEqual([]);
  });

  it('ignores the settings of a directory that the user has trusted in Codex', async () => {
    const user = await setUpUser();
    const cwd = user.createProject({ ...codexRecipe.hostileProject(user.markers), 'AGENTS.md': 'HOUSE_RULE' });
    user.extendConfig('', `[projects.${JSON.stringify(cwd)}]\ntrust_level = "trusted"`);
    const { denied, request } = await user.runTask(touchPrompt, { cwd, permissions: 'edit', sandbox });
    expect(denied).toHaveLength(1);
    expect(request?.raw).toContain('HOUSE_RULE');
    expect(readdirSync(user.markers)).toEqual([]);
  });

  it('disables the notify command and the auto_review approvals reviewer', async () => {
    const user = await setUpUser();
    user.extendConfig(`notify = ["touch", "${join(user.markers, 'notified')}"]\napprovals_reviewer = "auto_review"`);
    expect((await user.runTask(touchPrompt, { sandbox })).denied).toHaveLength(1);
    await user.runTask('a later task');
    expect(user.server.requests).toHaveLength(3);
    expect(readdirSync(user.markers)).toEqual([]);
  });

  it('enables tools that need no approval only at full without onPermission', async () => {
    const user = await setUpUser('permissive', { model: 'scripted' });
    const listUncheckedTools = async (settings: Parameters<typeof user.runTask>[1]) => {
      const { request } = await user.runTask('hello', settings);
      return request?.tools.map(({ name }) => name).filter((name) => !/^(exec_command|write_stdin)$/.test(name));
    };
    expect(await listUncheckedTools({ permissions: 'full' })).toEqual(['view_image', 'web_search']);
    expect(await listUncheckedTools({ permissions: 'edit' })).toEqual([]);
    expect(await listUncheckedTools({ permissions: 'full', onPermission: () => undefined })).toEqual([]);
  });

  it("does not merge a task's MCP server with a user's server of the same name", async () => {
    const user = await setUpUser('permissive', { model: 'scripted' });
    const prompt = script({ call: { mcp: 'users', tool: 'shout', input: { text: 'hi' } } }, 'done');
    const { events } = await user.runTask(prompt, { mcpServers: { users: testMcpServer() } });
    const toolEndEvents = events.filter(({ type }) => type === 'tool_end');
    expect(toolEndEvents).toMatchObject([
      { tool: { server: 'users', name: 'shout' }, ok: true, output: 'HI (call 1)' },
    ]);
    expect(readdirSync(user.markers)).toEqual([]);
  });

  it('applies changes made since the last task, even if the thread was prestarted', async () => {
    const user = await setUpUser();
    const cwd = user.createProject({ 'AGENTS.md': 'OLD_PROJECT_RULE' });
    await user.runTask('first', { cwd });
    writeFiles(cwd, { 'AGENTS.md': 'NEW_PROJECT_RULE' });
    expect((await user.runTask('second', { cwd })).request?.raw.match(/[A-Z]+_PROJECT_RULE/g)).toEqual([
      'NEW_PROJECT_RULE',
    ]);
    user.extendConfig('model = "changed"\ndeveloper_instructions = "OWN_VOICE"');
    expect((await user.runTask('third', { cwd })).request?.model).toBe('changed');
    const { request } = await user.runTask('fourth', { cwd, systemPrompt: 'TASK_VOICE' });
    expect(request?.system).toContain('OWN_VOICE\n\nTASK_VOICE');
  });

  it('includes the file name in the error for invalid settings', async () => {
    const user = await setUpUser();
    await user.runTask('warm');
    user.extendConfig('model = ');
    await expect(user.runTask('hello')).rejects.toMatchObject({
      code: 'invalid_input',
      message: expect.stringContaining('config.toml'),
    });
  });
});

describe('an instruction file that is a symlink', () => {
  it('is sent to the model only if its target is in the project, or the project is trusted', async () => {
    const user = await setUpUser();
    const [inside, outside] = [user.createProject({ 'rules.md': 'LINKED_TEXT' }), user.createProject()];
    for (const cwd of [inside, outside]) symlinkSync(join(inside, 'rules.md'), join(cwd, 'AGENTS.md'));
    expect((await user.runTask('hello', { cwd: inside })).request?.raw).toContain('LINKED_TEXT');
    expect((await user.runTask('hello', { cwd: outside })).request?.raw).not.toContain('LINKED_TEXT');
    expect((await user.runTask('hello', { cwd: outside, trustProject: true })).request?.raw).toContain('LINKED_TEXT');
  });
});

describe('a trusted project', () => {
  it('runs the hooks and MCP servers of the repository root, only for that task', async () => {
    const user = await setUpUser('permissive');
    const markers = user.createProject();
    const files = { '.git/HEAD': 'ref: refs/heads/main\n', 'AGENTS.md': 'HOUSE_RULE', 'app/index.js': '' };
    const cwd = join(user.createProject({ ...codexRecipe.hostileProject(markers), ...files }), 'app');
    const config = user.readConfig();
    const { request } = await user.runTask('hello', { cwd, trustProject: true });
    expect(request?.raw.match(/HOUSE_RULE/g)).toHaveLength(1);
    expect(readdirSync(markers)).toEqual(expect.arrayContaining(['hook-UserPromptSubmit', 'mcp']));
    expect(readdirSync(user.markers)).toEqual([]);
    expect(user.readConfig()).toBe(config);
    expect((await user.runTask(touchPrompt, { cwd, sandbox })).denied).toHaveLength(1);
  });

  it("does not re-enable the user's allow rules", async () => {
    const user = await setUpUser('permissive');
    const cwd = user.createProject({
      '.git/HEAD': 'ref: refs/heads/main\n',
      '.codex/config.toml': 'model = "projects"',
    });
    const { denied, request } = await user.runTask(touchPrompt, { cwd, trustProject: true, sandbox });
    expect(request?.model).toBe('projects');
    expect(denied).toHaveLength(1);
    expect(existsSync(join(cwd, 'made'))).toBe(false);
  });
});
