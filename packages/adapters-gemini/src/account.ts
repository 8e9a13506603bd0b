import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Credentials } from '@llmorch/adapter-base';
import { type Environment, findSecrets, type Message, type Payer } from '@llmorch/protocol';
import { message } from './messages.ts';
import { getUserDirectory, readUserSettings, readUserVariables } from './user-home.ts';

export const API_KEY_METHOD = 'gemini-api-key';
const OAUTH_METHOD = 'oauth-personal';
const VERTEX_METHOD = 'vertex-ai';
const TOKEN_VARIABLES = ['GOOGLE_CLOUD_ACCESS_TOKEN', 'GEMINI_CLI_CUSTOM_HEADERS'];

export const SECRET_VARIABLES = ['GEMINI_API_KEY', 'GOOGLE_API_KEY', ...TOKEN_VARIABLES];

export function createNotLoggedInMessage(provider: string): Message {
  return message('agent.notLoggedIn', { provider, login: 'gemini', variable: 'GEMINI_API_KEY' });
}

export function getCredentials(inheritedEnv: Environment): Credentials {
  const userVariables = readUserVariables(inheritedEnv);
  const env = { ...inheritedEnv, ...userVariables };
  const method = getConfiguredAuthMethod(env);
  return {
    keys: [method === VERTEX_METHOD ? 'GOOGLE_API_KEY' : 'GEMINI_API_KEY'],
    others: ['GOOGLE_APPLICATION_CREDENTIALS', ...TOKEN_VARIABLES],
    secrets: findSecrets(userVariables),
    hasLogin: hasStoredCredentials(method, env),
  };
}

/** Returns the CLI's authentication method for `payer`, or `undefined` if it would require an interactive login. */
export function resolveAuthMethod(env: Environment, payer: Payer | undefined): string | undefined {
  const method = getConfiguredAuthMethod(env);
  if (payer?.kind === 'key') return method === VERTEX_METHOD || method === 'gateway' ? method : API_KEY_METHOD;
  return method === OAUTH_METHOD && !payer ? undefined : method;
}

function getConfiguredAuthMethod(env: Environment): string {
  const selectedType = readUserSettings(env).security?.auth?.selectedType;
  if (selectedType) return selectedType;
  if (env.GOOGLE_GENAI_USE_GCA === 'true') return OAUTH_METHOD;
  if (env.GOOGLE_GENAI_USE_VERTEXAI === 'true') return VERTEX_METHOD;
  if (env.GOOGLE_GEMINI_BASE_URL) return env.GEMINI_API_KEY ? API_KEY_METHOD : 'gateway';
  if (env.CLOUD_SHELL === 'true' || env.GEMINI_CLI_USE_COMPUTE_ADC === 'true') return 'compute-default-credentials';
  return hasOAuthCredentials(env) ? OAUTH_METHOD : API_KEY_METHOD;
}

function hasStoredCredentials(method: string, env: Environment): boolean {
  if (method === VERTEX_METHOD) return Boolean(env.GOOGLE_CLOUD_PROJECT && env.GOOGLE_CLOUD_LOCATION);
  if (method !== OAUTH_METHOD) return method !== API_KEY_METHOD && method !== 'gateway';
  const externalCredentials =
    env.GEMINI_FORCE_ENCRYPTED_FILE_STORAGE || env.GOOGLE_CLOUD_ACCESS_TOKEN || env.GOOGLE_APPLICATION_CREDENTIALS;
  return hasOAuthCredentials(env) || Boolean(externalCredentials);
}

function hasOAuthCredentials(env: Environment): boolean {
  return existsSync(join(getUserDirectory(env), 'oauth_creds.json'));
}
