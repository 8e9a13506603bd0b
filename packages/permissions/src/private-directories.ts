import { tmpdir } from 'node:os';
import { basename, relative, sep } from 'node:path';
import { isWithin } from '@llmorch/runtime';
import { listChildren, resolveSymlinks, tryReadLink } from './file-system.ts';
import { findRule, type PathRule, toRule } from './rules.ts';

// If a root contains the home or temp directory, the home's dotfiles and other tasks' temp directories stay hidden.

const isPrivateInHome = (name: string) => name.startsWith('.') || (process.platform === 'darwin' && name === 'Library');
const isLlmorchTempName = (name: string) => name.startsWith('llmorch-');

/** Returns whether `path` is in a private directory that is a descendant of `root`. */
export function isPrivatePath(home: string, root: PathRule, path: string): boolean {
  const getChildName = (directory: string) =>
    (isWithin(root.path, directory) && isWithin(directory, path) && relative(directory, path).split(sep)[0]) || '';
  return isPrivateInHome(getChildName(home)) || isLlmorchTempName(getChildName(resolveSymlinks(tmpdir())));
}

/** Returns the rules that hide the existing private directories. */
export function createPrivateRules(home: string, roots: readonly PathRule[]): PathRule[] {
  const tempRoot = resolveSymlinks(tmpdir());
  const listNonRootChildren = (directory: string) =>
    listChildren(directory).filter((path) => !roots.some((root) => root.path === path));
  const hidden = findRule(roots, tempRoot)
    ? listNonRootChildren(tempRoot).filter((path) => isLlmorchTempName(basename(path)))
    : [];
  const access = findRule(roots, home)?.access;
  if (!access) return hidden.map(toRule('none'));
  // `home` itself is hidden, so that a command cannot create a shell startup file in it.
  const visible = listNonRootChildren(home).filter((path) => !isPrivateInHome(basename(path)) && !tryReadLink(path));
  return [...[...hidden, home].map(toRule('none')), ...visible.map(toRule(access))];
}
