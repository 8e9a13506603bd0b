import { createMasker, extractSecrets, findSecrets, type Masker, type McpServer } from '@llmorch/protocol';

/** A variable with one of these suffixes is a secret regardless of its length. */
const ALWAYS_SECRET_NAME = /(api_?key|secret_?key|access_?key|token|secret|password|passwd|passphrase|_pass|_pwd)$/i;
const BOOLEAN_VALUE = /^(|0|1|true|false|yes|no|on|off)$/i;
const NAMED_ARGUMENT = /^([\w.-]{1,64})(?:=|: *)(.+)$/s;

/** Masks the secrets in `process.env`, and `extraSecrets`. */
export function createEnvironmentMasker(extraSecrets: Iterable<string> = []): Masker {
  return createMasker([...findSecrets(process.env), ...extraSecrets]);
}

/** Whether a child process must not inherit the variable. Includes passwords that are too short to mask. */
export function containsSecret(name: string, value: string): boolean {
  return (ALWAYS_SECRET_NAME.test(name) && !BOOLEAN_VALUE.test(value)) || extractSecrets(name, value).length > 0;
}

export function findMcpSecrets(server: McpServer): string[] {
  if ('url' in server) return [...extractSecrets('', server.url), ...findSecrets(server.headers ?? {})];
  return [...(server.args ?? []).flatMap(findArgumentSecrets), ...findSecrets(server.env ?? {})];
}

/** Matches `--token VALUE`, `--token=VALUE`, `-e TOKEN=VALUE` and `--header 'X-Api-Key: VALUE'`. */
function findArgumentSecrets(argument: string, index: number, args: readonly string[]): string[] {
  const [, name = '', value = ''] = NAMED_ARGUMENT.exec(argument) ?? [];
  const flag = /^--?[\w-]+$/.exec(args[index - 1] ?? '')?.[0] ?? '';
  return [...extractSecrets(argument.startsWith('--') ? '' : flag, argument), ...extractSecrets(name, value)];
}
