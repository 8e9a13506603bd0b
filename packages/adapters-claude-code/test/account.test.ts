import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ProviderOptions } from '@llmorch/protocol';
import {
  claudeCodeRecipe,
  type Files,
  script,
  setUpCli,
  setUpLogin,
  startModelServer,
  startVendor,
  writeFiles,
} from '@llmorch/testkit';
import { afterAll, afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { createTaskSettings, runTask, startAgent, startHttpServer } from './harness.ts';

const server = await startModelServer();
afterAll(() => server.close());
afterEach(() => vi.unstubAllEnvs());

const TOKEN = 'dummy-token-of-a-subscription';
const INHERITED_KEY = 'dummy-key-that-was-inherited';
const storedCredentials = {
  claudeAiOauth: {
    accessToken: TOKEN,
    expiresAt: Date.now() + 864e5,
    scopes: ['user:inference'],
    subscriptionType: 'max',
  },
};

function setUpUser(files: Files, modelServer: { url: string } = server) {
  const cli = setUpCli(claudeCodeRecipe, modelServer, 'logged-out');
  writeFiles(cli.home, files);
  return cli;
}

describe('the selected credential', () => {
  const subscriberFiles = { '.claude/.credentials.json': storedCredentials };
  const cases: [string, Files, Record<string, string>, ProviderOptions, string][] = [
    ['the stored token, not an inherited key', subscriberFiles, { ANTHROPIC_API_KEY: INHERITED_KEY }, {}, TOKEN],
    [
      'the inherited key, if auth is api-key',
      subscriberFiles,
      { ANTHROPIC_API_KEY: INHERITED_KEY },
      { auth: 'api-key' },
      INHERITED_KEY,
    ],
    [
      'a gateway token, not the stored token',
      subscriberFiles,
      { ANTHROPIC_AUTH_TOKEN: INHERITED_KEY },
      {},
      INHERITED_KEY,
    ],
    [
      'an OAuth token in an environment variable',
      {},
      { CLAUDE_CODE_OAUTH_TOKEN: TOKEN, ANTHROPIC_API_KEY: INHERITED_KEY },
      {},
      TOKEN,
    ],
    [
      'apiKeyHelper',
      { '.claude/settings.json': { apiKeyHelper: `echo ${TOKEN}` } },
      { ANTHROPIC_API_KEY: INHERITED_KEY },
      {},
      TOKEN,
    ],
  ];

  it.each(cases)('is %s', async (_name, files, inherited, options, key) => {
    for (const [name, value] of Object.entries(inherited)) vi.stubEnv(name, value);
    await runTask(await startAgent(setUpUser(files), createTaskSettings(), { ...options, inheritEnv: true }), 'Hello');
    expect(server.requests.at(-1)?.key).toBe(key);
  });

  it('is the token in CLAUDE_CONFIG_DIR, which also stores the conversations', async () => {
    const cli = setUpUser({ 'work/.credentials.json': storedCredentials });
    const options = { env: { ...cli.options.env, CLAUDE_CONFIG_DIR: join(cli.home, 'work') } };
    const { id: resume } = await runTask(await startAgent(cli, createTaskSettings(), options), 'Remember the walrus');
    const task = createTaskSettings({ resume, systemPrompt: 'Speak of the carpenter' });
    await runTask(await startAgent(cli, task, options), 'Go on', task);
    expect(server.requests.at(-1)).toMatchObject({
      key: TOKEN,
      raw: expect.stringContaining('walrus'),
      system: expect.stringContaining('carpenter'),
    });
  });
});

describe("the user's settings", () => {
  it('provide the endpoint, key and model, even if the file has a byte order mark', async () => {
    const userSettings = {
      model: 'claude-haiku-4-5',
      env: { ANTHROPIC_BASE_URL: server.url, ANTHROPIC_API_KEY: INHERITED_KEY },
    };
    const cli = setUpUser({
      '.claude/settings.json': `\ufeff${JSON.stringify(userSettings)}`,
      '.claude/CLAUDE.md': 'Prefer tabs.',
    });
    const { ANTHROPIC_BASE_URL: _url, ...env } = cli.options.env;
    const { text } = await runTask(await startAgent(cli, createTaskSettings(), { env }), `Say ${INHERITED_KEY}`);
    expect(server.requests.at(-1)).toMatchObject({
      key: INHERITED_KEY,
      model: userSettings.model,
      raw: expect.stringContaining('Prefer tabs.'),
    });
    expect(text).not.toContain(INHERITED_KEY);
  });

  it('can deny a tool call', async () => {
    const cli = setUpUser({
      '.claude/.credentials.json': storedCredentials,
      '.claude/settings.json': { permissions: { deny: ['Bash(touch *)'] } },
    });
    const { denied } = await runTask(
      await startAgent(cli),
      script({ call: { shell: 'touch made' } }),
      createTaskSettings({ permissions: 'full' }),
    );
    expect(denied).toMatchObject([{ command: 'touch made' }]);
  });

  it('cause an error with the file name but not its contents if they are invalid', async () => {
    const cli = setUpUser({ '.claude/settings.json': '{ "env": { "KEY": hunter2 } }' });
    await expect(startAgent(cli)).rejects.toMatchObject({
      code: 'invalid_input',
      message: expect.stringMatching(/^(?!.*hunter2).*settings\.json/),
    });
  });
});

describe('a subscription', () => {
  it('fails with an auth error if the service rejects the refresh token', async () => {
    const vendor = await startVendor(server, 'expired');
    onTestFinished(() => vendor.close());
    const cli = setUpLogin('claude-code', vendor);
    writeFileSync(cli.loginFile, readFileSync(cli.loginFile, 'utf8').replace(vendor.tokens.refresh, 'revoked'));
    await expect(runTask(await startAgent(cli), 'Hello')).rejects.toMatchObject({ code: 'auth' });
  });

  it('emits no retry event for a single rejected token, which the CLI refreshes', async () => {
    const cli = setUpUser({ '.claude/settings.json': { apiKeyHelper: `echo ${TOKEN}` } });
    const { text, events } = await runTask(
      await startAgent(cli),
      script({ first: [{ fail: 'auth' }], say: 'Renewed.' }),
    );
    expect([text, events.filter(({ type }) => type === 'retry')]).toEqual(['Renewed.', []]);
  });

  it('reports the reset time to every task that exceeds the usage limit', async () => {
    const resetsAt = Math.floor(Date.now() / 1000) + 7200;
    const url = await startHttpServer((_request, response) => {
      response.writeHead(429, {
        'content-type': 'application/json',
        'anthropic-ratelimit-unified-status': 'rejected',
        'anthropic-ratelimit-unified-reset': resetsAt,
        'anthropic-ratelimit-unified-representative-claim': 'five_hour',
      });
      response.end(JSON.stringify({ type: 'error', error: { type: 'rate_limit_error', message: 'Error' } }));
    });
    const agent = await startAgent(setUpUser({ '.claude/.credentials.json': storedCredentials }, { url }));
    for (const prompt of ['First', 'Second']) {
      await expect(runTask(agent, prompt)).rejects.toMatchObject({
        code: 'quota_exhausted',
        retryAt: new Date(resetsAt * 1000),
      });
    }
  });
});
