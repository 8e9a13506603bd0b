import { dirname, isAbsolute, join, relative } from 'node:path';
import { getHomeDirectory, listProjectDirectories } from '@llmorch/adapter-base';
import type { ConversationSettings, Environment, ToolCall } from '@llmorch/protocol';
import { expandHome, isWithin } from '@llmorch/runtime';
import type { OpencodeRule } from './rules.ts';
import { findMatchingRule, getToolPermission, matchesWildcard, readProjectRules, toRules } from './rules.ts';
import { parseSimpleCommands } from './simple-commands.ts';
import { getOutputDirectory, type OpencodeUserConfig } from './user-config.ts';

const EXTERNAL_DIRECTORY = 'external_directory';
/** The argument that a tool's rules are matched against. */
const SUBJECT_ARGUMENTS = new Map([
  ['glob', 'pattern'],
  ['grep', 'pattern'],
  ['task', 'subagent_type'],
  ['skill', 'name'],
  ['webfetch', 'url'],
  ['websearch', 'query'],
]);

/** Applies the user's and the project's deny and ask rules separately, so that neither set overrides the other. */
export function toProtections(user: OpencodeUserConfig, settings: ConversationSettings, env: Environment) {
  const { cwd, permissions, onPermission } = settings;
  const home = getHomeDirectory(env);
  const directories = listProjectDirectories(cwd, home);
  const [root = cwd] = directories;
  const ruleSets = [toRules(user.settings), readProjectRules(user.fork, directories)].map((rules) =>
    rules.map((rule) => ({ ...rule, pattern: expandHome(rule.pattern.replace(/^\$HOME(?=\/|$)/, '~'), home) })),
  );
  const isDenying = ({ action }: OpencodeRule) => action === 'deny' || (action === 'ask' && !onPermission);

  /** Returns the CLI's rule lookups for a call. Each has the variants of one subject, to match against patterns. */
  function toRuleQueries({ name, kind, command = '', paths = [], input }: ToolCall) {
    const permission = kind === 'command' ? 'bash' : getToolPermission(name);
    const externalQueries = paths
      .filter((path) => !isWithin(root, path) && dirname(path) !== getOutputDirectory(user))
      .map((path) => ({ permission: EXTERNAL_DIRECTORY, subjects: [join(dirname(path), '*')] }));
    if (permission === 'read' || permission === 'edit') {
      return [...paths.map((path) => ({ permission, subjects: [relative(root, path), path] })), ...externalQueries];
    }
    const argument = Object(input)[SUBJECT_ARGUMENTS.get(name) ?? ''] ?? '*';
    const subjects = kind === 'command' ? parseSimpleCommands(command) : [String(argument)];
    return [...subjects.map((subject) => ({ permission, subjects: [subject] })), ...externalQueries];
  }

  function findRuleWithAction(action: string, call: ToolCall): OpencodeRule | undefined {
    const queries = ruleSets.some((rules) => rules.length > 0) ? toRuleQueries(call) : [];
    return ruleSets
      .flatMap((rules) => queries.map(({ permission, subjects }) => findMatchingRule(rules, permission, subjects)))
      .find((rule) => rule?.action === action);
  }

  /** Returns, for each rule set, the last `*` rule for `permission` and the rules after it. */
  const getEffectiveRules = (permission: string) =>
    ruleSets.map((rules) => {
      const matchingRules = rules.filter((rule) => matchesWildcard(rule.permission, permission));
      const lastWildcardIndex = matchingRules.findLastIndex(({ pattern }) => pattern === '*');
      return matchingRules.slice(Math.max(0, lastWildcardIndex));
    });
  const getDeniedGlobs = (permission: string) =>
    [permission, EXTERNAL_DIRECTORY]
      .flatMap((name) => getEffectiveRules(name).flat())
      .filter((rule) => isDenying(rule) && rule.pattern !== '*')
      .filter((rule) => rule.permission !== EXTERNAL_DIRECTORY || isAbsolute(rule.pattern))
      .map(({ pattern }) => toGlob(pattern, root));
  // A deny-by-default rule with exceptions cannot be expressed as a sandbox deny list.
  const isDeniedByDefault = (permission: string) =>
    getEffectiveRules(permission).some(
      ([first]) => first?.pattern === '*' && first.permission === permission && first.action === 'deny',
    );
  const areCommandsDenied =
    permissions !== 'full' && (isDeniedByDefault('read') || (permissions === 'edit' && isDeniedByDefault('edit')));

  return {
    denyRead: getDeniedGlobs('read'),
    denyWrite: getDeniedGlobs('edit'),
    refuses(call: ToolCall): string | undefined {
      const rule = findRuleWithAction('deny', call);
      if (rule)
        return `The user's or the project's settings deny ${rule.permission} "${rule.pattern}". Do not try it another way.`;
      return call.kind === 'command' && areCommandsDenied
        ? "The user's or the project's settings limit which files may be used, so use the file tools, not commands."
        : undefined;
    },
    asks: (call: ToolCall) => findRuleWithAction('ask', call) !== undefined,
    /** Whether the rules deny every call to `tool`. */
    isToolDenied: (tool: string) =>
      (tool === 'bash' && areCommandsDenied) ||
      getEffectiveRules(getToolPermission(tool)).some((rules) => rules[0]?.pattern === '*' && rules.every(isDenying)),
  };
}

/** In the CLI's patterns, `*` also matches path separators. */
function toGlob(pattern: string, root: string): string {
  const escapeGlob = (text: string) => text.replace(/[()[\]{}!+@|]/g, '\\$&');
  const glob = escapeGlob(pattern)
    .replace(/(^|\/)\*+(?=\/|$)/g, '$1**')
    .replace(/(^|\/)\*+(?=[^*/])/g, '$1**/*');
  return isAbsolute(glob) ? glob : `${escapeGlob(root)}/${glob}`;
}
