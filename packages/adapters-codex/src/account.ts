import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import type { AgentContext, Credentials, LaunchContext } from '@llmorch/adapter-base';
import { getHomeDirectory, isSmallFile, readText, readWire, serviceError } from '@llmorch/adapter-base';
import { type Environment, LlmorchError } from '@llmorch/protocol';
import { containsSecret } from '@llmorch/runtime';
import { type JsonRpc, RpcError } from '@llmorch/transport-pipe';
import { readConfigFile } from './config-files.ts';
import { message } from './messages.ts';
import { accountSchema, type CodexConfig } from './wire.ts';

const OPENAI_KEYS = ['CODEX_API_KEY', 'OPENAI_API_KEY'];
const AWS_KEYS = ['AWS_BEARER_TOKEN_BEDROCK', 'AWS_ACCESS_KEY_ID', 'AWS_SECRET_ACCESS_KEY', 'AWS_SESSION_TOKEN'];

/** Returns the entry of `model_providers` that `model_provider` selects, or `undefined` for a built-in provider. */
export function getConfiguredModelProvider({ model_provider, model_providers }: CodexConfig) {
  return model_providers?.[model_provider ?? 'openai'];
}

/** Returns the names of the environment variables that contain the selected model provider's credentials. */
export function getCredentialVariables(config: CodexConfig): { keys: string[]; others: string[] } {
  const modelProvider = getConfiguredModelProvider(config);
  const id = config.model_provider ?? 'openai';
  const others = Object.values(modelProvider?.env_http_headers ?? {});
  if (modelProvider?.env_key) return { keys: [modelProvider.env_key], others };
  if (id.startsWith('amazon-bedrock')) return { keys: [], others: [...others, ...AWS_KEYS] };
  if (id !== 'openai' && !modelProvider?.requires_openai_auth) return { keys: [], others };
  return { keys: OPENAI_KEYS, others: [...others, 'CODEX_ACCESS_TOKEN'] };
}

const getCodexHome = (env: Environment) => env.CODEX_HOME || join(getHomeDirectory(env), '.codex');

/** Returns the secret variables in the `.env` file that Codex loads into its environment. */
export function readDotenvSecrets(env: Environment): Record<string, string> {
  const path = join(getCodexHome(env), '.env');
  const variables = Object.entries<string>(Object(isSmallFile(path) ? parseEnv(readText(path)) : {}));
  return Object.fromEntries(variables.filter(([name, value]) => containsSecret(name, value)));
}

export async function findCredentials(env: Environment): Promise<Credentials> {
  const codexHome = getCodexHome(env);
  const config = await readConfigFile(codexHome);
  const variables = getCredentialVariables(config);
  // Only Codex can read the keyring, so credentials are assumed to exist if it is the configured store.
  const hasStoredCredentials =
    existsSync(join(codexHome, 'auth.json')) || ['keyring', 'auto'].includes(config.cli_auth_credentials_store ?? '');
  const secrets = [...variables.others.flatMap((name) => env[name] ?? []), ...Object.values(readDotenvSecrets(env))];
  return {
    ...variables,
    secrets,
    hasLogin: variables.keys === OPENAI_KEYS && (hasStoredCredentials || Boolean(env.CODEX_ACCESS_TOKEN)),
  };
}

/** Returns the key for `account/login/start`. The app server reads a configured `env_key`, but not `OPENAI_KEYS`. */
export function getLoginApiKey({ payer, env }: LaunchContext): string | undefined {
  return payer?.kind === 'key' && OPENAI_KEYS.includes(payer.variable) ? env[payer.variable] : undefined;
}

/** Logs in with the API key if necessary. Throws an `auth` error if Codex has no credentials. */
export async function ensureCredentials(context: AgentContext, rpc: JsonRpc, config: CodexConfig): Promise<void> {
  const { provider, env } = context;
  const variable = getConfiguredModelProvider(config)?.env_key;
  if (variable) {
    if (env[variable]) return;
    throw new LlmorchError('auth', message('agent.keyNotSet', { provider, variable }));
  }
  const reply = await rpc.request('account/read', {}).catch((error: unknown) => {
    // For a subscription, `account/read` calls the account service, which may fail.
    throw error instanceof RpcError ? serviceError(provider, { text: error.message }) : error;
  });
  const { account, requiresOpenaiAuth } = readWire(accountSchema, reply);
  if (account || !requiresOpenaiAuth) return;
  const apiKey = getLoginApiKey(context);
  if (apiKey) return void (await rpc.request('account/login/start', { type: 'apiKey', apiKey }));
  const messageParams = { provider, login: 'codex login', variable: 'CODEX_API_KEY' };
  throw new LlmorchError('auth', message('agent.notLoggedIn', messageParams));
}
