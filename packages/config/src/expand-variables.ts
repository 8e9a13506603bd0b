import { createInputError, extractSecrets } from '@llmorch/protocol';
import { message } from './messages.ts';

const VARIABLE_PATTERN = /\$(\$?)\{([A-Za-z_]\w*)\}/g;

/** Expands variables in `env` from `process.env`. Also returns the secrets among them, for masking under any name. */
export function expandVariables(env: Record<string, string>, file: string) {
  const secrets: string[] = [];
  const expandValue = (name: string, text: string) =>
    text.replace(VARIABLE_PATTERN, (match, escaped: string, variable: string) => {
      if (escaped) return match.slice(1);
      const value = process.env[variable];
      if (value === undefined) throw createInputError(message('config.noVariable', { file, name, variable }));
      secrets.push(...extractSecrets(variable, value));
      return value;
    });
  return {
    env: Object.fromEntries(Object.entries(env).map(([name, text]) => [name, expandValue(name, text)])),
    secrets,
  };
}
