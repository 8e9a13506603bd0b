import { resolve } from 'node:path';
import { expandHome } from '@llmorch/runtime';
import picomatch from 'picomatch';
import { listAncestors, resolveSymlinks } from './file-system.ts';

/** The paths and globs of deny rules. Each also covers its descendants. */
export interface DenyList {
  /** The patterns as literal real paths. */
  readonly paths: readonly string[];
  /** Undefined if there are no globs. */
  readonly matches?: (path: string) => boolean;
  covers(path: string): boolean;
}

export function createDenyList(patterns: readonly string[], cwd: string, home: string): DenyList {
  const paths: string[] = [];
  const globs: ((path: string) => boolean)[] = [];
  for (const pattern of patterns) {
    const rootPattern = pattern.replace(/(?<=.)\/\*\*$/, '');
    const { base, glob } = picomatch.scan(rootPattern, { unescape: true });
    const resolvePath = (path: string) => resolveSymlinks(resolve(cwd, expandHome(path, home)));
    // A directory can be named `[id]`, so a glob also matches itself literally.
    paths.push(resolvePath(rootPattern));
    if (!glob) continue;
    const directory = resolvePath(base);
    const prefix = directory === '/' ? directory : `${directory}/`;
    const isMatch = picomatch(glob, { dot: true });
    globs.push((path) => path.startsWith(prefix) && isMatch(path.slice(prefix.length)));
  }
  const matches = globs.length > 0 ? (path: string) => globs.some((isMatch) => isMatch(path)) : undefined;
  return {
    paths,
    matches,
    covers: (path) =>
      patterns.length > 0 && listAncestors(path).some((ancestor) => paths.includes(ancestor) || matches?.(ancestor)),
  };
}
