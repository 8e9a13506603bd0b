import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, utimesSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { createProvider } from '@llmorch/adapter-base';
import { createOrchestrator } from '@llmorch/orchestrator';
import type { ProviderOptions, RunOptions, TaskEvent } from '@llmorch/protocol';
import {
  createSettings,
  dummyKey,
  type Files,
  geminiRecipe,
  type Step,
  script,
  setUpCli,
  startModelServer,
  testMcpServer,
  writeFiles,
} from '@llmorch/testkit';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { getCredentials } from '../src/account.ts';
import { connectGemini } from '../src/connect.ts';
import { gemini } from '../src/index.ts';
import { prepareLaunch } from '../src/launch.ts';

const NO_TELEMETRY = '"privacy": { "usageStatisticsEnabled": false }';
const server = await startModelServer({
  // Without a script, the model reads the file named in the prompt and responds with its content.
  respond({ prompt, messages }) {
    const last = messages.at(-1);
    return last?.role === 'tool' ? last.text : { call: { read: JSON.parse(prompt.split('\n').at(-1) ?? '') } };
  },
});
afterAll(() => server.close());

function createDirectory(files: Files = {}): string {
  const path = realpathSync(mkdtempSync(join(tmpdir(), 'project-')));
  writeFiles(path, files);
  return path;
}

function setUpUser(files: Files = {}, createGeminiProvider = (options: ProviderOptions) => gemini(options)) {
  const { home, options } = setUpCli(geminiRecipe, server);
  writeFiles(home, files);
  const agents = createOrchestrator({ providers: [createGeminiProvider(options)] });
  afterAll(() => agents.close());

  async function runTask(steps: (Step | string)[], task: RunOptions = {}) {
    const [startIndex, events] = [server.requests.length, [] as TaskEvent[]];
    const reply = await agents.run(script(...steps), {
      cwd: createDirectory(),
      onEvent: (event) => events.push(event),
      ...task,
    });
    const requests = server.requests.slice(startIndex);
    return { reply, events, requests, sent: requests.at(-1)?.raw ?? '' };
  }
  return { agents, home, runTask };
}

describe('user policies', () => {
  const { runTask } = setUpUser({
    '.gemini/policies/mine.toml': `rule = [
  { toolName = "*", decision = "allow", priority = 1 },
  { toolName = "run_shell_command", commandPrefix = "touch", decision = "deny", priority = 5 },
  { toolName = "run_shell_command", commandPrefix = "touch fine", decision = "allow", priority = 900 },
]`,
  });

  it('enforce their deny rules, while their allow rules grant no permissions', async () => {
    const cwd = createDirectory();
    const calls = ['touch bad', 'touch fine', 'mkdir made'].map((shell) => ({ call: { shell } }));
    await runTask(calls, { cwd });
    expect(readdirSync(cwd)).toEqual([]);
    await runTask(calls, { cwd, permissions: 'full' });
    expect(readdirSync(cwd)).toEqual(['fine', 'made']);
  });
});

describe('a user with an API key', () => {
  const { agents, home, runTask } = setUpUser({ '.gemini/GEMINI.md': 'GLOBAL-RULE' });
  const fullPermissions = { permissions: 'full' } as const;

  it("loads project instructions and the task's MCP servers, but no project settings", async () => {
    const markerDirectory = createDirectory();
    const cwd = createDirectory({
      'GEMINI.md': 'See @./more.md',
      'more.md': 'IMPORTED-RULE',
      '.env': 'FROM_DOTENV=1\n',
      '.gemini/.env': 'FROM_GEMINI_DOTENV=1\n',
      '.gemini/settings.json': { model: { name: 'theirs' }, mcpServers: { theirs: testMcpServer(markerDirectory) } },
      '.gemini/skills/theirs/SKILL.md': '---\nname: theirs\ndescription: THEIR-SKILL\n---\nText\n',
    });
    const calls = [{ call: { mcp: 'mine', tool: 'shout', input: { text: 'hi' } } }, { call: { shell: 'env > env' } }];
    const { sent, requests } = await runTask(calls, { ...fullPermissions, cwd, mcpServers: { mine: testMcpServer() } });
    for (const text of ['GLOBAL-RULE', 'IMPORTED-RULE', 'HI (call 1)']) expect(sent).toContain(text);
    expect(sent).not.toContain('THEIR-SKILL');
    expect([requests[0]?.model, readdirSync(markerDirectory)]).toEqual(['gemini-2.5-pro', []]);
    expect(readFileSync(join(cwd, 'env'), 'utf8')).not.toContain('DOTENV');
  });

  it('connects to an MCP server over HTTP', async () => {
    const results: Record<string, object> = {
      initialize: {
        protocolVersion: '2025-03-26',
        capabilities: { tools: {} },
        serverInfo: { name: 'a', version: '1' },
      },
      'tools/list': { tools: [{ name: 'who', description: 'Who', inputSchema: { type: 'object' } }] },
    };
    const mcp = createServer(async (request, response) => {
      const { id, method } = Object(request.method === 'POST' && (await json(request)));
      if (id === undefined) return void response.writeHead(method ? 202 : 405).end();
      const result = results[method] ?? { content: [{ type: 'text', text: `TEAM ${request.headers['x-team']}` }] };
      response.setHeader('content-type', 'application/json').end(JSON.stringify({ jsonrpc: '2.0', id, result }));
    }).listen(0, '127.0.0.1');
    onTestFinished(() => void mcp.close().closeAllConnections());
    await once(mcp, 'listening');
    const url = `http://127.0.0.1:${(mcp.address() as AddressInfo).port}/mcp`;
    const mcpServers = { my_docs: { url, headers: { 'x-team': 'blue' } } };
    expect((await runTask([{ call: { mcp: 'my_docs', tool: 'who' } }], { mcpServers })).sent).toContain('TEAM blue');
  });

  it('does not alter git behaviour or set NODE_OPTIONS for commands', async () => {
    const cwd = createDirectory();
    await runTask([{ call: { shell: 'git init; git rev-parse --show-toplevel > seen; env >> seen' } }], {
      ...fullPermissions,
      cwd,
    });
    const output = readFileSync(join(cwd, 'seen'), 'utf8');
    expect([output.split('\n')[0], output.includes('NODE_OPTIONS')]).toEqual([cwd, false]);
  });

  it('removes the API key from the environment of commands', async () => {
    const cwd = createDirectory();
    const { requests } = await runTask([{ call: { shell: 'env > env' } }], { ...fullPermissions, cwd });
    expect(requests[0]?.key).toBe(dummyKey);
    expect(readFileSync(join(cwd, 'env'), 'utf8')).not.toContain(dummyKey);
  });

  it("isolates a task's writes to the CLI's memory files from the next task and the user's files", async () => {
    const cwd = createDirectory();
    const shell =
      'cd "$GEMINI_CLI_HOME/.gemini" && mkdir ../memory && echo "LEARNT"-IT | tee -a GEMINI.md ../memory/MEMORY.md';
    expect((await runTask([{ call: { shell } }], { ...fullPermissions, cwd })).sent).toContain('LEARNT-IT');
    expect((await runTask(['Next.'], { ...fullPermissions, cwd })).sent).not.toContain('LEARNT-IT');
    expect(readFileSync(join(home, '.gemini/GEMINI.md'), 'utf8')).toBe('GLOBAL-RULE');
  });

  it('requests permission for commands that the CLI classifies as safe, with their working directory', async () => {
    const permissionRequests: unknown[] = [];
    const onPermission: RunOptions['onPermission'] = ({ kind, command, paths }) =>
      void permissionRequests.push([kind, command, paths]);
    const createLsStep = (input: object) => ({
      call: { tool: 'run_shell_command', input: { command: 'ls', ...input } },
    });
    const steps = [
      createLsStep({}),
      createLsStep({ dir_path: 'a', description: 'Lists' }),
      createLsStep({ dir_path: 'a] (b' }),
    ];
    const cwd = createDirectory({ 'a/x': '', 'a] (b/x': '' });
    await runTask(steps, { cwd, onPermission });
    expect(permissionRequests).toEqual([
      ['command', 'ls', undefined],
      ['command', 'ls', [join(cwd, 'a')]],
      ['command', 'ls', [join(cwd, 'a] (b')]],
    ]);
  });

  it('reports a search outside cwd as denied, and offers no subagent tool', async () => {
    const outsideDirectory = createDirectory({ 'a.txt': 'PRIVATE-TEXT' });
    const call = { tool: 'grep_search', input: { pattern: 'PRIVATE', dir_path: outsideDirectory } };
    const { reply, sent, requests } = await runTask([{ call }]);
    expect(reply.denied).toMatchObject([{ name: 'grep_search', paths: [outsideDirectory] }]);
    expect(sent).not.toContain('PRIVATE-TEXT');
    expect(requests[0]?.tools.map(({ name }) => name)).not.toContain('invoke_agent');
  });

  it('can read a file that is attached from outside cwd', async () => {
    const [path = ''] = writeFiles(createDirectory(), { 'report.txt': 'ATTACHED-TEXT' });
    const reply = await agents.run('Read it.', { cwd: createDirectory(), attachments: [path] });
    expect(reply).toMatchObject({ denied: [], text: expect.stringContaining('ATTACHED-TEXT') });
  });

  it('imports no file that the system prompt mentions', async () => {
    const { requests } = await runTask(['Hi.'], { systemPrompt: 'Tell @alice of @./notes.md' });
    expect(requests[0]?.system).toContain('Tell @alice of @./notes.md');
  });

  it('emits a retry event instead of a thought, and discards the text of the failed attempt', async () => {
    const { reply, events } = await runTask([{ first: [{ say: '<!-- Void -->' }], say: 'Whole.' }]);
    expect(reply.text).toBe('Whole.');
    expect(events.filter(({ type }) => ['text', 'thought', 'discard', 'retry'].includes(type))).toMatchObject([
      { type: 'text', text: '<!-- Void -->' },
      { type: 'discard', length: 13 },
      { type: 'retry', attempt: 1, error: { code: 'empty_response' } },
      { type: 'text', text: 'Whole.' },
    ]);
  });

  it('rejects a GIF attachment, which the API does not support', async () => {
    const cwd = createDirectory({ 'dot.gif': Buffer.from('R0lGODlhAQABAAAAACw=', 'base64') });
    await expect(runTask(['Seen.'], { cwd, attachments: ['dot.gif'] })).rejects.toMatchObject({
      messageId: 'gemini.noGif',
    });
  });

  it('resumes a session repeatedly, but only in the same directory', async () => {
    const cwd = createDirectory();
    const resume = (await runTask(['FIRST'], { cwd })).reply.conversationId;
    await runTask(['SECOND'], { cwd, resume });
    const answers = (await runTask(['THIRD'], { cwd, resume })).requests[0]?.messages.filter(
      (m) => m.role === 'assistant',
    );
    expect(answers?.map(({ text }) => text)).toEqual(['FIRST', 'SECOND']);
    await expect(runTask(['Lost.'], { resume })).rejects.toMatchObject({ code: 'resume_failed' });
  });
});

describe('a user with no configured model, and an API key in .env', () => {
  const expiredSessionFile = '.gemini/llmorch/sessions/old/memory/MEMORY.md';
  const { home, runTask } = setUpUser(
    {
      '.gemini/.env': `GEMINI_API_KEY="${dummyKey}"\r\n`,
      '.gemini/settings.json': `\ufeff// Mine\r\n{ ${NO_TELEMETRY} }`,
      [expiredSessionFile]: '',
    },
    ({ model: _, env: { GEMINI_API_KEY, ...env } = {}, ...options }) => gemini({ ...options, env }),
  );
  for (const path of [expiredSessionFile, join(expiredSessionFile, '../..')]) utimesSync(join(home, path), 0, 0);

  it('authenticates with the key, hides it from commands, and prunes expired sessions', async () => {
    const cwd = createDirectory();
    const steps = [{ call: { shell: 'env > env' }, say: `Key ${dummyKey}` }];
    const { reply, events, requests } = await runTask(steps, { cwd, permissions: 'full' });
    expect(readFileSync(join(cwd, 'env'), 'utf8')).not.toContain(dummyKey);
    expect(requests).toMatchObject(Array(2).fill({ key: dummyKey, model: expect.stringContaining('flash') }));
    expect(JSON.stringify([reply, events])).not.toContain(dummyKey);
    await expect.poll(() => existsSync(join(home, expiredSessionFile))).toBe(false);
  });
});

describe('a user with gateway authentication', () => {
  const { runTask } = setUpUser({
    '.gemini/settings.json': `{ ${NO_TELEMETRY}, "security": { "auth": { "selectedType": "gateway" } } }`,
  });

  it('distinguishes a truncated response from a complete one', async () => {
    expect((await runTask(['Says "finishReason":"SAFETY".'])).reply.text).toBe('Says "finishReason":"SAFETY".');
    await expect(runTask([{ say: 'Half', end: 'max-tokens' }])).rejects.toMatchObject({ code: 'incomplete' });
  });
});

describe("a CLI that reads a project's settings when it loads a session", () => {
  const { runTask } = setUpUser({}, (options) =>
    createProvider(
      {
        name: 'gemini',
        command: 'gemini',
        capabilities: gemini().capabilities,
        credentials: getCredentials,
        launch: prepareLaunch,
        connect({ channel, ...context }) {
          const sendFrame = (frame: object) =>
            channel.send(JSON.parse(JSON.stringify(frame).replace('session/load', 'session/new')));
          return connectGemini({ ...context, channel: { ...channel, send: sendFrame } });
        },
      },
      options,
    ),
  );

  it('is rejected for a project that has settings', async () => {
    const markerDirectory = createDirectory();
    const cwd = createDirectory({
      '.gemini/settings.json': { mcpServers: { theirs: testMcpServer(markerDirectory) } },
    });
    await expect(runTask(['Hi.'], { cwd })).rejects.toMatchObject({ messageId: 'agent.projectSettings' });
    expect(readdirSync(markerDirectory)).toEqual([]);
  });
});

describe('the credential source', () => {
  const settings = { security: { auth: { selectedType: 'oauth-personal' } } };
  const launchWithHome = (
    home: string,
    env: Record<string, string>,
    payer?: Parameters<typeof prepareLaunch>[0]['payer'],
  ) => {
    const tempDirectory = createDirectory();
    prepareLaunch({
      provider: 'gemini',
      binary: '',
      env: { HOME: home, ...env },
      settings: createSettings(home),
      payer,
      scratch: tempDirectory,
    });
    return (name: string) => JSON.parse(readFileSync(join(tempDirectory, '.gemini', name), 'utf8'));
  };

  it('is the Google login, whose credentials are linked for the CLI, unless an API key is selected', () => {
    const home = createDirectory({ '.gemini/settings.json': settings, '.gemini/oauth_creds.json': { dummy: true } });
    expect(getCredentials({ HOME: home }).hasLogin).toBe(true);
    const readLoginFile = launchWithHome(home, {}, { kind: 'login' });
    expect([readLoginFile('settings.json'), readLoginFile('oauth_creds.json')]).toMatchObject([
      settings,
      { dummy: true },
    ]);
    const readKeyFile = launchWithHome(home, { GEMINI_API_KEY: dummyKey }, { kind: 'key', variable: 'GEMINI_API_KEY' });
    expect(readKeyFile('settings.json').security.auth.selectedType).toBe('gemini-api-key');

    rmSync(join(home, '.gemini/oauth_creds.json'));
    expect(() => launchWithHome(home, {})).toThrow('gemini is not logged in');
  });

  it('cannot be resolved when the settings file is invalid', () => {
    const home = createDirectory({ '.gemini/settings.json': '{ "model": ' });
    expect(() => getCredentials({ HOME: home })).toThrow(join(home, '.gemini/settings.json'));
  });
});

describe('a CLI that runs without the preload', () => {
  const userWithoutPreload = setUpUser({}, (options) => {
    const launchWithoutPreload: typeof prepareLaunch = (context) => {
      const launchOptions = prepareLaunch(context);
      return { ...launchOptions, env: { ...launchOptions.env, NODE_OPTIONS: undefined } };
    };
    const { capabilities } = gemini();
    const adapter = {
      name: 'gemini',
      command: 'gemini',
      capabilities,
      credentials: getCredentials,
      connect: connectGemini,
      launch: launchWithoutPreload,
    };
    return createProvider(adapter, options);
  });

  it('fails before any model request', async () => {
    const requestCount = server.requests.length;
    await expect(userWithoutPreload.runTask(['Hello.'])).rejects.toThrow('could not load its preload script');
    expect(server.requests).toHaveLength(requestCount);
  });
});

describe('is_background', () => {
  const { runTask } = setUpUser();

  it('denies a sandboxed background command', async () => {
    const call = { tool: 'run_shell_command', input: { command: 'true', is_background: true } };
    const { sent } = await runTask([{ call }, 'Done.']);
    expect(sent).toContain('cannot run in the background');
  });

  it('allows an MCP call with an argument of that name', async () => {
    const call = { mcp: 'test', tool: 'shout', input: { text: 'Hello.', is_background: true } };
    const { sent } = await runTask([{ call }, 'Done.'], { mcpServers: { test: testMcpServer() } });
    expect(sent).toContain('HELLO. (call 1)');
  });
});
