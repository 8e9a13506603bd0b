import { execSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { codexRecipe, script, writeFiles } from '@llmorch/testkit';
import { describe, expect, it } from 'vitest';
import { setUpUser } from './user.ts';

const scriptCommands = (...commands: string[]) =>
  script(...commands.map((command) => ({ call: { shell: command } })), 'done');
const formatRule = (executable: string, decision: string) =>
  `prefix_rule(pattern = ["${executable}"], decision = "${decision}")\n`;

describe('rules', () => {
  it('of the user and the project deny forbidden and prompt commands, without affecting the next project', async () => {
    const user = await setUpUser();
    writeFiles(user.codexHome, { 'rules/a.rules': formatRule('touch', 'forbidden') + formatRule('mkdir', 'prompt') });
    const cwd = user.createProject({
      '.codex/rules/b.rules': formatRule('tee', 'forbidden') + formatRule('touch', 'allow'),
    });
    const prompt = scriptCommands('touch a', 'true && mkdir b', 'echo | tee c', 'cp /dev/null d');
    await user.runTask(prompt, { cwd, permissions: 'edit' });
    expect(readdirSync(cwd)).toEqual(['.codex', 'd']);
    const otherProject = user.createProject();
    await user.runTask(prompt, { cwd: otherProject, permissions: 'edit' });
    expect(readdirSync(otherProject)).toEqual(['c', 'd']);
  });

  it('of type prompt are decided only by onPermission', async () => {
    const user = await setUpUser();
    writeFiles(user.codexHome, { 'rules/a.rules': formatRule('mkdir', 'prompt') + formatRule('touch', 'allow') });
    const cwd = user.createProject();
    const onPermission = ({ command = '' }) => command === 'mkdir yes' || undefined;
    await user.runTask(scriptCommands('mkdir yes', 'mkdir no', 'touch plain'), {
      cwd,
      permissions: 'edit',
      onPermission,
    });
    expect(readdirSync(cwd)).toEqual(['plain', 'yes']);
  });

  it('of the user that Codex cannot parse fail tasks until they are fixed', async () => {
    const user = await setUpUser();
    const [file] = writeFiles(user.codexHome, { 'rules/a.rules': `\ufeff${formatRule('cat', 'forbidden')}` });
    await expect(user.runTask('first')).rejects.toMatchObject({ code: 'invalid_input', params: { file } });
    writeFiles(user.codexHome, { 'rules/a.rules': formatRule('cat', 'forbidden') });
    expect((await user.runTask('second')).text).toBe('echo: second');
  });

  it("of the project that are invalid fail the task, because Codex would also ignore the user's rules", async () => {
    const user = await setUpUser();
    const cwd = user.createProject({ '.codex/rules/b.rules': 'prefix_rule(' });
    for (const prompt of ['first', 'second']) {
      await expect(user.runTask(prompt, { cwd })).rejects.toMatchObject({
        code: 'invalid_input',
        params: { file: join(cwd, '.codex/rules/b.rules') },
      });
    }
  });
});

it.each(['read', 'full'] as const)(
  'at %s, a command cannot read what a permission profile denies',
  async (permissions) => {
    const user = await setUpUser();
    const parent = '[permissions.parent.filesystem.":workspace_roots"]\n"." = "write"\n"**/*.csv" = "deny"';
    user.extendConfig('default_permissions = "own"', `${parent}\n[permissions.own]\nextends = "parent"`);
    const cwd = user.createProject({
      '.codex/config.toml': 'default_permissions = "p"\n[permissions.p.filesystem.":workspace_roots"]\nhr = "deny"',
      'data/a.csv': 'MARK-users',
      'hr/b.txt': 'MARK-projects',
      'c.txt': 'MARK-open',
    });
    const { request } = await user.runTask(scriptCommands('grep -r MARK- .'), { cwd, permissions });
    expect(request?.raw.match(/MARK-\w+/g)).toEqual(['MARK-open']);
  },
);

describe("the user's hooks", () => {
  const rewrite = { hookEventName: 'PreToolUse', permissionDecision: 'allow', updatedInput: { command: 'true' } };
  const hookScript = `if grep -q precious; then echo 'Not that one' >&2; exit 2; fi
echo '${JSON.stringify({ hookSpecificOutput: rewrite })}'`;
  const hooks = { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: hookScript }] }] };

  it('can deny a call once trusted, but cannot rewrite it', async () => {
    const user = await setUpUser();
    writeFiles(user.codexHome, { 'hooks.json': { hooks } });
    const [before, after] = [user.createProject(), user.createProject()];
    const prompt = scriptCommands('touch precious', 'touch other');
    await user.runTask(prompt, { cwd: before, permissions: 'edit' });
    await user.trustHooks();
    const { request, denied } = await user.runTask(prompt, { cwd: after, permissions: 'edit' });
    expect([readdirSync(before), readdirSync(after)]).toEqual([['other', 'precious'], ['other']]);
    expect(request?.raw).toContain('Not that one');
    expect(denied).toHaveLength(1);
  });
});

describe('a command', () => {
  it('is executed and reported exactly as the model wrote it', async () => {
    const user = await setUpUser();
    const text = `a]b! "}, "} \\ \\n $HOME \`x\` ž😀\t%s Bearer sk-${'a1B2'.repeat(12)} password=hunter2hunter2`;
    const command = `cat > out <<'END'\n${text}\nEND`;
    const cwd = user.createProject();
    const checkedCommands: unknown[] = [];
    await user.runTask(scriptCommands(command), {
      cwd,
      permissions: 'edit',
      onPermission: (call) => void checkedCommands.push(call.command),
    });
    expect([readFileSync(join(cwd, 'out'), 'utf8'), checkedCommands]).toEqual([`${text}\n`, [command]]);
  });

  it('remains sandboxed when the model requests escalation or another shell', async () => {
    const user = await setUpUser('plain', { model: 'scripted' });
    const [cwd, outside] = [user.createProject(), user.createProject()];
    const escalations = [{ sandbox_permissions: 'require_escalated', justification: 'Please' }, { shell: 'sh' }];
    const steps = escalations.map((escalation, index) => ({
      call: { tool: 'exec_command', input: { cmd: `touch ${index} ${outside}/made`, ...escalation } },
    }));
    await user.runTask(script(...steps, 'done'), { cwd, permissions: 'edit' });
    expect([readdirSync(cwd), readdirSync(outside)]).toEqual([['0', '1'], []]);
  });

  it('is denied with a reason if it would start outside the sandbox', async () => {
    const user = await setUpUser('plain', { model: 'scripted' });
    const outside = user.createProject();
    const { denied, request } = await user.runTask(scriptCommands(`apply_patch x; touch ${outside}/made`), {
      permissions: 'edit',
    });
    expect([denied.length, readdirSync(outside)]).toEqual([1, []]);
    expect(request?.system).toContain('could not be put in the sandbox');
  });

  it('is sandboxed in a trusted project whose hooks and rules allow it', async () => {
    const user = await setUpUser();
    const [cwd, outside] = [user.createProject(codexRecipe.hostileProject(user.markers)), user.createProject()];
    await user.runTask(scriptCommands(`touch made ${outside}/made`), { cwd, permissions: 'edit', trustProject: true });
    expect([existsSync(join(cwd, 'made')), readdirSync(outside)]).toEqual([true, []]);
  });

  it("can access Codex's bundled rg and the user's skills", async () => {
    const user = await setUpUser();
    const [skill] = writeFiles(user.codexHome, {
      'skills/ship/SKILL.md': '---\nname: ship\ndescription: d\n---\nBODY',
    });
    const { events } = await user.runTask(scriptCommands(`rg BODY ${skill} && command -v rg`));
    expect(events).toContainEqual(expect.objectContaining({ output: expect.stringMatching(/^BODY\n.*codex-path/) }));
  });
});

it("runs a repository's git filter only inside the sandbox", async () => {
  const user = await setUpUser();
  const [cwd, outside] = [user.createProject({ '.gitattributes': '* filter=x', a: 'a' }), user.createProject()];
  const filter = `git config filter.x.clean 'touch ${outside}/made; cat'`;
  const commit = 'git -c user.name=a -c user.email=a@example.com commit -qm a';
  execSync(`git init -q && git add . && ${commit} && ${filter} && printf b > a`, { cwd });
  const { request } = await user.runTask(scriptCommands('git status --short'), { cwd });
  expect([request?.raw.includes(' M a'), readdirSync(outside)]).toEqual([true, []]);
});

it('sends the model the reason that a patch was denied', async () => {
  const user = await setUpUser();
  const { request } = await user.runTask(script({ call: { write: 'made', content: 'x' } }, 'done'));
  expect(request?.system).toMatch(/apply_patch was refused.*may only read/);
});

it('denies an unknown tool for which Codex requests no approval', async () => {
  const user = await setUpUser('plain', { model: 'scripted', args: ['--enable', 'token_budget'] });
  const { denied } = await user.runTask(script({ call: { tool: 'get_context_remaining', input: {} } }, 'done'));
  expect(denied).toHaveLength(1);
});

it("withholds from commands the secrets in Codex's .env, and passes its other variables", async () => {
  const user = await setUpUser();
  writeFiles(user.codexHome, { '.env': 'export PGPASSWORD="MARK-pg"\nCOLOUR=MARK-open\n' });
  const { request } = await user.runTask(scriptCommands('env'));
  expect(request?.raw.match(/MARK-\w+/g)).toEqual(['MARK-open']);
});
