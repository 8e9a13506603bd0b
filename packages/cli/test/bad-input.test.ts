import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { pinnedBin } from '../../../tooling/pinned.ts';
import { createTestDirectory, runCli, writeTempFile } from './command-line.ts';

const runArgs = ['run', '--provider', 'claude-code'];
const createConfigArgs = (content: string | Buffer) => ['run', 'hi', '--config', writeTempFile('config.yaml', content)];
const emptyPathOptions = { env: { PATH: createTestDirectory() } };

describe.concurrent('invalid input', () => {
  it.for<[string, string[], string]>([
    ['an unknown command', ['rnu'], '"rnu" is not a command. Choose one of: run,'],
    ['an unknown flag', [...runArgs, 'hi', '--fast'], '--fast is not an option of "llmorch run"'],
    ['a flag without its value', [...runArgs, 'hi', '--cwd', '--verbose'], '--cwd needs a value: --cwd DIR'],
    ['a repeated flag', [...runArgs, 'hi', '--cwd', 'a', '--cwd', 'b'], '--cwd was specified more than once'],
    ['an unquoted prompt', [...runArgs, 'fix', 'it'], 'Unexpected argument: "it"'],
    ['an unknown permission level', [...runArgs, 'hi', '--permissions', 'write'], 'must be one of: read, edit, full.'],
    ['a duration with no unit', [...runArgs, 'hi', '--timeout', 'turn=30'], 'must be a duration'],
    [
      'multiple commands in one --allow-command',
      [...runArgs, 'hi', '--allow-command', 'a; b'],
      'is not a single simple command',
    ],
    ['a missing directory', [...runArgs, 'hi', '--cwd', 'nowhere'], 'nowhere'],
    ['a missing attachment', [...runArgs, 'hi', '--attach', 'lost.png'], 'lost.png'],
    ['a missing schema', [...runArgs, 'hi', '--schema', 'lost.json'], 'lost.json does not exist'],
    ['an empty prompt', [...runArgs, ' '], 'empty'],
    ['no prompt', runArgs, 'There is no prompt'],
    ['an unknown provider', ['run', 'hi', '--provider', 'claude'], 'no provider "claude". Choose one of: claude-code,'],
    [
      'several installed CLIs and no --provider',
      ['run', 'hi'],
      'claude-code, codex, gemini, qwen-code, opencode. Select the one',
    ],
    ['invalid YAML', createConfigArgs('providers:\n  - [a\n'), 'config.yaml, line 3'],
    ['a misspelt setting', createConfigArgs('selecter: preference'), '"selecter" is not a known field'],
    [
      'a misspelt option',
      createConfigArgs('providers: [{adapter: codex, modle: x}]'),
      'codex: "modle" is not a known field',
    ],
    [
      'two invalid options',
      createConfigArgs('providers: [{adapter: codex, args: 1, env: 2}]'),
      '"providers.0.args" must be',
    ],
    ['an unnamed timeout with no unit', [...runArgs, 'hi', '--timeout', '30'], '"timeouts.turn" must be a duration'],
    ['an unknown adapter', createConfigArgs('providers: [{adapter: nope}]'), 'the adapter "nope" is neither'],
    ['a non-UTF-8 encoding', createConfigArgs(Buffer.from('# caf\xe9', 'latin1')), 'Save it as UTF-8'],
    [
      'a binary that is not in allowedBinaries',
      createConfigArgs('providers: [{adapter: acp, command: /bin/cat}]'),
      'not an allowed binary',
    ],
  ])('reports the cause for %s', async ([, args, expectedMessage], { expect }) => {
    const { exitCode, stdout, stderr } = await runCli(args);
    expect(stderr).toContain(expectedMessage);
    expect({ exitCode, stdout, lines: stderr.split('\n').length }).toEqual({ exitCode: 2, stdout: '', lines: 1 });
  });

  it('prints the install command for a missing CLI', async ({ expect }) => {
    expect(await runCli([...runArgs, 'hi'], emptyPathOptions)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('Install it with "npm install -g @anthropic-ai/claude-code"'),
    });
    expect((await runCli(['run', 'hi'], emptyPathOptions)).stderr).toContain('No agent CLI is on PATH');
  });

  it('selects the only CLI on PATH, and prints its login command', async ({ expect }) => {
    const directory = createTestDirectory();
    symlinkSync(join(pinnedBin, 'claude'), join(directory, 'claude'));
    const env = {
      PATH: directory,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      ANTHROPIC_BASE_URL: 'http://127.0.0.1:9',
    };
    expect(await runCli(['run', 'hi'], { env })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('claude-code is not logged in. Run "claude'),
    });
  });

  it('prints one JSON object for an invalid command line with --json', async ({ expect }) => {
    const { stdout, stderr, exitCode } = await runCli(['run', '--json', '--fast']);
    expect(JSON.parse(stdout)).toMatchObject({ ok: false, error: { code: 'invalid_input', message: /--fast/ } });
    expect([stderr, exitCode]).toEqual(['', 2]);
  });

  it('omits the source line, which may contain a secret, from a syntax error', async ({ expect }) => {
    const { stderr } = await runCli(createConfigArgs('providers:\n  - env: { KEY: hunter2-hunter2: "x }\n'));
    expect(stderr).toContain('not valid YAML');
    expect(stderr).not.toContain('hunter2');
  });
});

describe.concurrent('the config file', () => {
  const configText = 'providers:\r\n  - { adapter: codex, name: mine }\r\n';
  const listProviderNames = async (options: Parameters<typeof runCli>[1], ...args: string[]) => {
    const { stdout } = await runCli(['doctor', '--json', ...args], {
      ...options,
      env: { ...emptyPathOptions.env, ...options?.env },
    });
    return JSON.parse(stdout).providers.map(({ provider }: { provider: string }) => provider);
  };

  it.for(['utf8', 'utf16le'] as const)(
    'is decoded with a BOM and CRLF line endings in %s',
    async (encoding, { expect }) => {
      const file = writeTempFile('config.yaml', Buffer.from(`\ufeff${configText}`, encoding));
      expect(await listProviderNames({ env: { LLMORCH_CONFIG: file } })).toEqual(['mine']);
    },
  );

  it('accepts an adapter name as a provider entry', async ({ expect }) => {
    const file = writeTempFile('config.yaml', 'providers: [codex, gemini]');
    expect(await listProviderNames({ env: { LLMORCH_CONFIG: file } })).toEqual(['codex', 'gemini']);
  });

  it('is parsed with CR line endings after a comment', async ({ expect }) => {
    const file = writeTempFile('config.yaml', `# Mine\n${configText}`.replace(/\r?\n/g, '\r'));
    expect(await listProviderNames({ env: { LLMORCH_CONFIG: file } })).toEqual(['mine']);
  });

  it("is loaded from the user's config directory, never from the working directory", async ({ expect }) => {
    const directory = createTestDirectory();
    mkdirSync(join(directory, 'llmorch'));
    for (const name of ['llmorch/config.yaml', 'config.yaml', 'llmorch.yaml'])
      writeFileSync(join(directory, name), configText);
    expect(await listProviderNames({ env: { XDG_CONFIG_HOME: directory } })).toEqual(['mine']);
    expect(await listProviderNames({ cwd: directory, env: { XDG_CONFIG_HOME: '.' } })).not.toContain('mine');
  });

  it('can reference an adapter package that resolves from its directory', async ({ expect }) => {
    const file = writeTempFile('config.yaml', 'providers: [{ adapter: llmorch-own, name: own, flavour: mint }]');
    const directory = join(file, '../node_modules/llmorch-own');
    mkdirSync(directory, { recursive: true });
    writeFileSync(join(directory, 'package.json'), '{ "type": "module", "exports": { "import": "./own.js" } }');
    writeFileSync(
      join(directory, 'own.js'),
      'export default (options) => ({ diagnose: () => ({ provider: options.flavour }) })',
    );
    expect(await listProviderNames({}, '--config', file)).toEqual(['mint']);
  });
});

it('exits with 2 on an unsupported Node.js version', async () => {
  const versionStub = writeTempFile('old.cjs', "Object.defineProperty(process.versions, 'node', { value: '24.1.0' });");
  expect(await runCli(['--version'], { env: { NODE_OPTIONS: `--require=${versionStub}` } })).toMatchObject({
    exitCode: 2,
    stderr: 'llmorch: Node 26 or later is needed, and this is Node 24.1.0.',
  });
});
