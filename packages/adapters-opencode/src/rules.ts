import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readSettings } from '@llmorch/adapter-base';
import { defu } from 'defu';
import * as z from 'zod';
import { type Fork, getSettingsDirectoryNames, getSettingsFileNames } from './fork.ts';

// A misspelt action must fail validation instead of being ignored.
const actionSchema = z.enum(['allow', 'ask', 'deny']);
export const permissionSchema = z.union([
  actionSchema.transform((action) => ({ '*': action })),
  z.record(z.string(), z.union([actionSchema, z.record(z.string(), actionSchema)])),
]);
const agentSchema = z.object({ permission: permissionSchema, tools: z.record(z.string(), z.boolean()) }).partial();

/** The settings keys that contain permission rules. A task runs as the agent `build`, which is `code` in Kilo. */
export const rulesSchema = z
  .object({ ...agentSchema.shape, agent: z.object({ build: agentSchema, code: agentSchema }).partial() })
  .partial();

export interface OpencodeRule {
  /** A tool name or a wildcard pattern of tool names. */
  readonly permission: string;
  readonly pattern: string;
  readonly action: string;
}

/** All tools that write files share the `edit` permission. */
export const getToolPermission = (tool: string) => (/^(write|patch|apply_patch|multiedit)$/.test(tool) ? 'edit' : tool);

/** Returns the rules in the CLI's order, in which the last matching rule takes precedence. */
export function toRules({ agent, ...general }: z.output<typeof rulesSchema>): OpencodeRule[] {
  const expandRule = (permission: string, actions: string | Record<string, string>): OpencodeRule[] =>
    typeof actions === 'string'
      ? [{ permission, pattern: '*', action: actions }]
      : Object.entries(actions).map(([pattern, action]) => ({ permission, pattern, action }));
  return [general, agent?.build ?? {}, agent?.code ?? {}].flatMap(({ tools = {}, permission = {} }) => [
    ...Object.entries(tools).flatMap(([tool, enabled]) =>
      expandRule(getToolPermission(tool), enabled ? 'allow' : 'deny'),
    ),
    ...Object.entries(permission).flatMap(([name, actions]) => expandRule(name, actions)),
  ]);
}

/** Reads the permission rules from the project's settings files, whether or not the project is trusted. */
export function readProjectRules(fork: Fork, directories: readonly string[]): OpencodeRule[] {
  const names = [...getSettingsDirectoryNames(fork), ''].flatMap((subdirectory) =>
    getSettingsFileNames(fork).map((name) => join(subdirectory, name)),
  );
  const pathsByPrecedence = directories
    .toReversed()
    .flatMap((directory) => names.map((name) => join(directory, name)))
    .filter((path) => existsSync(path) && statSync(path).isFile());
  return toRules(defu({}, ...pathsByPrecedence.map((path) => readSettings(path, rulesSchema))));
}

/** Returns the last rule that matches `permission` and any of `subjects`. */
export function findMatchingRule(rules: readonly OpencodeRule[], permission: string, subjects: readonly string[]) {
  const matchesSubject = (pattern: string) => subjects.some((subject) => matchesWildcard(pattern, subject));
  return rules.findLast((rule) => matchesWildcard(rule.permission, permission) && matchesSubject(rule.pattern));
}

/** `*` matches any text, including "/", and `?` one character. `git *` also matches `git`. Not vulnerable to ReDoS. */
export function matchesWildcard(pattern: string, text: string): boolean {
  if (pattern.endsWith(' *') && matchesWildcard(pattern.slice(0, -2), text)) return true;
  let [patternIndex, textIndex, starIndex, backtrackIndex] = [0, 0, -1, 0];
  while (textIndex < text.length) {
    const character = pattern[patternIndex];
    if (character === '*') [starIndex, backtrackIndex] = [patternIndex++, textIndex];
    else if (character === '?' || character === text[textIndex])
      [patternIndex, textIndex] = [patternIndex + 1, textIndex + 1];
    else if (starIndex < 0) return false;
    else [patternIndex, textIndex] = [starIndex + 1, ++backtrackIndex];
  }
  return /^\**$/.test(pattern.slice(patternIndex));
}
