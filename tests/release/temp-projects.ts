import { cpSync, existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { root } from '../../tooling/release/packages.ts';

export type CommandRunner = (file: string, ...args: string[]) => Promise<string>;

export const getToolPath = (name: string) => join(root, 'tooling/release/tools/node_modules/.bin', name);

export const createTestDirectory = () => mkdtempSync(join(process.env.LLMORCH_TEST_SCRATCH ?? tmpdir(), 'release-'));

// Variables set by `npm run`, pnpm and vitest. They refer to this checkout, so child processes must not inherit them.
const RUNNER_VARIABLE_PATTERN =
  /^(npm_(?!config_(registry|userconfig|cache)$)|pnpm_|NODE_PATH$|NODE_ENV$|INIT_CWD$|VITEST)/;
const inheritedEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !RUNNER_VARIABLE_PATTERN.test(name)),
);
const npmEnv = { npm_config_audit: 'false', npm_config_fund: 'false', npm_config_prefer_offline: 'true' };
const gitIdentityEntries = ['AUTHOR', 'COMMITTER'].flatMap((role) => [
  [`GIT_${role}_NAME`, 'Test'],
  [`GIT_${role}_EMAIL`, 'test@example.com'],
]);

/** Returns a function that runs an executable in `cwd` with `variables` set, and resolves with its stdout. */
export function createCommandRunner(cwd: string, variables: Record<string, string> = {}): CommandRunner {
  const env = { ...inheritedEnv, ...npmEnv, ...Object.fromEntries(gitIdentityEntries), ...variables };
  return async (file, ...args) => (await execa(file, args, { cwd, env, extendEnv: false, stdin: 'ignore' })).stdout;
}

/** Copies the working tree, except ignored files, into a new git repository and returns its path. */
export async function copyCheckout(): Promise<string> {
  const copyDirectory = createTestDirectory();
  const fileList = await createCommandRunner(root)(
    'git',
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
  );
  for (const file of fileList.split('\0').filter((path) => path && existsSync(join(root, path)))) {
    cpSync(join(root, file), join(copyDirectory, file));
  }
  const runCommand = createCommandRunner(copyDirectory);
  await runCommand('git', 'init', '-b', 'main');
  await runCommand('git', 'add', '.');
  await runCommand('git', '-c', 'commit.gpgSign=false', 'commit', '--no-verify', '-m', 'Copy');
  return copyDirectory;
}

/** Creates a consumer project, runs `npm install` with `specs` in it, and returns its path. */
export async function createProjectWithPackages(specs: string[], npmrc = ''): Promise<string> {
  const project = createTestDirectory();
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  writeFileSync(join(project, '.npmrc'), npmrc);
  await createCommandRunner(project)('npm', 'install', ...specs);
  return project;
}
