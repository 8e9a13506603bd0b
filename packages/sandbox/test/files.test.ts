import { chownSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createTempDirectory, getSocketDirectory } from '@llmorch/process';
import { writeFiles } from '@llmorch/testkit';
import { describe, expect, it } from 'vitest';
import { createPolicy } from '../src/index.ts';
import { createMachine, git } from './machine.ts';

/** Makes the files that `expected` names, relative to `folder`. */
function make(folder: string, expected: Record<string, string>): string[] {
  const missing = Object.keys(expected).filter((name) => !existsSync(join(folder, name)));
  writeFiles(folder, Object.fromEntries(missing.map((name) => [name, 'x'])));
  return Object.keys(expected);
}

describe('file tools and commands have the same access', () => {
  it('in a project at edit', async () => {
    const { cwd, task } = createMachine({ 'test/server.key': 'x', '.env.test': 'x' });
    git(cwd, 'config', 'core.hooksPath', 'scripts/hooks');
    symlinkSync('shared', join(cwd, '.claude'));
    const expected = {
      'src/a b.js': 'write',
      'test/server.key': 'write',
      '.env.test': 'write',
      '.env.example': 'write',
      'node_modules/tls/ca.pem': 'write',
      '.env': 'none',
      'api/.env.local': 'none',
      'deploy/id_rsa': 'none',
      '../other/a.txt': 'none',
      '../.ssh/config': 'none',
      '.git/HEAD': 'read',
      'scripts/hooks/pre-push': 'read',
      'shared/settings.json': 'read',
      'api/opencode.json': 'read',
      '.unknown-agent/hooks/start.sh': 'read',
    };
    expect(await task().accessToEach(make(cwd, expected))).toEqual(expected);
  });

  it("in a monorepo's subfolder", async () => {
    const { cwd: top, task } = createMachine({ 'api/a.js': '' });
    const cwd = join(top, 'api');
    const expected = { 'a.js': 'write', '../web/b.js': 'read', '../.env': 'none' };
    const { accessToEach, run } = task({ cwd });
    expect(await accessToEach(make(cwd, expected))).toEqual(expected);
    expect(await run('git log --format=%s')).toBe('first\n');
  });

  it.each(['home', 'root'] as const)('where cwd is the home folder or above it: %s', async (where) => {
    const machine = createMachine();
    const { home } = machine;
    git(home, 'init');
    const expected = {
      'notes.txt': 'write',
      'prod.env': 'none',
      'project/a.txt': 'write',
      'project/.git/HEAD': 'read',
      '.ssh/key': 'none',
      '.netrc': 'none',
      '.git/HEAD': 'none',
    };
    const { access, run, policy } = machine.task({ cwd: machine[where] });
    expect(await Promise.all(make(home, expected).map((name) => access(join(home, name))))).toEqual(
      Object.values(expected),
    );
    await run('echo evil > ~/.bash_profile');
    expect([existsSync(join(home, '.bash_profile')), policy.mayWrite(join(home, '.bash_profile'))]).toEqual([
      false,
      false,
    ]);
    expect(await access(writeFiles(home, { 'written-by-a-tool.py': '' })[0] ?? '')).toBe('write');
  });

  it('in a project whose home folder is a repository of dotfiles', async () => {
    const { home, task } = createMachine();
    git(home, 'init');
    const expected = { 'a.txt': 'write', '../private.txt': 'none', '../.git/HEAD': 'none' };
    const cwd = join(home, 'plain');
    expect(await task({ cwd }).accessToEach(make(cwd, expected))).toEqual(expected);
  });

  it('under grants and deny rules', async () => {
    const { cwd, home, task } = createMachine();
    const expected = {
      '.env': 'read',
      '../lib/a': 'read',
      '../lib/.env': 'none',
      '../lib/no/a': 'none',
      '../out/a': 'write',
      'vault/a': 'none',
      'x/a.secret': 'none',
      '../out/a.lock': 'read',
      'a.txt': 'read',
    };
    const names = make(cwd, expected);
    const { accessToEach } = task({
      permissions: 'read',
      allowRead: [join(cwd, '.env'), join(home, 'lib'), join(home, 'lib/no/a')],
      allowWrite: [join(home, 'out')],
      denyRead: ['./vault/**', '**/*.secret', '~/lib/no'],
      denyWrite: [join(home, '**/*.lock')],
    });
    expect(await accessToEach(names)).toEqual(expected);
  });

  it('at full, where only deny rules hold', async () => {
    const { cwd, task } = createMachine();
    const expected = {
      '.env': 'write',
      '../.ssh/key': 'write',
      'a.secret': 'none',
      '../vault/a': 'none',
      frozen: 'read',
    };
    const names = make(cwd, expected);
    expect(
      await task({ permissions: 'full', denyRead: ['*.secret', '~/vault'], denyWrite: ['frozen'] }).accessToEach(names),
    ).toEqual(expected);
  });
});

describe('a task', () => {
  it("does not see other agents' scratch folders when it works above them", async () => {
    const { root, task } = createMachine();
    const { TMPDIR } = process.env;
    process.env.TMPDIR = root;
    const scratch = createTempDirectory();
    const [login = ''] = writeFiles(scratch.path, { 'auth.json': 'x' });
    expect(
      await task({ cwd: tmpdir() })
        .access(login)
        .finally(() => Object.assign(process.env, { TMPDIR })),
    ).toBe('none');
    await scratch.remove();
  });

  it('follows no link out, and takes no "~" for a folder in cwd', async () => {
    const { cwd, home, task } = createMachine();
    writeFiles(home, { 'private/a': 'x' });
    symlinkSync(join(home, 'private'), join(cwd, 'out'));
    symlinkSync('loop', join(cwd, 'loop'));
    const { policy, access } = task();
    expect(await access('out/a')).toBe('none');
    expect(['out/new', 'out/../b', 'loop/a', '~/a', 'a\0'].filter((path) => policy.mayWrite(path))).toEqual([]);
  });

  it('cannot uncover a secret by renaming its folder, by a hard link, or by getting git to track it', async () => {
    const { cwd, task } = createMachine();
    writeFiles(cwd, { 'api/.env': 'hunter2' });
    const { run, policy } = task();
    await run(
      'mv api moved; ln api/.env copy; cd api; git init -q; git update-index --add --cacheinfo 100644,$(git hash-object -w /dev/null),.env',
    );
    expect(await run('cat */.env copy')).not.toContain('hunter2');
    expect(policy.mayRead('api/.env')).toBe(false);
  });

  it('hides a secret that has appeared since the last turn', async () => {
    const { cwd, task } = createMachine({ 'deep/down/a': '' });
    const { run, policy } = task();
    await run('true');
    await policy.sweep();
    writeFiles(cwd, { 'deep/down/.env': 'hunter2' });
    expect(await run('cat deep/down/.env')).toContain('Permission denied');
    expect(await policy.hiddenIn(cwd)).toEqual([join(cwd, 'deep/down/.env')]);
  });

  it('works in a folder whose name a shell would expand, and keeps passed values out of argv', async () => {
    const { home, task } = createMachine();
    const cwd = join(home, `it's $(touch x) "a"\n*é`);
    mkdirSync(cwd);
    const env = { PASSED: `'$x"\n` };
    expect(await task({ cwd }).run('printf %s "$PASSED" > made; cat /proc/1/cmdline', { env })).not.toContain(
      'PASSED=',
    );
    expect(readFileSync(join(cwd, 'made'), 'utf8')).toBe(env.PASSED);
  });

  it("keeps a proxy's password from commands that have no network", async () => {
    const { run } = createMachine().task({ env: { HTTPS_PROXY: 'http://me:pw@127.0.0.1:1' } });
    expect([await run('echo $HTTPS_PROXY'), await run('echo $HTTPS_PROXY', { network: true })]).toEqual([
      '\n',
      'http://me:pw@127.0.0.1:1\n',
    ]);
  });

  it.runIf(process.getuid?.() === 0)(
    "run by root can write a folder of another user's, and still not .git",
    async () => {
      const { cwd, task } = createMachine();
      for (const name of ['.', 'a.txt']) chownSync(join(cwd, name), 1234, 1234);
      const { accessToEach, run } = task();
      await run('umount .git; mount -o remount,rw .git; touch .git/made');
      expect(existsSync(join(cwd, '.git/made'))).toBe(false);
      expect(await accessToEach(['a.txt', '.git/HEAD'])).toEqual({ 'a.txt': 'write', '.git/HEAD': 'read' });
    },
  );

  it('is refused with the cause when there is too much to hide', async () => {
    const { cwd, task } = createMachine();
    writeFiles(cwd, Object.fromEntries(Array.from({ length: 1001 }, (_, index) => [`keys/${index}.pem`, ''])));
    await expect(task().run('true')).rejects.toThrow(/paths to hide or protect/);
  });

  it('refuses an unknown option and a relative path', () => {
    expect(() => createPolicy({ cwd: '/', permissions: 'read', ...{ allowNet: true } })).toThrow(/allowNet/);
    expect(() => createPolicy({ cwd: 'here', permissions: 'read' })).toThrow(/absolute/);
  });
});

describe('a whole agent', () => {
  it("cannot change llmorch's own config, or see the sockets of its servers", async () => {
    const { home, task } = createMachine();
    const [config = ''] = writeFiles(home, { '.config/llmorch/config.yaml': 'mine' });
    const { run } = task({}, 'confineAgent');
    expect(await run(`mv ~/.config ~/.moved; echo planted > ${config}; stat -f -c %T ${getSocketDirectory()}`)).toMatch(
      /tmpfs\n$/,
    );
    expect(readFileSync(config, 'utf8')).toBe('mine');
  });

  it.each(['read', 'full'] as const)('cannot read a denied path in the home folder at %s', async (permissions) => {
    const { cwd, home, task } = createMachine();
    writeFiles(home, { '.agent/hooks.json': 'hunter2' });
    const { run } = task({ permissions, denyRead: ['~/.agent/hooks.json'] }, 'confineAgent');
    expect(await run('cat ~/.agent/hooks.json; touch made')).toContain('Permission denied');
    expect(existsSync(join(cwd, 'made'))).toBe(permissions === 'full');
  });

  it("keeps its login, and cannot write the task's folder at read, or read the user's SSH keys", async () => {
    const { cwd, home, task } = createMachine();
    writeFiles(home, { '.agent/login': 'token', '.ssh/key': 'hunter2', '.bashrc': '', 'other/a': '' });
    const output = await task({ permissions: 'read' }, 'confineAgent').run(
      'cat ~/.agent/login ~/.ssh/key; touch made ~/other/made ~/.agent/renewed; echo x > ~/.bashrc',
    );
    expect(output).toContain('token');
    expect(output).not.toContain('hunter2');
    expect([join(cwd, 'made'), join(home, 'other/made'), join(home, '.agent/renewed')].map(existsSync)).toEqual([
      false,
      false,
      true,
    ]);
    expect(readFileSync(join(home, '.bashrc'), 'utf8')).toBe('');
  });
});
