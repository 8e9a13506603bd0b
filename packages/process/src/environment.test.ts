import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { withoutSecrets } from './environment.ts';

const longValue = 'x'.repeat(20);

it.each([
  ['PGPASSWORD', 'hunter22'],
  ['MYSQL_PWD', 'abc'],
  ['NPM_TOKEN', 'short'],
  ['DOCKER_AUTH_CONFIG', '{"auths":{"registry":{"auth":"dXNlcjpwdw=="}}}'],
  ['npm_config__auth', longValue],
  ['WEBHOOK', `https://hooks.example/in?token=${longValue}`],
  ['REMOTE', `https://${longValue}@git.example/repo`],
])('removes %s', (name, value) => {
  expect(withoutSecrets({ [name]: value })).toEqual({});
});

it('keeps non-secret variables whose names resemble those of secrets', () => {
  const settings = {
    MAX_THINKING_TOKENS: '8000',
    USE_TOKEN: 'true',
    SSH_AUTH_SOCK: `/run/${longValue}`,
    PWD: '/',
    SORT_KEY: 'id',
  };
  expect(withoutSecrets(settings)).toEqual(settings);
});

it('renumbers the remaining GIT_CONFIG_* entries after removing those that contain a token', () => {
  const env = withoutSecrets({
    PATH: process.env.PATH,
    GIT_CONFIG_COUNT: '3',
    GIT_CONFIG_KEY_0: `url.https://x-access-token:${longValue}@git.example/.insteadOf`,
    GIT_CONFIG_VALUE_0: 'https://git.example/',
    GIT_CONFIG_KEY_1: 'http.extraheader',
    GIT_CONFIG_VALUE_1: `AUTHORIZATION: basic ${longValue}`,
    GIT_CONFIG_KEY_2: 'user.name',
    GIT_CONFIG_VALUE_2: 'Bot',
  });
  expect(JSON.stringify(env)).not.toContain(longValue);
  expect(execFileSync('git', ['config', 'user.name'], { cwd: '/', env, encoding: 'utf8' })).toBe('Bot\n');
});
