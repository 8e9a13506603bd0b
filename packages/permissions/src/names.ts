// Matching is case-insensitive, because some file systems are. Preload scripts load this file, so it has no imports.

const CONFIG_NAME_PATTERN =
  /^(\.(git|husky|agents|claude|cline|codex|copilot|cursor|gemini|junie|kilo|kilocode|kimi|opencode|pi|qwen)|\.(claude|mcp)\.json|(opencode|kilo)\.jsonc?)$/i;
// Configuration in the dot-directory of an unknown agent CLI.
const NESTED_CONFIG_NAME_PATTERN =
  /^(settings.*\.json|config\.toml|(mcp|hooks)\.json|\.env|plugins?|tools?|hooks|rules|policies|extensions)$/i;
const SECRET_NAME_PATTERN =
  /^(\.env(\..+)?|.+\.env|\.envrc|\.dev\.vars|\.(netrc|npmrc|pypirc|pgpass|git-credentials)|id_(rsa|dsa|ecdsa|ed25519)(_\w+)?|credentials\.json|.+\.(pem|key|p12|pfx|jks|keystore|ppk))$/i;
const PUBLIC_NAME_PATTERN =
  /[.-](example|sample|template|dist)(\.env)?$|^(example|sample)\.env$|^(cacert|cert|ca-bundle)\.pem$/i;
const DEPENDENCY_DIRECTORIES = new Set(['node_modules', 'site-packages', '__pycache__']);

/** Returns whether git or an agent CLI loads configuration or code from `name` in a directory named `parent`. */
export function isConfigFileName(name: string, parent: string): boolean {
  return CONFIG_NAME_PATTERN.test(name) || (parent.startsWith('.') && NESTED_CONFIG_NAME_PATTERN.test(name));
}

/** Returns whether a file named `name` is treated as a secret, unless git tracks it. */
export function isSecretFileName(name: string): boolean {
  return SECRET_NAME_PATTERN.test(name) && !PUBLIC_NAME_PATTERN.test(name);
}

/** Dependency directories are not scanned: they are large, have no user secrets, and no agent starts in them. */
export function isDependencyDirectory(name: string): boolean {
  return DEPENDENCY_DIRECTORIES.has(name);
}
