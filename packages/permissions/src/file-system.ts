import { lstatSync, readdirSync, readFileSync, readlinkSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path';

const MAX_SYMLINKS = 40;

/**
 * Returns both real paths that `path` can refer to from `directory`: the OS resolves symlinks before "..", but a CLI
 * that normalizes the path first does not.
 */
export function resolveTargets(path: string, directory: string): string[] {
  return [resolve(directory, path), isAbsolute(path) ? path : directory + sep + path].map(resolveSymlinks);
}

/** Like `realpath`, but also for a missing file or a dangling symlink. A symlink loop resolves to the root. */
export function resolveSymlinks(path: string): string {
  const links = { remaining: MAX_SYMLINKS };
  const realPath = followSymlinks(path, links);
  return links.remaining < 0 ? sep : realPath;
}

function followSymlinks(path: string, links: { remaining: number }): string {
  try {
    return realpathSync.native(path);
  } catch {
    if (dirname(path) === path) return path;
  }
  const parent = followSymlinks(dirname(path), links);
  const entryPath = join(parent, basename(path));
  const target = tryReadLink(entryPath);
  if (target === undefined || --links.remaining < 0) return entryPath;
  return followSymlinks(isAbsolute(target) ? target : parent + sep + target, links);
}

/** Lists `path` and its ancestors, innermost first. */
export function listAncestors(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...listAncestors(dirname(path))];
}

// The functions below treat an inaccessible path as missing, since a command of the same user cannot access it either.

export function tryLstat(path: string): Stats | undefined {
  return tryAccess(() => lstatSync(path, { throwIfNoEntry: false }));
}

export function tryReadLink(path: string): string | undefined {
  return tryLstat(path)?.isSymbolicLink() ? tryAccess(() => readlinkSync(path)) : undefined;
}

export function listChildren(directory: string): string[] {
  return tryAccess(() => readdirSync(directory))?.map((name) => join(directory, name)) ?? [];
}

export function listSymlinks(directory: string): string[] {
  const entries = tryAccess(() => readdirSync(directory, { withFileTypes: true })) ?? [];
  return entries.filter((entry) => entry.isSymbolicLink()).map(({ name }) => join(directory, name));
}

export function readFileOrEmpty(path: string): string {
  return tryAccess(() => (statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, 'utf8') : '')) ?? '';
}

const INACCESSIBLE_CODES = new Set([
  'ENOENT',
  'ENOTDIR',
  'EACCES',
  'EPERM',
  'ELOOP',
  'EINVAL',
  'ENAMETOOLONG',
  'ENOTCONN',
]);

/** Rethrows system errors such as EMFILE, which must not be mistaken for an empty directory. */
export function tryAccess<Result>(operation: () => Result): Result | undefined {
  try {
    return operation();
  } catch (error) {
    if (INACCESSIBLE_CODES.has(Object(error).code)) return undefined;
    throw error;
  }
}
