import { runCommand } from '@llmorch/process';
import { LlmorchError } from '@llmorch/protocol';
import { locateBinary, type ProviderSetup, resolveCredentials } from './installation.ts';
import { message } from './messages.ts';

const VERSION_TIMEOUT_MS = 10_000;
const VERSION_PATTERN = /(\d+)\.(\d+)(?:\.(\d+))?(-[\w.-]+)?/;

/** Returns a negative number if `first` is older, or NaN if either is not a release, such as a source build's 0.0.0. */
export function compareVersions(first: string, second: string): number {
  const [firstVersion, secondVersion] = [first, second].map((version) => {
    const [, major, minor, patch = '0', prerelease] = VERSION_PATTERN.exec(version) ?? [];
    const release = `${major}.${minor}.${patch}`;
    return major && release !== '0.0.0' ? { release, prerelease } : undefined;
  });
  if (!firstVersion || !secondVersion) return NaN;
  return (
    compareVersionParts(firstVersion.release, secondVersion.release) ||
    Number(!firstVersion.prerelease) - Number(!secondVersion.prerelease) ||
    compareVersionParts(firstVersion.prerelease, secondVersion.prerelease)
  );
}

/** `localeCompare` with `numeric` is equivalent, but its first call loads ICU's collator, which takes over 10 ms. */
function compareVersionParts(first = '', second = ''): number {
  const [a = '', b = ''] = [first, second].map((text) => text.replace(/\d+/g, (digits) => digits.padStart(20, '0')));
  return Number(a > b) - Number(a < b);
}

/** Throws `unsupported_version` if `version` is older than `adapter.versions.oldest`. */
export function requireVersion({ adapter: { versions }, provider }: ProviderSetup, version: string | undefined): void {
  if (!versions || !version || !(compareVersions(version, versions.oldest) < 0)) return;
  const { oldest, upgrade } = versions;
  throw new LlmorchError('unsupported_version', message('agent.tooOld', { provider, found: version, oldest, upgrade }));
}

/** Runs the CLI with `--version`. This spawns a process, so it is skipped if the handshake reports the version. */
export async function queryVersion(setup: ProviderSetup, signal?: AbortSignal): Promise<string | undefined> {
  // An unknown executable might interpret "--version" as a prompt.
  if (!setup.adapter.command) return undefined;
  const timeout = AbortSignal.timeout(VERSION_TIMEOUT_MS);
  try {
    const { env } = await resolveCredentials(setup);
    // stderr is ignored, because a launcher warning there may contain the version of another executable.
    let stdout = '';
    const onStdout = (chunk: Buffer) => {
      stdout ||= String(chunk);
    };
    const command = { file: locateBinary(setup).path, args: ['--version'], cwd: '/', env, onStdout };
    const { code } = await runCommand({ ...command, signal: signal ? AbortSignal.any([signal, timeout]) : timeout });
    return code === 0 ? VERSION_PATTERN.exec(stdout)?.[0] : undefined;
  } catch {
    return undefined;
  }
}
