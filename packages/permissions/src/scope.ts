import { homedir } from 'node:os';
import { basename, delimiter, dirname, join, relative, sep } from 'node:path';
import type { Environment, PermissionLevel } from '@llmorch/protocol';
import { isWithin } from '@llmorch/runtime';
import { createDenyList, type DenyList } from './deny-list.ts';
import { listSymlinks, resolveSymlinks, tryLstat } from './file-system.ts';
import { createRepositoryConfigRules, createUserConfigRules } from './git-config.ts';
import { createLruCache } from './lru-cache.ts';
import { isConfigFileName, isDependencyDirectory, isSecretFileName } from './names.ts';
import { isPrivatePath } from './private-directories.ts';
import { findRepository, isTrackedSecret } from './repository.ts';
import { findRule, type PathAccess, type PathRule, toRule } from './rules.ts';
import { createSystemRules, HOST_STATE_PATHS } from './system.ts';
import { createInterpreterRules, createToolchainRules } from './toolchains.ts';

export interface PolicyOptions {
  /** An absolute real path, as are the entries of `allowRead` and `allowWrite`. */
  readonly cwd: string;
  /** At `full`, only `denyRead` and `denyWrite` apply. */
  readonly permissions: PermissionLevel;
  readonly allowNetwork?: boolean;
  readonly allowRead?: readonly string[];
  readonly allowWrite?: readonly string[];
  /** Paths or globs: absolute, or relative to `cwd` or `~`. They override every grant. */
  readonly denyRead?: readonly string[];
  readonly denyWrite?: readonly string[];
  /** The environment of commands, which locates the home directory and the toolchains. Default: `process.env`. */
  readonly env?: Environment;
}

/** The part of a task's path permissions that is known without scanning its directories. */
export interface PathScope {
  readonly cwd: string;
  readonly home: string;
  /** The repository, `cwd` and the granted paths. These are scanned for secrets and configuration files. */
  readonly roots: readonly PathRule[];
  /** All rules that depend only on the path, including `roots`. */
  readonly rules: readonly PathRule[];
  readonly denyRead: DenyList;
  readonly denyWrite: DenyList;
}

const HOST_RULES_TTL_MS = 5000;

const hostRulesCache = createLruCache<PathRule[]>(8);

export function createScope(options: PolicyOptions): PathScope {
  const { cwd, permissions, allowRead = [], allowWrite = [], env = process.env } = options;
  const home = resolveSymlinks(env.HOME || homedir());
  const denyRead = createDenyList(options.denyRead ?? [], cwd, home);
  const denyWrite = createDenyList(options.denyWrite ?? [], cwd, home);
  if (permissions === 'full') return { cwd, home, roots: [], rules: [toRule('write')(sep)], denyRead, denyWrite };

  const {
    root: repositoryRoot = cwd,
    gitDirectories = [],
    configFiles = [],
    hookDirectories = [],
  } = findRepository(cwd, home) ?? {};
  const writable = [...(permissions === 'edit' ? [cwd] : []), ...allowWrite];
  const isWritable = (path: string) => writable.some((directory) => isWithin(directory, path));
  const readable = [repositoryRoot, cwd, ...allowRead].filter((path) => !isWritable(path));
  const roots = [...readable.map(toRule('read')), ...writable.map(toRule('write'))];

  // A task can write to its repository, so PATH entries inside it must not grant more access.
  const isOutside = (path: string) => isWithin(repositoryRoot, home) || !isWithin(repositoryRoot, path);
  const hostRules = getHostRules({ ...env, PATH: env.PATH?.split(delimiter).filter(isOutside).join(delimiter) }, home);
  const configSymlinks = writable.flatMap(listSymlinks).filter((link) => isConfigFileName(basename(link), ''));
  const protectedPaths = [...hookDirectories, ...configFiles, ...configSymlinks.map(resolveSymlinks)].filter(
    (path) => isWritable(path) && !isWithin(path, cwd),
  );
  const rules = [
    ...[...hostRules, ...createInterpreterRules([cwd, repositoryRoot], home)].filter(({ path }) => isOutside(path)),
    ...HOST_STATE_PATHS.map(toRule('none')),
    ...roots,
    ...[...gitDirectories, ...protectedPaths].filter((path) => !allowWrite.includes(path)).map(toRule('read')),
    ...gitDirectories.map((directory) => toRule('none')(join(directory, 'fsmonitor--daemon.ipc'))),
    ...createRepositoryConfigRules(configFiles),
  ];
  return { cwd, home, roots, rules, denyRead, denyWrite };
}

function getHostRules(env: Environment, home: string): PathRule[] {
  return hostRulesCache(JSON.stringify([Math.floor(Date.now() / HOST_RULES_TTL_MS), home, env]), () => {
    const system = createSystemRules();
    return [...system, ...createToolchainRules(env, home, system), ...createUserConfigRules(home)];
  });
}

/** Returns the access to the real path `path`. For an existing path, a scan gives the same result. */
export function getPathAccess({ home, roots, rules, denyRead, denyWrite }: PathScope, path: string): PathAccess {
  const rule = findRule(rules, path);
  if (!rule || rule.access === 'none' || denyRead.covers(path)) return 'none';
  const isRoot = roots.includes(rule);
  if (isRoot && (isPrivatePath(home, rule, path) || isSecretPath(rule, path))) return 'none';
  return denyWrite.covers(path) || (isRoot && isConfigPath(rule, path)) ? 'read' : rule.access;
}

export function isSecretPath(root: PathRule, path: string): boolean {
  if (path === root.path) return false;
  if (path.endsWith('/.git/config')) return createRepositoryConfigRules([path]).length > 0;
  if (!isSecretFileName(basename(path))) return false;
  const isInDependency = relative(root.path, dirname(path)).split(sep).some(isDependencyDirectory);
  return !isInDependency && tryLstat(path)?.isFile() === true && !isTrackedSecret(path);
}

/** Checks only the segments below `root`, because the user granted `root` explicitly. */
export function isConfigPath(root: PathRule, path: string): boolean {
  return relative(root.path, path)
    .split(sep)
    .some((name, index, names) => isConfigFileName(name, names[index - 1] ?? ''));
}
