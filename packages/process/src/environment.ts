import type { Environment } from '@llmorch/protocol';
import { containsSecret } from '@llmorch/runtime';

// A proxy URL may contain a password, but the child process has no network access without it.
const PROXY_VARIABLE = /^(https?|all)_proxy$/i;
const GIT_CONFIG_VARIABLE = /^GIT_CONFIG_(COUNT|(KEY|VALUE)_\d+)$/;

/** Returns a copy of `variables` without secrets, except for those named in `keep`. */
export function withoutSecrets(variables: Environment, keep: readonly string[] = []): Record<string, string> {
  const isAllowed = (name: string, value: string) =>
    keep.includes(name) || PROXY_VARIABLE.test(name) || !containsSecret(name, value);
  const entries = Object.entries(mergeEnvironments(variables));
  const nonGitEntries = entries.filter(([name, value]) => !GIT_CONFIG_VARIABLE.test(name) && isAllowed(name, value));
  return { ...Object.fromEntries(nonGitEntries), ...filterGitConfig(variables, isAllowed) };
}

/** Returns the allowed `GIT_CONFIG_*` entries, renumbered because git fails if the indexes have a gap. */
function filterGitConfig(variables: Environment, isAllowed: (name: string, value: string) => boolean) {
  const count = Math.min(Number(variables.GIT_CONFIG_COUNT), Object.keys(variables).length);
  const config: Record<string, string> = {};
  let allowedCount = 0;
  for (let index = 0; index < count; index++) {
    const [keyName, valueName] = [`GIT_CONFIG_KEY_${index}`, `GIT_CONFIG_VALUE_${index}`];
    const [key, value] = [variables[keyName], variables[valueName]];
    if (key === undefined || value === undefined || !isAllowed(keyName, key) || !isAllowed(valueName, value)) continue;
    config[`GIT_CONFIG_KEY_${allowedCount}`] = key;
    config[`GIT_CONFIG_VALUE_${allowedCount}`] = value;
    config.GIT_CONFIG_COUNT = String(++allowedCount);
  }
  return config;
}

/** Merges `layers`. Later values override earlier ones, and `undefined` removes a variable. */
export function mergeEnvironments(...layers: (Environment | undefined)[]): Record<string, string> {
  const merged: Environment = Object.assign({}, ...layers);
  return Object.fromEntries(
    Object.entries(merged).filter((entry): entry is [string, string] => entry[1] !== undefined),
  );
}
