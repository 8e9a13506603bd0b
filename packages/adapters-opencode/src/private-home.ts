import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Environment } from '@llmorch/protocol';
import type { OpencodeUserConfig } from './user-config.ts';

const POSIX_SHELLS = ['bash', 'zsh', 'sh', 'dash', 'ksh'];

/** The plugin sets both variables for a command that llmorch has allowed. Any other command fails. */
const SHELL_SCRIPT = `#!/bin/sh
set -- "\${LLMORCH_LAUNCHER:?llmorch has not allowed this command}" "$LLMORCH_SHELL" "$@"
unset LLMORCH_LAUNCHER LLMORCH_SHELL
exec /bin/sh "$@"
`;

/** Returns the CLI's home and config root. It outlives the process, because sessions are bound to their directory. */
export const getPrivateHome = ({ fork: { name }, dataDirectory }: OpencodeUserConfig) =>
  join(dirname(dataDirectory), name === 'opencode' ? 'llmorch' : `llmorch-${name}`);
export const getEmptyProjectPath = (user: OpencodeUserConfig) => join(getPrivateHome(user), user.fork.name);

/** The CLI uses the script `wrapper` as its shell. It is named after `executable`, as the model receives the name. */
export function getShellPaths(user: OpencodeUserConfig, env: Environment): { wrapper: string; executable: string } {
  const executable =
    [user.settings.shell, env.SHELL].find((path) => path && POSIX_SHELLS.includes(basename(path))) ?? 'bash';
  return { executable, wrapper: join(getPrivateHome(user), 'opencode-shell', basename(executable)) };
}

export function prepareHome(user: OpencodeUserConfig, env: Environment): void {
  // Without these files, the CLI would block while it installs its plugin package from npm into the directory.
  mkdirSync(join(getEmptyProjectPath(user), 'node_modules'), { recursive: true, mode: 0o700 });
  const lock = { packages: { '': { dependencies: { [user.fork.pluginPackage]: '*' } } } };
  writeFileAtomically(join(getEmptyProjectPath(user), 'package-lock.json'), JSON.stringify(lock));
  writeFileAtomically(getShellPaths(user, env).wrapper, SHELL_SCRIPT);
  linkOtherSettings(user);
}

/** Another process may read the file concurrently. Does nothing if the file already has `content`. */
function writeFileAtomically(path: string, content: string): void {
  if (existsSync(path) && readFileSync(path, 'utf8') === content) return;
  const tempPath = `${path}.${randomUUID()}`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(tempPath, content, { mode: 0o700 });
  renameSync(tempPath, path);
}

/** A version manager's shim runs before the CLI, and also reads its settings from `XDG_CONFIG_HOME`. */
function linkOtherSettings(user: OpencodeUserConfig): void {
  const [userConfigHome, privateHome] = [dirname(user.directory), getPrivateHome(user)];
  for (const name of existsSync(userConfigHome) ? readdirSync(userConfigHome) : []) {
    if (name === user.fork.name || /^(\.|opencode|llmorch)|\.md$/i.test(name)) continue;
    try {
      symlinkSync(join(userConfigHome, name), join(privateHome, name));
    } catch (error) {
      if (Object(error).code !== 'EEXIST') throw error;
    }
  }
}
