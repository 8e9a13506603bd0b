import { tmpdir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import type { Environment } from '@llmorch/protocol';
import { isWithin } from '@llmorch/runtime';
import { listChildren, listSymlinks, resolveSymlinks, tryLstat } from './file-system.ts';
import { getRuleAccess, type PathRule, toRule } from './rules.ts';
import {
  CACHE_PATHS,
  CACHE_VARIABLES,
  CREDENTIAL_FILES,
  INSTALLATION_MARKERS,
  TOOL_PATHS,
  TOOL_VARIABLES,
} from './toolchain-paths.ts';

/** Returns read rules for toolchains and their caches, except credential files. `systemRules` already apply. */
export function createToolchainRules(env: Environment, home: string, systemRules: readonly PathRule[]): PathRule[] {
  const isHidden = (path: string) => getRuleAccess(systemRules, path) === 'none';
  const resolveGrantablePaths = (paths: (string | undefined)[]) =>
    [...new Set(paths)]
      .flatMap((path) => (path && isAbsolute(path) && tryLstat(path) ? [resolve(path), resolveSymlinks(path)] : []))
      .filter((path) => !isTooBroad(resolveSymlinks(path), home));

  /** For each executable symlinked into `bin`, lists its installation prefix, or else the executable itself. */
  const listSymlinkedInstallations = (bin: string) =>
    listSymlinks(bin)
      .map(resolveSymlinks)
      .filter((path) => isHidden(path) && isExecutable(path))
      .map((path) => /^.*?\/node_modules(?=\/)/.exec(path)?.[0] ?? findInstallation(dirname(path), home) ?? path);

  const binDirectories = [...new Set(resolveGrantablePaths((env.PATH ?? '').split(delimiter)))].filter(
    (bin) => isHidden(bin) || bin === '/usr/local/bin',
  );
  const tools = resolveGrantablePaths([
    ...TOOL_PATHS.map((path) => join(home, path)),
    ...TOOL_VARIABLES.map((name) => env[name]),
    ...binDirectories.flatMap((bin) => [bin, findInstallation(bin, home), ...listSymlinkedInstallations(bin)]),
  ]);
  const caches = resolveGrantablePaths([
    ...CACHE_PATHS.map((path) => join(home, path)),
    ...CACHE_VARIABLES.map(([name, subpath]) => env[name] && join(env[name], subpath)),
  ]);
  return [
    ...createInstallationRules(tools, listChildren(join(home, '.nvm/versions/node'))),
    ...caches.map((path): PathRule => ({ path, access: 'read', cache: true })),
  ];
}

/**
 * Returns rules for the Python installation of a project's virtual environment. The task can write that symlink, so no
 * other target is accepted.
 */
export function createInterpreterRules(directories: readonly string[], home: string): PathRule[] {
  const links = directories.flatMap((directory) =>
    ['.venv', 'venv'].map((name) => join(directory, name, 'bin/python')),
  );
  const pythons = links
    .filter(tryLstat)
    .map(resolveSymlinks)
    .filter((path) => /\/bin\/python[\d.]*$/.test(path) && isExecutable(path));
  return createInstallationRules(pythons.flatMap((path) => findInstallation(dirname(path), home) ?? []));
}

function createInstallationRules(tools: readonly string[], nestedPrefixes: readonly string[] = []): PathRule[] {
  const credentials = [...new Set([...tools, ...nestedPrefixes])].flatMap((prefix) =>
    CREDENTIAL_FILES.map((name) => join(prefix, name)),
  );
  return [...tools.map(toRule('read')), ...credentials.filter((path) => tryLstat(path)?.isFile()).map(toRule('none'))];
}

function findInstallation(bin: string, home: string): string | undefined {
  const prefix = dirname(bin);
  if (basename(prefix) === 'node_modules') return prefix;
  return !isTooBroad(prefix, home) && INSTALLATION_MARKERS.some((marker) => tryLstat(join(prefix, marker)))
    ? prefix
    : undefined;
}

function isTooBroad(path: string, home: string): boolean {
  return isWithin(path, home) || isWithin(path, tmpdir()) || path === join(home, '.local');
}

function isExecutable(path: string): boolean {
  const entry = tryLstat(path);
  return entry?.isFile() === true && (entry.mode & 0o111) !== 0;
}
