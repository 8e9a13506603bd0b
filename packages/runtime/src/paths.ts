import { realpathSync } from 'node:fs';
import { sep } from 'node:path';

/** Whether `path` is `directory` or a descendant of it. Both are absolute and normalized; symlinks are not resolved. */
export function isWithin(directory: string, path: string): boolean {
  return (path + sep).startsWith(directory.endsWith(sep) ? directory : directory + sep);
}

/** Replaces a leading `~` segment of `path` with `home`. `~user` is not expanded. */
export function expandHome(path: string, home: string): string {
  return path === '~' || path.startsWith('~/') || path.startsWith(`~${sep}`) ? home + path.slice(1) : path;
}

/** Returns `path` with symlinks resolved, or `undefined` if it cannot be resolved. */
export function tryRealPath(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}
