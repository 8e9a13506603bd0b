import { isWithin } from '@llmorch/runtime';
import { listAncestors } from './file-system.ts';

export type PathAccess = 'none' | 'read' | 'write';

/** The access to `path` and its descendants, unless a deeper rule overrides it. A path without a rule is hidden. */
export interface PathRule {
  readonly path: string;
  readonly access: PathAccess;
  /** Marks a download cache. Commands with network access can write to it, and their writes are discarded. */
  readonly cache?: boolean;
  /** The content that commands read instead of a hidden file, if the sandbox mechanism supports that. */
  readonly replacement?: string;
}

export const toRule =
  (access: PathAccess) =>
  (path: string): PathRule => ({ path, access });

/** Returns the deepest rule that covers `path`. Among rules for the same path, the last takes precedence. */
export function findRule(rules: readonly PathRule[], path: string): PathRule | undefined {
  let deepestRule: PathRule | undefined;
  for (const rule of rules)
    if (isWithin(rule.path, path) && rule.path.length >= (deepestRule?.path.length ?? 0)) deepestRule = rule;
  return deepestRule;
}

export function getRuleAccess(rules: readonly PathRule[], path: string): PathAccess {
  return findRule(rules, path)?.access ?? 'none';
}

/** Sorts `rules` with ancestors first and removes redundant ones, because each costs a mount per command. */
export function simplifyRules(rules: readonly PathRule[]): PathRule[] {
  const rulesByPath = new Map(rules.map((rule) => [rule.path, rule]));
  const retained = new Map<string, PathRule>();
  for (const rule of [...rulesByPath.values()].sort((a, b) => a.path.length - b.path.length)) {
    const parentRule = retained.get(listAncestors(rule.path).find((path) => retained.has(path)) ?? '');
    if ((parentRule?.access ?? 'none') !== rule.access || rule.replacement !== undefined) retained.set(rule.path, rule);
  }
  return [...retained.values()];
}
