import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { findBinary } from '@llmorch/process';
import { expandHome, isWithin } from '@llmorch/runtime';
import { listAncestors, listChildren, readFileOrEmpty, resolveSymlinks, tryLstat } from './file-system.ts';
import { createLruCache } from './lru-cache.ts';
import { isSecretFileName } from './names.ts';

interface RepositoryPaths {
  readonly root: string;
  /** The directories that git reads besides `root`: the common git directory and alternate object stores. */
  readonly gitDirectories: readonly string[];
  readonly configFiles: readonly string[];
  readonly hookDirectories: readonly string[];
}

const GIT_TIMEOUT_MS = 10_000;
const MAX_ALTERNATE_DEPTH = 5;
/** Config keys that make `git status`, `diff` or `log` run an executable or include another config file. */
const UNSAFE_CONFIG_PATTERN = /fsmonitor|promisor|partialclone|\[\s*(include|filter|diff|gpg|pager|hook)/i;
/** The only hook that a read-only git command can trigger. */
const INDEX_HOOK = 'post-index-change';

/** Finds the repository that contains `directory`, without running git. Ignores a repository that contains `home`. */
export function findRepository(directory: string, home: string): RepositoryPaths | undefined {
  const root = findRepositoryRoot(directory);
  if (root === undefined || isWithin(root, home)) return undefined;
  const gitDirectory = resolveGitDirectory(root);
  const commonDirectory = resolveCommonDirectory(gitDirectory);
  // An extracted archive can contain a `.git` file that points anywhere, so its target must point back.
  const pointsBack = [
    dirname(resolve(gitDirectory, readFileOrEmpty(join(gitDirectory, 'gitdir')).trim())),
    ...readConfigValues(join(gitDirectory, 'config'), 'worktree').map((path) => resolve(gitDirectory, path)),
  ].some((path) => resolveSymlinks(path) === root);
  const isGitDirectoryValid = isWithin(root, gitDirectory)
    ? isWithin(root, commonDirectory)
    : pointsBack && isWithin(commonDirectory, gitDirectory);
  if (!isGitDirectoryValid) return { root, gitDirectories: [], configFiles: [], hookDirectories: [] };
  const submodules = listChildren(join(commonDirectory, 'modules')).map((directory) => join(directory, 'config'));
  const configFiles = [join(commonDirectory, 'config'), join(gitDirectory, 'config.worktree')];
  const hooks = [...configFiles, join(home, '.gitconfig')].flatMap((file) => readConfigValues(file, 'hooksPath'));
  return {
    root,
    gitDirectories: [commonDirectory, ...listAlternates(join(commonDirectory, 'objects'), MAX_ALTERNATE_DEPTH)],
    configFiles: [...configFiles, ...submodules],
    hookDirectories: [join(commonDirectory, 'hooks'), ...hooks].map((path) =>
      resolveSymlinks(resolve(root, expandHome(path, home))),
    ),
  };
}

/** Returns whether `directory` is a repository root where read-only git commands run no repository-defined code. */
export function isSafeRepository(directory: string): boolean {
  if (!existsSync(join(directory, '.git'))) return false;
  const gitDirectory = resolveGitDirectory(directory);
  const commonDirectory = resolveCommonDirectory(gitDirectory);
  const config = `${readFileOrEmpty(join(commonDirectory, 'config'))}\n${readFileOrEmpty(join(gitDirectory, 'config.worktree'))}`;
  if (UNSAFE_CONFIG_PATTERN.test(config)) return false;
  const hookDirectories = [...config.matchAll(/hookspath(.*)/gi)].map(
    ([, rest = '']) => /^ *= *([\w./-]+)\s*$/.exec(rest)?.[1],
  );
  return [join(commonDirectory, 'hooks'), ...hookDirectories].every(
    (hooks) => hooks && !existsSync(resolve(directory, hooks, INDEX_HOOK)),
  );
}

function findRepositoryRoot(directory: string): string | undefined {
  return listAncestors(directory).find((ancestor) => tryLstat(join(ancestor, '.git')));
}

/** In a worktree, `.git` is a file that contains the path of the git directory. */
function resolveGitDirectory(root: string): string {
  return resolveSymlinks(resolve(root, /^gitdir: (.*)/.exec(readFileOrEmpty(join(root, '.git')))?.[1] ?? '.git'));
}

function resolveCommonDirectory(gitDirectory: string): string {
  return resolveSymlinks(resolve(gitDirectory, readFileOrEmpty(join(gitDirectory, 'commondir')).trim()));
}

function readConfigValues(file: string, key: string): string[] {
  const lines = readFileOrEmpty(file).matchAll(new RegExp(`^[ \\t]*${key}[ \\t]*=[ \\t]*"?([^"#;\\r\\n]+)`, 'gim'));
  return [...lines].map(([, value = '']) => value.trim());
}

function listAlternates(objects: string, depth: number): string[] {
  if (depth === 0) return [];
  return readFileOrEmpty(join(objects, 'info/alternates'))
    .split('\n')
    .filter(Boolean)
    .map((line) => resolveSymlinks(resolve(objects, line)))
    .filter((path) => basename(path) === 'objects' && tryLstat(join(path, '../HEAD')))
    .flatMap((path) => [path, ...listAlternates(path, depth - 1)]);
}

const trackedByIndex = createLruCache<ReadonlySet<string>>(64);

/** Returns whether git tracks the secret-named `file`, or false if git fails. Cached until the index changes. */
export function isTrackedSecret(file: string): boolean {
  const root = findRepositoryRoot(dirname(file));
  const index = root && tryLstat(join(resolveGitDirectory(root), 'index'));
  if (!root || !index) return false;
  return trackedByIndex(`${index.ino} ${index.ctimeMs} ${root}`, () => listTrackedSecrets(root)).has(file);
}

function listTrackedSecrets(root: string): Set<string> {
  // The task can write executables under `root`, and `core.fsmonitor` can name one, so neither is used.
  const searchDirectories = (process.env.PATH ?? '').split(':').filter((directory) => !isWithin(root, directory));
  const git = findBinary('git', searchDirectories.join(':'));
  if (!git) return new Set();
  const args = ['-c', 'core.fsmonitor=', '--git-dir', resolveGitDirectory(root), 'ls-files', '-z'];
  const env = { GIT_CONFIG_NOSYSTEM: '1', GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' };
  const { stdout } = spawnSync(git.path, args, {
    cwd: root,
    env,
    encoding: 'utf8',
    maxBuffer: Infinity,
    timeout: GIT_TIMEOUT_MS,
  });
  const paths = (stdout ?? '').split('\0').filter((path) => isSecretFileName(path.slice(path.lastIndexOf('/') + 1)));
  return new Set(paths.map((path) => join(root, path)));
}
