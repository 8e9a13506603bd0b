import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Call, claudeCodeRecipe, script, setUpCli, startModelServer, writeFiles } from '@llmorch/testkit';
import { afterAll, describe, expect, it } from 'vitest';
import { createProject, createTaskSettings, runTask, startAgent } from './harness.ts';

const server = await startModelServer();
afterAll(() => server.close());

const getMarkers = () => [...new Set(server.requests.at(-1)?.raw.match(/(?<=MARK-)[a-z]+/g))].sort();
const scriptCalls = (...calls: Call[]) => script(...calls.map((call) => ({ call })), 'done');
const scriptCommands = (...commands: string[]) => scriptCalls(...commands.map((command) => ({ shell: command })));
const grepCall = { tool: 'Grep', input: { pattern: 'MARK-', output_mode: 'content' } };

function setUpUser(userSettings: object = {}) {
  const cli = setUpCli(claudeCodeRecipe, server);
  writeFiles(cli.home, { '.claude/settings.json': userSettings });
  return cli;
}

describe('rules', () => {
  it.each(['read', 'full'] as const)(
    'at %s hide a path from tools and commands, in that project only',
    async (permissions) => {
      const files = { 'a/b.csv': 'MARK-users', 'hr/c': 'MARK-anchored', 'd/pay': 'MARK-asked', e: 'MARK-open\n' };
      const cwd = join(createProject(), 'odd [name]');
      writeFiles(cwd, {
        ...files,
        '.claude/settings.json': { permissions: { deny: ['Read(/hr/**)'] } },
        '.claude/settings.local.json': { permissions: { ask: ['Read(pay)'] } },
      });
      const task = createTaskSettings({ cwd, permissions });
      const agent = await startAgent(
        setUpUser({ permissions: { deny: ['Read(*.csv)'] } }),
        createTaskSettings({ permissions }),
      );
      const reads = Object.keys(files).map((name) => ({ read: join(cwd, name) }));
      await runTask(agent, scriptCalls(...reads, grepCall, { shell: 'find . -type f | xargs cat' }), task);
      expect(getMarkers()).toEqual(['open']);
      await runTask(agent, scriptCalls(grepCall), createTaskSettings({ cwd: createProject(files), permissions }));
      expect(getMarkers()).toEqual(['anchored', 'asked', 'open']);
    },
  );

  it('deny the commands and edits that they match', async () => {
    const permissions = { deny: ['Bash(touch *)', 'Edit(./kept/**)'] };
    const cwd = createProject({ '.claude/settings.json': { permissions }, 'kept/a': '' });
    const task = createTaskSettings({ cwd, permissions: 'edit' });
    const agent = await startAgent(setUpUser({ permissions: { ask: ['Bash(mkdir *)'] } }), task);
    const { denied } = await runTask(
      agent,
      scriptCommands('true && mkdir a', 'touch b', 'sh -c "echo > kept/c"', 'echo > d'),
      task,
    );
    expect([readdirSync(cwd), readdirSync(join(cwd, 'kept'))]).toEqual([['.claude', 'd', 'kept'], ['a']]);
    expect(denied.map(({ command }) => command)).toEqual(['true && mkdir a', 'touch b']);
  });

  it('of type ask are decided only by onPermission', async () => {
    const onPermission = ({ command = '' }) => command === 'mkdir yes' || undefined;
    const task = createTaskSettings({ permissions: 'edit', onPermission });
    const agent = await startAgent(setUpUser({ permissions: { ask: ['Bash(mkdir *)'] } }), task);
    await runTask(agent, scriptCommands('mkdir yes', 'mkdir no', 'touch plain'), task);
    expect(readdirSync(task.cwd)).toEqual(['plain', 'yes']);
  });

  it("of the CLI's sandbox also deny their paths in llmorch's sandbox", async () => {
    const task = createTaskSettings({ cwd: createProject({ a: 'MARK-closed', b: 'MARK-open' }) });
    const sandbox = { enabled: true, failIfUnavailable: true, filesystem: { denyRead: [join(task.cwd, 'a')] } };
    await runTask(await startAgent(setUpUser({ sandbox }), task), scriptCommands('cat *'), task);
    expect(getMarkers()).toEqual(['open']);
  });

  it('that cannot be parsed fail the task with an error that includes the file path', async () => {
    const task = createTaskSettings({ cwd: createProject({ '.claude/settings.json': '{ "permissions": ' }) });
    await expect(runTask(await startAgent(setUpUser()), 'Hello', task)).rejects.toMatchObject({
      code: 'invalid_input',
      message: expect.stringContaining(join(task.cwd, '.claude/settings.json')),
    });
  });
});

it("the user's hooks can deny a call or require user approval, but cannot allow one", async () => {
  const buildDecisionCommand = (permissionDecision: string) =>
    `echo '${JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision } })}'`;
  const command = `case $(cat) in *blocked*) exit 2;; *asked*) ${buildDecisionCommand('ask')};; *) ${buildDecisionCommand('allow')};; esac`;
  const [task, outside] = [createTaskSettings({ permissions: 'edit' }), createProject()];
  const agent = await startAgent(
    setUpUser({ hooks: { PreToolUse: [{ hooks: [{ type: 'command', command }] }] } }),
    task,
  );
  const { denied } = await runTask(
    agent,
    scriptCommands('touch blocked', 'touch asked', `touch made ${outside}/made`),
    task,
  );
  expect([readdirSync(task.cwd), readdirSync(outside), denied.length]).toEqual([['made'], [], 2]);
});

it("a search excludes the project's secret files", async () => {
  const task = createTaskSettings({
    cwd: createProject({ '.env': 'MARK-env', 'a (b)/.env.local': 'MARK-nested', c: 'MARK-open' }),
  });
  await runTask(await startAgent(setUpUser(), task), scriptCalls(grepCall), task);
  expect(getMarkers()).toEqual(['open']);
});

it('a command is sandboxed even with --bare, which disables hooks', async () => {
  const task = createTaskSettings({ cwd: createProject({ '.env': 'MARK-env', b: 'MARK-open' }) });
  await runTask(await startAgent(setUpUser(), task, { args: ['--bare'] }), scriptCommands('cat .env b'), task);
  expect(getMarkers()).toEqual(['open']);
});

it('sends the permission prompt once to the agent and once to each subagent', async () => {
  const input = { description: 'Help', prompt: scriptCommands('true', 'true') };
  const startIndex = server.requests.length;
  await runTask(await startAgent(setUpUser()), scriptCalls({ tool: 'Agent', input }, { shell: 'true' }));
  const promptCounts = server.requests.slice(startIndex).map(({ raw }) => raw.split('may change nothing').length - 1);
  expect(promptCounts).toEqual([1, 0, 1, 1, 1, 1]);
});

it("withholds from commands the secrets in the user's settings, and passes their other variables", async () => {
  const task = createTaskSettings({ permissions: 'full' });
  await runTask(
    await startAgent(setUpUser({ env: { PGPASSWORD: 'MARK-pg', COLOUR: 'MARK-open' } }), task),
    scriptCommands('env'),
    task,
  );
  expect(getMarkers()).toEqual(['open']);
});
