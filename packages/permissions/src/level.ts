import { resolve } from 'node:path';
import { parseShellCommands } from '@llmorch/process';
import type { ConversationSettings, ToolCall } from '@llmorch/protocol';
import { canWrite } from './can-write.ts';
import type { ConversationPolicies } from './conversation-policies.ts';
import { parseReadPaths, READ_ONLY_COMMANDS_TEXT } from './read-only-commands.ts';
import { isSafeRepository } from './repository.ts';

const DENIAL_SUFFIX = 'Do not try it another way. Go on without it, and say so in your answer.';

/** Returns the reason, for the model, if the permission level denies `call`. `isSandboxed` applies to commands. */
export function getLevelDenyReason(
  policies: ConversationPolicies,
  call: ToolCall,
  isSandboxed: boolean,
): string | undefined {
  const { permissions, allowNetwork, allowWrite, mcpServers } = policies.settings;
  if (permissions === 'full') return undefined;
  const { kind, paths = [] } = call;
  const denyUnless = (allowed: unknown, reason: string) => (allowed ? undefined : `${reason} ${DENIAL_SUFFIX}`);
  switch (kind) {
    case 'think':
      return undefined;
    case 'read': {
      const unreadablePath = paths.find((path) => !policies.mayRead(path));
      return denyUnless(
        unreadablePath === undefined,
        `This task may not read ${unreadablePath}: it is outside the project, or a secret.`,
      );
    }
    case 'edit': {
      const [unwritablePath] =
        paths.length > 0 ? paths.filter((path) => !policies.mayWrite(path)) : ['an unnamed file'];
      const rule = canWrite({ permissions, allowWrite })
        ? "it may change its working folder, but not .git, an agent's settings or a secret"
        : 'it may only read';
      return denyUnless(unwritablePath === undefined, `This task may not write ${unwritablePath}: ${rule}.`);
    }
    case 'command':
      if (isSandboxed || canRunUnsandboxed(policies, call)) return undefined;
      return `This task has no sandbox, so it may not run that command. ${describeUnsandboxedCommands(policies.settings)}`;
    case 'web':
      return denyUnless(allowNetwork, 'This task may not use the network.');
    case 'mcp':
      return denyUnless(Object.hasOwn(mcpServers, call.server ?? ''), 'This task was not given that MCP server.');
    default:
      return denyUnless(false, `This task may not use the tool ${call.name}.`);
  }
}

/** Returns text for the model that lists the commands allowed without a sandbox. */
export function describeUnsandboxedCommands({ allowCommands }: Pick<ConversationSettings, 'allowCommands'>): string {
  const allowedCommands = allowCommands.map((entry) => `\`${entry}\``).join(', ');
  const readOnlyText = `You may run ${READ_ONLY_COMMANDS_TEXT}, with plain arguments: no globs, variables, redirections or cd.`;
  return allowedCommands ? `${readOnlyText} You may also run: ${allowedCommands}.` : readOnlyText;
}

/** Returns whether every command in `command` is known to be read-only, in any directory. */
export function isReadOnlyCommand({ command = '' }: ToolCall): boolean {
  const commands = parseShellCommands(command);
  return Boolean(commands?.length && commands.every(parseReadPaths));
}

/** Returns whether `call` is read-only and has no absolute or `..` path, which could reach the temp directory. */
export function isLocalReadOnlyCommand(call: ToolCall): boolean {
  return (
    isReadOnlyCommand(call) &&
    !parseShellCommands(call.command ?? '')
      ?.flat()
      .some((word) => /^\/|\.\./.test(word))
  );
}

/** Splits an `allowCommands` entry into words. Returns `undefined` unless `entry` is a single simple command. */
export function parseCommandPrefix(entry: string): string[] | undefined {
  const commands = parseShellCommands(entry);
  return commands?.length === 1 ? commands[0] : undefined;
}

/** Returns whether a sandboxed command gets network access. A listed one may be combined only with `cd` or filters. */
export function hasNetworkAccess(settings: ConversationSettings, { command = '' }: ToolCall): boolean {
  if (settings.allowNetwork) return true;
  const commands = (settings.allowCommands.length > 0 && parseShellCommands(command)) || [];
  const unlistedCommands = commands.filter((words) => !matchesAllowCommands(settings, words));
  const isCdOrFilter = (words: string[]) => words[0] === 'cd' || (words[0] !== 'git' && parseReadPaths(words));
  return unlistedCommands.length < commands.length && unlistedCommands.every(isCdOrFilter);
}

function matchesAllowCommands({ allowCommands }: ConversationSettings, words: readonly string[]): boolean {
  return allowCommands.some((entry) => parseCommandPrefix(entry)?.every((word, index) => word === words[index]));
}

function canRunUnsandboxed(policies: ConversationPolicies, { command = '', paths: [commandCwd = '.'] = [] }: ToolCall) {
  const { settings } = policies;
  const commands = parseShellCommands(command);
  if (!commands?.length || !policies.mayRead(commandCwd)) return false;
  const directory = resolve(settings.cwd, commandCwd);
  // A subdirectory can imitate a repository whose config runs executables.
  const isInSafeRepository = () => directory === settings.cwd && isSafeRepository(directory);
  const readsOnlyAllowedPaths = (words: string[]) =>
    parseReadPaths(words)?.every((path) => policies.mayRead(path, directory)) &&
    (words[0] !== 'git' || isInSafeRepository());
  return commands.every((words) => matchesAllowCommands(settings, words) || readsOnlyAllowedPaths(words));
}
