import { existsSync, readFileSync } from 'node:fs';
import type { Credentials } from '@llmorch/adapter-base';
import type { Environment } from '@llmorch/protocol';
import { readUserConfig, type UserConfig } from './user-config.ts';

export const API_KEY = 'ANTHROPIC_API_KEY';
const BEARER_TOKEN = 'ANTHROPIC_AUTH_TOKEN';
const LOGIN_TOKEN = 'CLAUDE_CODE_OAUTH_TOKEN';
export const KEY_VARIABLES = [API_KEY, BEARER_TOKEN];
const ANTHROPIC_OR_LOOPBACK = /^((.+\.)?anthropic\.com|localhost|127(\.\d+){3}|\[::1\])$/;

const AWS_VARIABLES = ['AWS_ACCESS_KEY_ID', 'AWS_SECRET_ACCESS_KEY', 'AWS_SESSION_TOKEN', 'AWS_BEARER_TOKEN_BEDROCK'];
const AWS_ROLE_VARIABLES = [
  'AWS_WEB_IDENTITY_TOKEN_FILE',
  'AWS_CONTAINER_AUTHORIZATION_TOKEN',
  'AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE',
];
const AZURE_VARIABLES = ['AZURE_CLIENT_SECRET', 'AZURE_FEDERATED_TOKEN_FILE'];

/** Maps the variable that selects a cloud provider to the variables that contain its secrets. */
const CLOUD_SECRET_VARIABLES = {
  CLAUDE_CODE_USE_BEDROCK: [...AWS_VARIABLES, ...AWS_ROLE_VARIABLES],
  CLAUDE_CODE_USE_MANTLE: [...AWS_VARIABLES, ...AWS_ROLE_VARIABLES],
  CLAUDE_CODE_USE_ANTHROPIC_AWS: [...AWS_VARIABLES, ...AWS_ROLE_VARIABLES, 'ANTHROPIC_AWS_API_KEY'],
  CLAUDE_CODE_USE_VERTEX: [],
  CLAUDE_CODE_USE_FOUNDRY: [...AZURE_VARIABLES, 'ANTHROPIC_FOUNDRY_API_KEY', 'ANTHROPIC_FOUNDRY_AUTH_TOKEN'],
};
const CONNECTION_VARIABLES = [LOGIN_TOKEN, 'CLAUDE_CODE_CLIENT_KEY', 'CLAUDE_CODE_CLIENT_KEY_PASSPHRASE'];

/** Environment variables that are passed to the CLI but not to its tools. */
export const CLI_ONLY_VARIABLES = [
  ...KEY_VARIABLES,
  ...CONNECTION_VARIABLES,
  'ANTHROPIC_CUSTOM_HEADERS',
  'ANTHROPIC_FOUNDRY_API_KEY',
  'ANTHROPIC_FOUNDRY_AUTH_TOKEN',
  'ANTHROPIC_AWS_API_KEY',
  'AWS_BEARER_TOKEN_BEDROCK',
];

export function findCredentials(inheritedEnv: Environment): Credentials {
  const userConfig = readUserConfig(inheritedEnv);
  const env = { ...inheritedEnv, ...userConfig.settings.env };
  const others = [...CONNECTION_VARIABLES, ...getCloudSecretVariables(env)];
  // A gateway token must not be removed: the CLI would send the user's stored credentials to the gateway instead.
  if (inheritedEnv[BEARER_TOKEN] && env.ANTHROPIC_BASE_URL)
    return { keys: KEY_VARIABLES.toReversed(), others, hasLogin: false };
  const { apiKeyHelper, env: configuredEnv } = userConfig.settings;
  const hasConfiguredKey =
    getSelectedClouds(env).length > 0 || apiKeyHelper || KEY_VARIABLES.some((name) => configuredEnv[name]);
  if (hasConfiguredKey) return { keys: KEY_VARIABLES, others, hasLogin: true };
  const isGatewayKey = inheritedEnv[API_KEY] && isThirdParty(env.ANTHROPIC_BASE_URL);
  const hasLogin = !isGatewayKey && (Boolean(env[LOGIN_TOKEN]) || hasStoredCredentials(userConfig));
  return { keys: KEY_VARIABLES, others, hasLogin };
}

const getSelectedClouds = (env: Environment) =>
  Object.entries(CLOUD_SECRET_VARIABLES).filter(([name]) => /^(1|true|yes|on)$/i.test(env[name] ?? ''));

/** Returns the names of the credential variables of the cloud provider that `env` selects. */
export const getCloudSecretVariables = (env: Environment) => getSelectedClouds(env).flatMap(([, secrets]) => secrets);

function isThirdParty(url: string | undefined): boolean {
  if (!url) return false;
  return !URL.canParse(url) || !ANTHROPIC_OR_LOOPBACK.test(new URL(url).hostname);
}

function hasStoredCredentials({ state, credentialsFile }: UserConfig): boolean {
  if (state.primaryApiKey) return true;
  // Reading the keychain would prompt the user, but logging in also writes `oauthAccount` to `.claude.json`.
  if (process.platform === 'darwin' && state.oauthAccount) return true;
  return existsSync(credentialsFile) && readFileSync(credentialsFile, 'utf8').includes('"claudeAiOauth"');
}
