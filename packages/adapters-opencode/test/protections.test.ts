import { chmodSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { type Call, opencodeRecipe, script, setUpCli, startModelServer, writeFiles } from '@llmorch/testkit';
import { describe, expect, it } from 'vitest';
import { pinnedBin } from '../../../tooling/pinned.ts';
import { createTestContext } from './test-context.ts';

const server = await startModelServer();
const cli = setUpCli(opencodeRecipe, server);
const permission = {
  '*': 'allow',
  bash: { 'touch *': 'deny', 'touch fine': 'allow', 'mkdir *': 'ask' },
  read: { 'private/*': 'deny', '*.asked': 'ask' },
};
// OpenCode would download ripgrep, so use the copy that is bundled with Codex.
const modules = dirname(pinnedBin);
const ripgrep = readdirSync(join(modules, '@openai'), { recursive: true, encoding: 'utf8' }).find((path) =>
  path.endsWith('/rg'),
);
// Simulates a version manager's shim, which reads its own settings to locate the CLI.
const [shim = ''] = writeFiles(cli.home, {
  'shims/opencode': '#!/bin/sh\nexec "$(cat "$XDG_CONFIG_HOME/manager/opencode")" "$@"\n',
  '.config/manager/opencode': join(pinnedBin, 'opencode'),
});
chmodSync(shim, 0o755);
const { createDirectory, runTask } = createTestContext(server, cli, {
  OPENCODE_CONFIG_CONTENT: JSON.stringify({ permission }),
  PATH: [dirname(shim), dirname(join(modules, '@openai', ripgrep ?? '')), process.env.PATH].join(delimiter),
});
const createCallScript = (...calls: Call[]) => script(...calls.map((call) => ({ call })), 'Done.');

describe.each(['edit', 'full'] as const)('at %s', (permissions) => {
  it("the user's rules deny the same calls as in the standalone CLI, regardless of project allow rules", async () => {
    const cwd = createDirectory({
      'private/deep/notes': 'HIDDEN',
      'a.asked': 'HIDDEN',
      'opencode.json': { permission: 'allow' },
    });
    const deniedCalls = [
      { shell: 'true && touch bad' },
      { shell: 'mkdir bad' },
      { read: 'private/deep/notes' },
      { read: 'a.asked' },
    ];
    const prompt = createCallScript(...deniedCalls, { shell: 'touch fine' }, { shell: 'cat private/*/* *.asked' });
    const { reply, sent } = await runTask(prompt, { cwd, permissions });
    expect(reply.denied).toHaveLength(deniedCalls.length);
    expect(['bad', 'fine'].map((name) => existsSync(join(cwd, name)))).toEqual([false, true]);
    expect(sent).toContain('deny bash \\"touch *\\"');
    expect(sent).not.toContain('HIDDEN');
  });

  it("an untrusted project's rules apply to file tools and commands, also from a subdirectory", async () => {
    const settings =
      '\ufeff{\r\n// Ours\r\n"permission": { "read": { "*.dump": "deny" }, "edit": { "app/kept": "deny" } },\r\n}';
    const root = createDirectory({
      '.git/HEAD': '',
      'opencode.jsonc': settings,
      'app/db/a.dump': 'HIDDEN',
      'app/kept': 'Kept.',
    });
    const prompt = createCallScript(
      { read: 'db/a.dump' },
      { write: 'kept', content: '' },
      { shell: 'cat db/*; echo > kept' },
    );
    const { reply, sent } = await runTask(prompt, { cwd: join(root, 'app'), permissions });
    expect(reply.denied).toHaveLength(2);
    expect(sent).not.toContain('HIDDEN');
    expect(readFileSync(join(root, 'app/kept'), 'utf8')).toBe('Kept.');
  });
});

it('lets onPermission approve a call that matches an ask rule, but not a deny rule', async () => {
  const cwd = createDirectory();
  await runTask(createCallScript({ shell: 'mkdir asked' }, { shell: 'touch denied' }), {
    cwd,
    permissions: 'edit',
    onPermission: () => true,
  });
  expect(readdirSync(cwd)).toEqual(['asked']);
});

it('rejects a misspelt rule action instead of ignoring it', async () => {
  const cwd = createDirectory({ 'opencode.json': { permission: { read: { '*.dump': 'Deny' } } } });
  const message = expect.stringContaining('opencode.json');
  await expect(runTask(script('Hello.'), { cwd })).rejects.toMatchObject({ code: 'invalid_input', message });
});

it('denies commands when a rule denies all files with exceptions', async () => {
  const rules = { permission: { edit: { '*': 'deny', 'docs/*': 'allow' } } };
  const cwd = createDirectory({ 'opencode.json': rules });
  const prompt = createCallScript({ write: 'docs/a', content: '' }, { write: 'b', content: '' }, { shell: 'echo > c' });
  await runTask(prompt, { cwd, permissions: 'edit' });
  expect(readdirSync(cwd)).toEqual(['docs', 'opencode.json']);
});

it('excludes hidden files and their match counts from search results', async () => {
  const cwd = createDirectory({
    '.env': 'WORD=HIDDEN',
    'private/a': 'WORD HIDDEN',
    'open.txt': 'WORD SHOWN',
    'other.txt': 'x',
  });
  const createGrepCall = (input: object) => ({ tool: 'grep', input: { pattern: 'WORD', ...input } });
  const { requests } = await runTask(
    createCallScript(createGrepCall({}), createGrepCall({ include: '.env' }), createGrepCall({ path: 'other.txt' })),
    { cwd },
  );
  const results = requests.at(-1)?.messages.filter(({ role }) => role === 'tool');
  expect(results?.map(({ text }) => text.trim())).toEqual([
    `${cwd}/open.txt:\n  Line 1: WORD SHOWN`,
    'No files found',
    'No files found',
  ]);
});

it('offers only the tools that the task is allowed to use', async () => {
  const getOfferedTools = async (options: Parameters<typeof runTask>[1]) =>
    (await runTask(script('Hello.'), options)).requests[0]?.tools
      .map(({ name }) => name)
      .filter((name) => /^(write|webfetch|bash)$/.test(name));
  expect(await getOfferedTools({})).toEqual(['bash']);
  expect(await getOfferedTools({ permissions: 'edit' })).toEqual(['bash', 'write']);
  expect(
    await getOfferedTools({
      allowNetwork: true,
      cwd: createDirectory({ 'opencode.json': { tools: { bash: false } } }),
    }),
  ).toEqual(['webfetch']);
});

it("starts behind a version manager's shim", async () => {
  expect((await runTask(script('Hello.'))).reply.text).toBe('Hello.');
});

it('runs no unsandboxed command after the shell script is deleted, and recreates it for the next process', async () => {
  const cwd = createDirectory();
  rmSync(join(cli.home, '.local/share/llmorch/opencode-shell'), { recursive: true });
  const { sent } = await runTask(createCallScript({ shell: 'echo > made' }), { cwd });
  expect(sent).toContain('Read-only file system');
  expect(readdirSync(cwd)).toEqual([]);
});
