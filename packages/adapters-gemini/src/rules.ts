import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { getHomeDirectory, isSmallFile, readSettings } from '@llmorch/adapter-base';
import type { Environment } from '@llmorch/protocol';
import { expandHome } from '@llmorch/runtime';
import { parse, stringify } from 'smol-toml';
import * as z from 'zod';
import { ASK_RULES_SUBAGENT } from './preload/session-channel.ts';
import { getUserDirectory, readUserSettings, restrictionsSchema } from './user-home.ts';

const ruleSchema = z.looseObject({
  toolName: z.union([z.string(), z.array(z.string())]).optional(),
  argsPattern: z.string().optional(),
  modes: z.array(z.string()).optional(),
  decision: z.string(),
  priority: z.number(),
});
const fileSchema = z.object({ rule: z.array(ruleSchema).default([]) });
const projectSchema = z.object({ tools: restrictionsSchema.optional() });

export type GeminiRule = z.infer<typeof ruleSchema>;
/** Rules grouped by file. The CLI ignores a file that has one invalid rule, so files are not merged. */
type RuleFiles = readonly (readonly GeminiRule[])[];

const MAX_PRIORITY = 999;
/** The user's rules get a higher priority than this. */
const ASK_PRIORITY = 1;

const BASE_RULES = [
  { toolName: '*', decision: 'ask_user', priority: ASK_PRIORITY - 1 },
  // Without `argsPattern`, the CLI runs commands that it classifies as safe without a permission request.
  { toolName: 'run_shell_command', argsPattern: '.', decision: 'ask_user', priority: ASK_PRIORITY },
  // The CLI sends no permission requests for a subagent's tool calls.
  { toolName: 'invoke_agent', decision: 'deny', priority: MAX_PRIORITY },
];

export function readUserRules(env: Environment): RuleFiles {
  const { policyPaths = [], tools } = readUserSettings(env);
  const configuredPaths = policyPaths.map((path) => resolve(expandHome(path, getHomeDirectory(env))));
  return [...[join(getUserDirectory(env), 'policies'), ...configuredPaths].flatMap(readPolicyFiles), toRules(tools)];
}

/** Returns only the project's deny and ask rules, with a higher priority than the user's allow rules. */
export function readProjectRules(cwd: string): RuleFiles {
  const directory = join(cwd, '.gemini');
  if (!existsSync(directory)) return [];
  const settingsPath = join(directory, 'settings.json');
  const tools = isSmallFile(settingsPath) ? readSettings(settingsPath, projectSchema).tools : undefined;
  return [...readPolicyFiles(join(directory, 'policies')), toRules(tools)]
    .map((rules) => rules.flatMap((rule) => (rule.decision === 'allow' ? [] : { ...rule, priority: MAX_PRIORITY })))
    .filter((rules) => rules.length > 0);
}

function readPolicyFiles(path: string): RuleFiles {
  if (!existsSync(path)) return [];
  const files = statSync(path).isDirectory() ? readdirSync(path).map((name) => join(path, name)) : [path];
  return files
    .filter((file) => file.endsWith('.toml') && isSmallFile(file))
    .map((file) => readSettings(file, fileSchema, parse).rule);
}

function toRules({ exclude = [], confirmationRequired = [] }: z.infer<typeof restrictionsSchema> = {}): GeminiRule[] {
  const createRuleMapper = (decision: string) => (entry: string) => {
    const [, toolName = entry, commandPrefix] = /^(run_shell_command)\((.+)\)$/.exec(entry) ?? [];
    return { toolName, ...(commandPrefix && { commandPrefix }), decision, priority: MAX_PRIORITY };
  };
  return [...exclude.map(createRuleMapper('deny')), ...confirmationRequired.map(createRuleMapper('ask_user'))];
}

/** Returns policy files, by path, that require a permission request for every call that no rule denies. */
export function toPolicyFiles(userRules: RuleFiles, projectRules: RuleFiles): Record<string, string> {
  const raisePriority = (rule: GeminiRule) => ({
    ...rule,
    priority: Math.min(rule.priority + ASK_PRIORITY + 1, MAX_PRIORITY - 2),
  });
  const ruleFiles = [...userRules.map((rules) => rules.map(raisePriority)), ...projectRules];
  const files = [BASE_RULES, ...ruleFiles.map((rules) => rules.map(toRestrictiveRule))];
  return Object.fromEntries(files.map((rule, index) => [`policies/${index}.toml`, stringify({ rule })]));
}

function toRestrictiveRule(rule: GeminiRule): GeminiRule {
  if (rule.decision === 'deny') return rule;
  const hasPattern = rule.argsPattern || rule.commandRegex || Object(rule.commandPrefix ?? '').length > 0;
  const ruleWithPattern = { ...rule, ...(!hasPattern && { argsPattern: '.' }) };
  // An allow rule may be an exception to a deny rule, so it is converted to `ask_user` instead of removed.
  if (rule.decision === 'allow') return { ...ruleWithPattern, decision: 'ask_user' };
  return { ...ruleWithPattern, decision: 'deny', subagent: ASK_RULES_SUBAGENT };
}
