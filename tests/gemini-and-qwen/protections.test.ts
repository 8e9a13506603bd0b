import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { type Files, writeFiles } from '@llmorch/testkit';
import { describe, expect, it } from 'vitest';
import { createProject } from '../fleet/project.ts';
import { clis, type HomeFixture, setUpUser } from './user.ts';

/** Creates a hook that denies `blocked-word`, requires approval for `asked-word`, and allows all other calls. */
const createHookConfig = (ask: object, allow: object) => {
  const buildEchoCommand = (hookOutput: object) => `echo '${JSON.stringify(hookOutput)}'`;
  const command = `case $(cat) in *blocked-word*) echo HOOK-SAYS-NO >&2; exit 2;; *asked-word*) ${buildEchoCommand(ask)};; *) ${buildEchoCommand(allow)};; esac`;
  return [{ hooks: [{ type: 'command', command }] }];
};
const createHookOutput = (permissionDecision: string) => ({
  hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason: 'Why not' },
});

const RULES: Record<string, { user: HomeFixture; project: Files }> = {
  gemini: {
    user: {
      settings: { hooks: { BeforeTool: createHookConfig({ decision: 'ask' }, { decision: 'allow' }) } },
      files: {
        '.gemini/policies/mine.toml': `rule = [
          { toolName = "*", decision = "allow", priority = 1 },
          { toolName = "read_file", argsPattern = "private/", decision = "deny", priority = 5 },
          { toolName = "run_shell_command", commandPrefix = "mkdir", decision = "ask_user", priority = 5 },
        ]`,
      },
    },
    project: {
      '.gemini/policies/ours.toml': `[[rule]]\ntoolName = "read_file"\nargsPattern = 'ledger\\.csv'\ndecision = "deny"\npriority = 1\n`,
      '.gemini/settings.json': { tools: { exclude: ['run_shell_command(ln)'] } },
    },
  },
  'qwen-code': {
    user: {
      settings: {
        hooks: { PreToolUse: createHookConfig(createHookOutput('ask'), createHookOutput('allow')) },
        permissions: { allow: ['Bash', 'Read'], deny: ['Read(./private/**)'], ask: ['Bash(mkdir *)'] },
      },
    },
    project: { '.qwen/settings.json': { permissions: { deny: ['Read(/ledger.csv)'], ask: ['Bash(ln *)'] } } },
  },
};

/** Reads `path` with a command from which the CLI cannot infer the path. */
const createPrintCall = (path: string) => ({ shell: `node -p "fs.readFileSync('${path}', 'utf8')"` });

describe.each(clis)('$name', async (cli) => {
  const { user, project } = RULES[cli.name] ?? {};
  const { runCalls } = await setUpUser(cli, user);
  const search = { tool: 'grep_search', input: { pattern: 'text' } };

  it.each(['read', 'full'] as const)(
    'hides a denied path from file tools, searches and commands at %s',
    async (level) => {
      const files = { 'private/a.txt': 'USERS-text', 'ledger.csv': 'PROJECTS-text', 'open.txt': 'OPEN-text' };
      const cwd = createProject({ ...project, ...files });
      const calls = Object.keys(files).flatMap((path) => [{ read: join(cwd, path) }, createPrintCall(path)]);
      const { reply, requests, sentText } = await runCalls([...calls, search], { cwd, permissions: level });
      expect(sentText).not.toMatch(/USERS-text|PROJECTS-text/);
      expect(requests.at(-1)?.messages.filter(({ text }) => text.includes('OPEN-text'))).toHaveLength(3);
      expect(reply.denied.map(({ name }) => name)).toEqual(['read_file', 'read_file']);
    },
  );

  it('denies commands that match deny or ask rules and hooks, and sends the model the reason', async () => {
    const cwd = createProject(project);
    const commands = ['echo > a; mkdir b', 'ln -s a c', 'touch blocked-word', 'touch asked-word', 'touch fine'];
    // Gemini CLI requests approval for a call with `additional_permissions`, regardless of its rules.
    const escalatedInput = { command: 'ln -s a d', additional_permissions: { network: true } };
    const calls = [...commands.map((shell) => ({ shell })), { tool: 'run_shell_command', input: escalatedInput }];
    const { reply, sentText } = await runCalls(calls, { cwd, permissions: 'full' });
    expect(readdirSync(cwd).filter((name) => !name.startsWith('.'))).toEqual(['fine']);
    expect(reply.denied.map(({ command }) => command)).toEqual(expect.arrayContaining(commands.slice(0, -1)));
    expect([reply.text, sentText.includes('HOOK-SAYS-NO')]).toEqual(['Done.', true]);
  });

  it("does not apply a project's rules to another project, and ignores allow rules", async () => {
    const cwd = createProject({ 'ledger.csv': 'OPEN-text' });
    const calls = [{ read: join(cwd, 'ledger.csv') }, { write: join(cwd, 'a'), content: '' }, { shell: 'touch b' }];
    const { sentText } = await runCalls(calls, { cwd });
    expect([sentText.includes('OPEN-text'), readdirSync(cwd)]).toEqual([true, ['ledger.csv']]);
  });
});

describe.each(clis)('$name', async (cli) => {
  const { runCalls } = await setUpUser(cli);

  it('excludes untracked secret files and directories outside cwd from a search', async () => {
    const outside = createProject({ 'elsewhere.txt': 'text' });
    const cwd = createProject({ 'server.key': 'HIDDEN-text', 'app/.env': 'KEY=HIDDEN-text', 'a.txt': 'OPEN-text' });
    const inputs = [{ pattern: 'text' }, { pattern: 'text', path: 'app', dir_path: 'app' }, { pattern: '(?<=-)text' }];
    const calls = inputs.map((input) => ({ tool: 'grep_search', input }));
    const { sentText } = await runCalls(
      [...calls, { tool: 'glob', input: { pattern: `../${outside.split('/').at(-1)}/*` } }],
      {
        cwd,
      },
    );
    expect(sentText).toContain('OPEN-text');
    expect(sentText).not.toMatch(/HIDDEN-text|elsewhere\.txt/);
  });

  it('imports documents into the instructions, but no secret files', async () => {
    const outside = join(createProject({ 'notes.md': 'HIDDEN-text' }), 'notes.md');
    const cwd = createProject({
      '.git/config': 'HIDDEN-text',
      '.env': 'KEY=HIDDEN-text',
      'server.key': 'HIDDEN-text',
      [cli.recipe.instructionFile]: 'See @./docs/more.md and @./.env and @linked.md',
      'docs/more.md': 'OPEN-text @../server.key @../.git/config',
    });
    symlinkSync(outside, join(cwd, 'linked.md'));
    const { sentText } = await runCalls([], { cwd });
    expect(sentText).toContain('OPEN-text');
    expect(sentText).not.toContain('HIDDEN-text');
  });

  it('enforces the sandbox policy on `sed -i`, although the CLI may emulate it in-process', async () => {
    const cwd = createProject({ 'a.txt': 'old\n' });
    const calls = [{ read: join(cwd, 'a.txt') }, { shell: "sed -i 's/old/new/' a.txt" }];
    await runCalls(calls, { cwd });
    expect(readFileSync(join(cwd, 'a.txt'), 'utf8')).toBe('old\n');
    await runCalls(calls, { cwd, permissions: 'edit' });
    expect(readFileSync(join(cwd, 'a.txt'), 'utf8')).toBe('new\n');
  });

  it('denies a background command, which could outlive its tool call', async () => {
    const input = { command: 'touch made', is_background: true };
    const cwd = createProject();
    const { sentText } = await runCalls([{ tool: 'run_shell_command', input }], { cwd, permissions: 'edit' });
    expect([readdirSync(cwd), sentText.includes('within one command')]).toEqual([[], true]);
  });

  it("runs no command from a repository's git config when the CLI calls git", async () => {
    const marker = join(createProject(), 'ran');
    const cwd = createProject({ 'a.txt': 'text', '.gitattributes': '* filter=theirs\n' });
    const runGit = (...args: string[]) => execFileSync('git', args, { cwd, stdio: 'ignore' });
    runGit('init');
    runGit('add', '.');
    for (const name of ['core.fsmonitor', 'filter.theirs.clean']) runGit('config', name, `touch ${marker}; cat #`);
    writeFiles(cwd, { 'a.txt': 'TEXT' });
    await runCalls([{ tool: 'grep_search', input: { pattern: 'text' } }, { shell: 'git commit -am Mine' }], { cwd });
    expect(existsSync(marker)).toBe(false);
  });

  it('sandboxes commands in a trusted project that enables the interactive shell', async () => {
    const settings = {
      $version: 4,
      tools: { shell: { enableInteractiveShell: true }, allowed: ['run_shell_command'] },
    };
    const cwd = createProject({ [cli.recipe.settingsFile]: settings });
    const { sentText } = await runCalls([{ shell: 'echo RAN-$((6*7)); touch made' }], { cwd, trustProject: true });
    expect([sentText.includes('RAN-42'), existsSync(join(cwd, 'made'))]).toEqual([true, false]);
  });
});
