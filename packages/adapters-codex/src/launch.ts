import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import type { Launch, LaunchContext } from '@llmorch/adapter-base';
import { getLoginApiKey } from './account.ts';
import { getGitStatusDisabledEnv } from './git-status.ts';

// An unknown key prevents Codex from starting, so every setting that can be set per thread is set there instead.
const PROCESS_SETTINGS = [
  // The process would download and start apps and plugins, independently of any thread.
  'features.apps=false',
  'features.plugins=false',
  // No thread uses Codex's sandbox, so skip its detection.
  'sandbox_mode="danger-full-access"',
  'thread_unload_delay_secs=0',
];

export function prepareLaunch(context: LaunchContext): Launch {
  // `ephemeral` keeps the API key in memory. The user's stored credentials are neither read nor overwritten.
  const credentialSettings = getLoginApiKey(context) ? ['cli_auth_credentials_store="ephemeral"'] : [];
  return {
    file: findNativeExecutable(context.binary),
    env: context.settings.trustProject ? {} : getGitStatusDisabledEnv(context.env),
    args: ['app-server', ...[...PROCESS_SETTINGS, ...credentialSettings].flatMap((setting) => ['-c', setting])],
  };
}

/** Returns the directory of bundled executables, such as `rg`, that Codex adds to the PATH of commands. */
export function getBundledBinDirectory(binary: string): string {
  return join(findNativeExecutable(binary) ?? binary, '..', '..', 'codex-path');
}

/** Returns the native executable that the npm package's Node.js launcher `binary` would spawn. */
function findNativeExecutable(binary: string): string | undefined {
  if (basename(binary) !== 'codex.js') return undefined;
  const { platform, arch } = process;
  try {
    const manifest = createRequire(binary).resolve(`@openai/codex-${platform}-${arch}/package.json`);
    const vendor = join(dirname(manifest), 'vendor');
    const [target = ''] = readdirSync(vendor);
    const binDirectory = join(vendor, target, 'bin');
    const fileName = readdirSync(binDirectory).find((name) => name === 'codex' || name === 'codex.exe');
    return fileName && join(binDirectory, fileName);
  } catch {
    // Fall back to the launcher, which supports other package layouts and reports a broken installation.
    return undefined;
  }
}
