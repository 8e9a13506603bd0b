import { isAbsolute, relative, resolve } from 'node:path';
import type { Protections } from '@llmorch/adapter-base';
import { expandHome, isWithin } from '@llmorch/runtime';
import type { CodexConfig } from './wire.ts';

const WORKSPACE_ROOT_PATTERN = /^:(workspace|project)_roots$/;

/** Returns the paths that the selected permission profiles deny, or make read-only inside `cwd`. */
export function getDeniedPaths(layers: readonly CodexConfig[], cwd: string, home: string): Protections {
  const entries = layers.flatMap(({ default_permissions: name }) => [...getFilesystemEntries(name, layers)]);
  const [denyRead, denyWrite]: [string[], string[]] = [[], []];
  for (const [key, access] of entries) {
    const [root = '', subpath = '.'] = key.split('\0');
    const base = WORKSPACE_ROOT_PATTERN.test(root) ? cwd : expandHome(root, home);
    // Ignore entries for `cwd` and its ancestors: the task's permission level determines access to them.
    const path = isAbsolute(base) ? resolve(base, subpath) : cwd;
    if (isWithin(path, cwd)) continue;
    const relativePath = isWithin(cwd, path) ? relative(cwd, path) : undefined;
    if (access === 'deny' || access === 'none') denyRead.push(relativePath ?? path);
    if (access === 'read' && relativePath) denyWrite.push(relativePath);
  }
  return { denyRead, denyWrite };
}

/** Merges the entries of profile `name` over the inherited ones. Each key is a root and a subpath, joined by NUL. */
function getFilesystemEntries(name: string | null | undefined, layers: readonly CodexConfig[], visited: string[] = []) {
  const entries = new Map<string, unknown>();
  if (!name || visited.includes(name)) return entries;
  for (const profile of layers.flatMap(({ permissions }) => permissions?.[name] ?? [])) {
    for (const [key, access] of getFilesystemEntries(profile.extends, layers, [...visited, name]))
      entries.set(key, access);
    for (const [root, value] of Object.entries(profile.filesystem ?? {})) {
      const subpathEntries = typeof value === 'object' ? Object.entries(value ?? {}) : [['.', value]];
      for (const [path, access] of subpathEntries) entries.set(`${root}\0${path}`, access);
    }
  }
  return entries;
}
