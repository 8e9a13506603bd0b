export type Environment = Readonly<Record<string, string | undefined>>;

/** A shorter value is not masked, because it could match an ordinary word in an answer. */
const MIN_SECRET_LENGTH = 12;
const SECRET_NAME =
  /(key|token|secret|password|passwd|passphrase|authorization|[_-](pass|pat|pwd|auth|auth_config|credentials_json|cookie))s?(?![a-z])(?!.*[_-](sock|file|path|dir|type|mode|method)$)/i;
// The value of such a variable is the name of a git setting, not a secret.
const GIT_SETTING = /^GIT_CONFIG_KEY_\d+$/;
const URL_TOKEN = /(?<=https?:\/\/)[\w-]{20,1024}(?=@)/g;
const URL_PARAMETER = /[?&]([\w.-]{1,64})=([^&#\s]+)/g;
const BEARER = /(?<=\bauthorization: *(?:bearer|basic|token) )\S+/gi;

/** Matches the password of a URL. */
export const URL_PASSWORD = /(?<=:\/\/[^\s/:@]{0,256}:)[^\s/@]{1,1024}(?=@)/g;

const isLongEnoughToMask = (text: string) => text.length >= MIN_SECRET_LENGTH;

/** Returns `value` and the secrets embedded in it, or `[]` if the variable or header `name` is not secret. */
export function extractSecrets(name: string, value: string): string[] {
  const parameters = [...value.matchAll(URL_PARAMETER)].flatMap(([, key = '', text = '']) =>
    SECRET_NAME.test(key) && isLongEnoughToMask(text) ? [text] : [],
  );
  const embeddedSecrets = [
    ...[URL_PASSWORD, URL_TOKEN, BEARER].flatMap((pattern) => value.match(pattern) ?? []),
    ...parameters,
  ];
  const hasSecretName = isLongEnoughToMask(value) && SECRET_NAME.test(name) && !GIT_SETTING.test(name);
  if (!hasSecretName && embeddedSecrets.length === 0) return [];
  return [
    ...new Set([
      value,
      ...[...embeddedSecrets, value.trim().replace(/^(Bearer|Basic) +/i, '')].filter(isLongEnoughToMask),
    ]),
  ];
}

export function findSecrets(variables: Environment): string[] {
  return Object.entries(variables).flatMap(([name, value]) => extractSecrets(name, value ?? ''));
}
