import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeFiles } from '@llmorch/testkit';
import { expect, it } from 'vitest';
import { CLI_ONLY_VARIABLES, findCredentials } from './credentials.ts';

it.each([
  ['https://gateway.example', {}, false],
  ['https://api.anthropic.com.example', {}, false],
  ['https://127.0.0.1.example', {}, false],
  ['no URL', {}, false],
  ['https://api.anthropic.com', {}, true],
  ['http://localhost:4000', {}, true],
  ['http://[::1]:4000', {}, true],
  ['https://gateway.example', { apiKeyHelper: 'gateway-key' }, true],
])(
  'chooses between stored credentials and an inherited key for %s, with settings %j',
  (url, settings, expectedHasLogin) => {
    const HOME = mkdtempSync(join(tmpdir(), 'home-'));
    writeFiles(HOME, { '.claude/.credentials.json': { claudeAiOauth: {} }, '.claude/settings.json': settings });
    expect(findCredentials({ HOME, ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: 'dummy' }).hasLogin).toBe(
      expectedHasLogin,
    );
  },
);

it('withholds from tools the cloud keys that only authenticate model requests', () => {
  const keys = ['ANTHROPIC_FOUNDRY_AUTH_TOKEN', 'ANTHROPIC_AWS_API_KEY', 'AWS_BEARER_TOKEN_BEDROCK'];
  expect(CLI_ONLY_VARIABLES).toEqual(expect.arrayContaining(keys));
});
