import { defaultTimeouts, type ProviderOptions } from '@llmorch/protocol';
import { expect, it } from 'vitest';
import type { Adapter } from './adapter.ts';
import { resolveCredentials } from './installation.ts';

const createSecret = (name: string) => `${name}-0123456789abcdef`;
Object.assign(process.env, {
  OWN_KEY: createSecret('inherited'),
  CLOUD_SECRET: createSecret('cloud'),
  OTHER_KEY: createSecret('other'),
  INSIDE_AGENT: '1',
  JAVA_HOME: '/opt/java',
});

function resolveTestCredentials(hasLogin: boolean, options: ProviderOptions = {}) {
  const adapter: Partial<Adapter> = {
    nestingMarkers: ['INSIDE_AGENT'],
    credentials: () => ({ keys: ['OWN_KEY'], others: ['CLOUD_SECRET'], hasLogin }),
  };
  return resolveCredentials({
    adapter: adapter as Adapter,
    options,
    provider: 'p',
    command: 'p',
    timeouts: defaultTimeouts,
  });
}

it('inherits the parent environment, except unrelated secrets and nesting markers', async () => {
  const { env, payer } = await resolveTestCredentials(false);
  expect(env).toMatchObject({
    OWN_KEY: createSecret('inherited'),
    CLOUD_SECRET: createSecret('cloud'),
    JAVA_HOME: '/opt/java',
  });
  expect([env.OTHER_KEY, env.INSIDE_AGENT]).toEqual([undefined, undefined]);
  expect(payer).toEqual({ kind: 'key', variable: 'OWN_KEY' });
});

it('prefers stored credentials to an inherited API key', async () => {
  const { env, payer } = await resolveTestCredentials(true);
  expect([env.OWN_KEY, payer]).toEqual([undefined, { kind: 'login' }]);
});

it('prefers an API key if auth is api-key or the key is set in env', async () => {
  expect((await resolveTestCredentials(true, { auth: 'api-key' })).env.OWN_KEY).toBe(createSecret('inherited'));
  expect((await resolveTestCredentials(true, { env: { OWN_KEY: 'explicit' } })).payer).toEqual({
    kind: 'key',
    variable: 'OWN_KEY',
  });
});

it('does not fall back to stored credentials if auth is api-key', async () => {
  await expect(resolveTestCredentials(true, { auth: 'api-key', inheritEnv: false })).rejects.toMatchObject({
    code: 'auth',
  });
});
