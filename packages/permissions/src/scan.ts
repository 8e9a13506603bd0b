import { chmodSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { resolveSymlinks, tryLstat, tryReadLink } from './file-system.ts';
import { createRepositoryConfigRules } from './git-config.ts';
import { createPrivateRules } from './private-directories.ts';
import { findRule, getRuleAccess, type PathRule, toRule } from './rules.ts';
import { isConfigPath, isSecretPath, type PathScope } from './scope.ts';
import { type DirectoryListing, walkDirectories } from './walk.ts';

/** The exceptions to a scope's rules that a scan of its roots finds. */
export interface ScanResult {
  /** Real paths. */
  readonly hidden: ReadonlySet<string>;
  readonly readOnly: readonly string[];
  /** Rules for the config files of nested repositories. */
  readonly replacements: readonly PathRule[];
  /** The non-writable entries of writable directories. The value is the target if the entry is a symlink. */
  readonly protectedEntries: ReadonlyMap<string, string | undefined>;
}

/** `afterCommands` restores access to unreadable directories, in which a command could hide files that it created. */
export async function scanScope(scope: PathScope, afterCommands = false): Promise<ScanResult> {
  const { cwd, home, roots, denyRead, denyWrite } = scope;
  const privateRules = createPrivateRules(home, roots);
  const rules = [...scope.rules, ...privateRules];
  const exceptions = scope.rules.filter((rule) => !roots.includes(rule));
  const hidden = [...denyRead.paths];
  const readOnly = [
    ...denyWrite.paths,
    ...exceptions.filter(({ access }) => access === 'read').map(({ path }) => path),
  ];
  const gitConfigFiles: string[] = [];
  const skip = new Set([...rules.map(({ path }) => path), ...hidden]);
  const hasGlobs = denyRead.matches ?? denyWrite.matches;

  function matchGlobs({ path, names }: DirectoryListing): void {
    for (const childPath of hasGlobs ? names.map((name) => join(path, name)) : []) {
      if (denyRead.matches?.(childPath)) hidden.push(childPath);
      if (denyWrite.matches?.(childPath)) readOnly.push(childPath);
    }
  }

  const startPaths = new Set([...roots, ...privateRules].map(({ path }) => path));
  for (const start of startPaths) {
    const root = findRule(roots, start);
    if (!root || getRuleAccess(rules, start) === 'none') continue;
    const unlock = afterCommands && root.access === 'write' ? restoreOwnerAccess : undefined;
    if (isSecretPath(root, start)) hidden.push(start);
    if (isConfigPath(root, start)) readOnly.push(start);
    await walkDirectories(start, { skip, unlock }, (listing) => {
      if (listing.isUnreadable) hidden.push(listing.path);
      for (const path of listing.secrets) if (!startPaths.has(path) && isSecretPath(root, path)) hidden.push(path);
      for (const path of listing.sockets) if (!startPaths.has(path)) hidden.push(path);
      for (const path of listing.configPaths)
        if (!startPaths.has(path) && isConfigPath(root, path)) readOnly.push(path);
      for (const path of listing.configPaths) if (basename(path) === '.git') gitConfigFiles.push(join(path, 'config'));
      matchGlobs(listing);
    });
  }
  // At `full`, only the deny globs are matched, and only in `cwd`.
  if (roots.length === 0 && hasGlobs) await walkDirectories(cwd, { skip }, matchGlobs);

  const isInWritableDirectory = (path: string) => getRuleAccess(rules, dirname(path)) === 'write' && tryLstat(path);
  const protectedPaths = [...readOnly, ...hidden.filter(denyRead.covers)].filter(isInWritableDirectory);
  return {
    hidden: new Set(hidden.map(resolveSymlinks)),
    readOnly: readOnly.map(resolveSymlinks).filter((path) => getRuleAccess(rules, path) === 'write'),
    replacements: createRepositoryConfigRules(
      gitConfigFiles.filter((path) => !startPaths.has(path) && resolveSymlinks(path) === path),
    ),
    protectedEntries: new Map(protectedPaths.map((path) => [path, tryReadLink(path)])),
  };
}

/** Returns the scope's current rules, followed by the exceptions of a scan. */
export function applyScanResult(scope: PathScope, { hidden, readOnly, replacements }: ScanResult): PathRule[] {
  const applyDenyLists = (rule: PathRule): PathRule => {
    if (scope.denyRead.covers(rule.path)) return toRule('none')(rule.path);
    return rule.access === 'write' && scope.denyWrite.covers(rule.path) ? toRule('read')(rule.path) : rule;
  };
  const rules = [
    ...scope.rules,
    ...createPrivateRules(scope.home, scope.roots),
    ...readOnly.map(toRule('read')),
    ...replacements,
  ];
  return [...rules.map(applyDenyLists), ...[...hidden].map(toRule('none'))];
}

function restoreOwnerAccess(directory: string): void {
  const entry = tryLstat(directory);
  if (entry && entry.uid === process.getuid?.()) chmodSync(directory, entry.mode | 0o500);
}
