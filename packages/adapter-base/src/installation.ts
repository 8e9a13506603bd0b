import { type Binary, mergeEnvironments, resolveBinary, withoutSecrets } from '@llmorch/process';
import { type Environment, LlmorchError, type Payer, type ProviderOptions, type Timeouts } from '@llmorch/protocol';
import type { Adapter } from './adapter.ts';
import { message } from './messages.ts';

/** An adapter combined with the validated provider options. */
export interface ProviderSetup {
  readonly adapter: Adapter;
  readonly options: ProviderOptions;
  /** The provider's name. */
  readonly provider: string;
  readonly command: string;
  readonly timeouts: Timeouts;
}

interface ResolvedCredentials {
  /** The agent's environment, before `Launch.env` is applied. */
  readonly env: Record<string, string>;
  /** The credential values to mask, regardless of their variable names. */
  readonly credentials: string[];
  readonly payer: Payer | undefined;
}

function getParentEnvironment({ options }: ProviderSetup): Environment {
  return options.inheritEnv === false ? {} : process.env;
}

export function locateBinary(setup: ProviderSetup): Binary {
  const { adapter, options, provider, command } = setup;
  const allowedBinaries = [...(adapter.command ? [adapter.command] : []), ...(options.allowedBinaries ?? [])];
  try {
    return resolveBinary(command, allowedBinaries, options.env?.PATH ?? process.env.PATH);
  } catch (error) {
    if (command !== adapter.command || !adapter.install) throw error;
    const errorMessage = message('binary.notInstalled', { provider, command, install: adapter.install });
    throw new LlmorchError('not_installed', errorMessage);
  }
}

/** Adds 127.0.0.1 to `NO_PROXY`, because the MCP server for a task's `tools` listens on loopback. */
function getProxyBypassEnv(env: Environment): Environment {
  if (!Object.keys(env).some((name) => /^(https?|all)_proxy$/i.test(name))) return {};
  const noProxy = env.no_proxy ?? env.NO_PROXY ?? '';
  if (noProxy === '*' || noProxy.includes('127.0.0.1')) return {};
  const withLoopback = [noProxy, '127.0.0.1'].filter(Boolean).join(',');
  return { NO_PROXY: withLoopback, no_proxy: withLoopback };
}

/** Selects the credential source, and removes all other API keys from the inherited environment. */
export async function resolveCredentials(setup: ProviderSetup): Promise<ResolvedCredentials> {
  const { adapter, options, provider } = setup;
  const parentEnv = getParentEnvironment(setup);
  const optionsEnv = options.env ?? {};
  const mergedEnv = mergeEnvironments(parentEnv, optionsEnv);
  const {
    keys,
    others = [],
    secrets = [],
    hasLogin,
  } = (await adapter.credentials?.(mergedEnv)) ?? { keys: [], hasLogin: false };

  const prefersStoredCredentials = hasLogin && options.auth !== 'api-key';
  const variable =
    keys.find((name) => optionsEnv[name]) ??
    (prefersStoredCredentials ? undefined : keys.find((name) => mergedEnv[name]));
  if (options.auth === 'api-key' && keys[0] && !variable) {
    throw new LlmorchError('auth', message('agent.noKey', { provider, variable: keys[0] }));
  }

  const removedVariables = [...keys.filter((name) => name !== variable), ...(adapter.nestingMarkers ?? [])];
  const env = mergeEnvironments(
    withoutSecrets(parentEnv, [...keys, ...others]),
    Object.fromEntries(removedVariables.map((name) => [name, undefined])),
    optionsEnv,
    adapter.servesTools && getProxyBypassEnv(mergedEnv),
  );
  return {
    env,
    // Masking a short value, such as the placeholder key "none" of local models, would corrupt ordinary text.
    credentials: [...keys.flatMap((name) => env[name] ?? []), ...secrets].filter((value) => value.length >= 12),
    payer: variable ? { kind: 'key', variable } : hasLogin ? { kind: 'login' } : undefined,
  };
}
