import { hash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { posix, relative, resolve } from 'node:path';
import { isWithin, tryRealPath } from '@llmorch/runtime';
import type { Repository } from '@llmorch/workspace';
import picomatch from 'picomatch';

const MAX_LISTED_FILES = 20;

/**
 * Returns the `files` that match `globs`, with `.gitignore` semantics: a glob without a slash matches at any depth, and
 * a directory matches its contents. A glob is relative to `root` or to `prefix`, the task's directory, or absolute.
 */
export function filterProtectedFiles(
  files: readonly string[],
  globs: readonly string[],
  { root, prefix }: Pick<Repository, 'root' | 'prefix'>,
): string[] {
  const patterns = globs.flatMap((rawGlob) => {
    const glob = isWithin(root, rawGlob) ? `/${relative(root, rawGlob)}` : rawGlob;
    // Parentheses are common in file names, and picomatch would parse them as a group.
    const path = glob.replace(/[()|]/g, '\\$&').replace(/\/+$/, '');
    const anchored = path.includes('/') ? path.replace(/^\.?\//, '') : `**/${path === '.' || !path ? '*' : path}`;
    return [anchored, `${anchored}/**`];
  });
  const isMatch = picomatch(patterns, { dot: true, noextglob: true, nonegate: true, flags: 's' });
  const toTaskRelative = (file: string) => posix.relative(`/${prefix}`, `/${file}`);
  return files.filter((file) => isMatch(file) || (prefix !== '' && isMatch(toTaskRelative(file))));
}

/** Tracks the existing files that `globs` name exactly, which git may ignore. The result lists those that changed. */
export function watchNamedFiles(globs: readonly string[], { root, directory }: Repository): () => string[] {
  const hashFile = (path: string) => tryRealPath(path) && statSync(path).isFile() && hash('sha256', readFileSync(path));
  const paths = new Set(globs.flatMap((glob) => [resolve(directory, glob), resolve(root, `./${glob}`)]));
  const files = [...paths].map((path) => ({ path, original: hashFile(path) })).filter(({ original }) => original);
  return () =>
    files.filter(({ path, original }) => hashFile(path) !== original).map(({ path }) => relative(root, path));
}

/** Returns the repair prompt for changed protected `files`, or `undefined` if there are none. */
export function describeProtectedChanges(files: readonly string[]): string | undefined {
  if (files.length === 0) return undefined;
  const list = files.slice(0, MAX_LISTED_FILES).join(', ') + (files.length > MAX_LISTED_FILES ? ', …' : '');
  return `These files are protected and must not be changed, added or removed: ${list}. Put them back exactly as they were, and do the task without touching them.`;
}
