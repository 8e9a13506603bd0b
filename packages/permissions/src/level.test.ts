import { mkdirSync, mkdtempSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { PermissionLevel, ToolCall } from '@llmorch/protocol';
import { createSettings, type Files, writeFiles } from '@llmorch/testkit';
import { describe, expect, it } from 'vitest';
import { ConversationPolicies, getDenyReason, isReadOnlyCommand, PathPolicy } from './index.ts';

const root = mkdtempSync(join(tmpdir(), 'policy-'));
const cwd = join(root, 'project');
for (const directory of ['project/.git', 'project/src', 'outside/deep'])
  mkdirSync(join(root, directory), { recursive: true });
writeFiles(root, { 'outside/notes.txt': '', 'outside/secret': '', 'project/.env': '', 'project/src/a.ts': '' });
symlinkSync(join(root, 'outside/deep'), join(cwd, 'out'));
symlinkSync('../outside/unmade', join(cwd, 'dangling'));
symlinkSync('.git', join(cwd, 'repo'));
symlinkSync('src', join(cwd, 'source'));
symlinkSync('loop', join(cwd, 'loop'));
for (let index = 0; index < 38; index++) symlinkSync(`fork${index + 1}/../fork${index + 1}`, join(cwd, `fork${index}`));

const createToolCall = (details: Partial<ToolCall>): ToolCall => ({ id: '1', name: 'tool', kind: 'other', ...details });

function createPolicies(permissions: PermissionLevel, directory = cwd) {
  const allowCommands = permissions === 'edit' ? ['npm test', 'touch', 'npm test ; sh'] : [];
  const settings = { ...createSettings(directory), permissions, allowCommands, mcpServers: { db: { command: 'db' } } };
  const context = { settings, env: process.env, settingsNames: ['agent.json'] };
  const policies = new ConversationPolicies(context, (options) => new PathPolicy(options));
  policies.grantRead(join(root, 'outside/notes.txt'));
  return policies;
}

/** Returns the space-separated permission levels that allow the call without a sandbox. */
async function getAllowingLevels(details: Partial<ToolCall>, directory = cwd): Promise<string> {
  const allowingLevels: PermissionLevel[] = [];
  for (const level of ['read', 'edit', 'full'] as const) {
    const context = { approved: false, isSandboxed: false };
    const reason = await getDenyReason(createPolicies(level, directory), [], createToolCall(details), context);
    if (reason === undefined) allowingLevels.push(level);
  }
  return allowingLevels.join(' ');
}

describe('paths', () => {
  it.each(['a.txt', 'new/deep/a.txt', 'source/a.ts', 'v1..2.txt', '..dots', '.github/workflows/ci.yml', '.gitignore'])(
    'allows reading %s at every level, and writing it at edit and full',
    async (path) => {
      expect(await getAllowingLevels({ kind: 'read', paths: [path] })).toBe('read edit full');
      expect(await getAllowingLevels({ kind: 'edit', paths: [join(cwd, path)] })).toBe('edit full');
    },
  );

  it.each([
    '../x',
    `${cwd}-twin/x`,
    'out/x',
    'out/../x',
    'dangling',
    'loop',
    'fork0',
    '~/.ssh/id',
    'file:///outside/secret',
  ])('treats %s as outside the working directory', async (path) => {
    expect(await getAllowingLevels({ kind: 'read', paths: ['a.txt', path] })).toBe('full');
    expect(await getAllowingLevels({ kind: 'edit', paths: ['a.txt', path] })).toBe('full');
  });

  it.each([
    '.git/hooks/x',
    '.GIT/config',
    'sub/.git',
    'repo/config',
    'agent.json',
    '.mcp.json',
    '.any/settings.json',
    '.any/plugins/x.js',
    '.any/.env',
  ])('denies writing %s at edit', async (path) =>
    expect(await getAllowingLevels({ kind: 'edit', paths: [path] })).toBe('full'),
  );

  it('allows reading a granted file outside cwd, and denies an edit without paths', async () => {
    expect(await getAllowingLevels({ kind: 'read', paths: ['../outside/notes.txt'] })).toBe('read edit full');
    expect(await getAllowingLevels({ kind: 'edit', paths: ['../outside/notes.txt'] })).toBe('full');
    expect(await getAllowingLevels({ kind: 'edit' })).toBe('full');
  });
});

describe('commands', () => {
  it.each([
    'ls -la',
    'rg KEY',
    "sed -n '1,20p' src/a.ts",
    'rg -n "a b" src | head -5',
    'git diff HEAD~1 --stat 2>&1',
    'grep -rn /api/users src',
  ])('allows the read-only command %s at every level', async (command) => {
    expect(await getAllowingLevels({ kind: 'command', command })).toBe('read edit full');
    expect(isReadOnlyCommand(createToolCall({ kind: 'command', command }))).toBe(true);
  });

  it.each(['npm test', 'npm  test -- --bail', "'npm' test && touch done", 'npm test | tail -n 3'])(
    'allows %s at edit and full, because it is in allowCommands',
    async (command) => expect(await getAllowingLevels({ kind: 'command', command })).toBe('edit full'),
  );

  it.each([
    'npm testing',
    'npm test; rm x',
    'npm test\nrm x',
    'npm test & rm x',
    'npm test $(rm x)',
    'npm test "`rm x`"',
    'npm test > x',
    'npm test 2>/dev/null/../../x',
    'X=1 npm test',
    'cat ../outside/secret',
    'cat out/x',
    'cat .env',
    'grep -r KEY',
    'grep -r -e src -e KEY',
    'rg --hidden KEY .',
    'cat ~/x',
    'cat o*/x',
    'sh -c x',
    'grep ../outside/secret -e a',
    'grep a ../outside/secret',
    'rg --files ../outside',
    'grep -R a .',
    'rg --pre sh a',
    'find . -delete',
    "sed -n '1w x' a",
    'git -c core.pager=x log',
    'git diff --output=x',
    'git push',
    '',
  ])('allows %j only at full', async (command) =>
    expect(await getAllowingLevels({ kind: 'command', command })).toBe('full'),
  );

  it.each<[string, Files]>([
    ['full', { '.git/config': '[core]\n\tfsMonitor = ./x' }],
    ['full', { '.git/config': '[include]\npath = ../settings' }],
    ['full', { '.git/hooks/post-index-change': '' }],
    ['full', { '.git/config': '[core]\n\thooksPath = .husky/_\n', '.husky/_/post-index-change': '' }],
    ['full', { '.git': 'gitdir: main/tree\n', 'main/tree/commondir': '..\n', 'main/config': '[filter "a"]' }],
    ['read edit full', { '.git/config': '[core]\n\thooksPath = .husky/_\n', '.husky/_/pre-commit': '' }],
    ['read edit full', { '.git': 'gitdir: main/tree\n', 'main/tree/commondir': '..\n', 'main/config': '[core]' }],
  ])('allows git status at %s in the repository %j', async (expected, files) => {
    const directory = mkdtempSync(join(root, 'repository-'));
    writeFiles(directory, files);
    expect(await getAllowingLevels({ kind: 'command', command: 'git status' }, directory)).toBe(expected);
  });

  it('denies commands outside cwd, and git in a subdirectory', async () => {
    expect(await getAllowingLevels({ kind: 'command', command: 'ls', paths: ['..'] })).toBe('full');
    expect(await getAllowingLevels({ kind: 'command', command: 'git status', paths: ['src'] })).toBe('full');
  });
});

it("allows only the task's MCP servers, and web tools only at full", async () => {
  expect(await getAllowingLevels({ kind: 'mcp', server: 'db' })).toBe('read edit full');
  expect(await getAllowingLevels({ kind: 'mcp', server: 'constructor' })).toBe('full');
  expect(await getAllowingLevels({ kind: 'web' })).toBe('full');
  expect(await getAllowingLevels({ kind: 'other' })).toBe('full');
});
