import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseShellCommands } from '@llmorch/process';
import type { ToolCall } from '@llmorch/protocol';
import type { ConversationPolicies } from './conversation-policies.ts';
import { getLevelDenyReason } from './level.ts';
import { parseReadPaths } from './read-only-commands.ts';

/** The deny and ask rules of the user's or the project's settings. */
export interface Protections {
  /** Paths or globs: absolute, or relative to `cwd` or `~`. They apply to both file tools and commands. */
  readonly denyRead?: readonly string[];
  readonly denyWrite?: readonly string[];
  /** Returns the reason, for the model, if a deny rule or hook denies `call`. `onPermission` cannot override it. */
  refuses?(call: ToolCall): string | undefined | Promise<string | undefined>;
  /** Returns whether an ask rule matches `call`. If so, only `onPermission` can allow the call. */
  asks?(call: ToolCall): boolean;
}

interface CallContext {
  /** Whether `onPermission` approved the call, which may then exceed the permission level. */
  readonly approved: boolean;
  /** Whether a sandbox applies the policy to each command. Otherwise a command is checked by its text. */
  readonly isSandboxed: boolean;
}

/** Returns the reason, for the model, if `protections` or the permission level deny `call`. */
export async function getDenyReason(
  policies: ConversationPolicies,
  protections: readonly Protections[],
  call: ToolCall,
  { approved, isSandboxed }: CallContext,
): Promise<string | undefined> {
  return (
    (await getProtectionDenyReason(protections, policies, call, approved)) ??
    (approved ? undefined : getLevelDenyReason(policies, call, isSandboxed)) ??
    (call.kind === 'command' && !isSandboxed ? getHiddenReadDenyReason(policies, call, approved) : undefined)
  );
}

/** Returns the reason if the user's or the project's settings deny `call`. `approved` satisfies only ask rules. */
async function getProtectionDenyReason(
  protections: readonly Protections[],
  { denyPolicy }: ConversationPolicies,
  call: ToolCall,
  approved: boolean,
): Promise<string | undefined> {
  const { kind, paths = [] } = call;
  const isDenied = (path: string) => (kind === 'read' ? !denyPolicy?.mayRead(path) : !denyPolicy?.mayWrite(path));
  const deniedPath = denyPolicy && (kind === 'read' || kind === 'edit') ? paths.find(isDenied) : undefined;
  if (deniedPath !== undefined) return formatPathDenial(deniedPath);
  for (const protection of protections) {
    const reason = await protection.refuses?.(call);
    if (reason !== undefined) return reason;
  }
  if (approved || !protections.some((protection) => protection.asks?.(call))) return undefined;
  return "The user's settings want a person to approve this call, and nobody is there. Go on without it.";
}

/** For unsandboxed commands: returns a deny reason if the literal arguments show that a hidden file would be read. */
async function getHiddenReadDenyReason(
  policies: ConversationPolicies,
  call: ToolCall,
  approved: boolean,
): Promise<string | undefined> {
  const directory = resolve(policies.settings.cwd, call.paths?.[0] ?? '.');
  const activePolicy = approved ? policies.denyPolicy : policies;
  const resolveExistingPaths = (words: readonly string[]) =>
    words.map((word) => resolve(directory, word)).filter(existsSync);
  for (const words of parseShellCommands(call.command ?? '') ?? []) {
    const deniedPath =
      policies.denyPolicy && resolveExistingPaths(words.slice(1)).find((path) => !policies.denyPolicy?.mayRead(path));
    if (deniedPath !== undefined) return formatPathDenial(deniedPath);
    for (const searchPath of resolveExistingPaths(listSearchedPaths(words))) {
      const hiddenPaths = (await activePolicy?.hiddenIn(searchPath)) ?? [];
      // By default, ripgrep skips dotfiles.
      const skipsDotfiles = words[0] === 'rg' && !words.some((word) => /^(--hidden|--glob|-\w*g)/.test(word));
      const [exposedPath] = hiddenPaths.filter(
        (path) => !(skipsDotfiles && path.slice(directory.length).includes('/.')),
      );
      if (exposedPath)
        return `That search would read ${exposedPath}, which is hidden from this task. Search a narrower path.`;
    }
  }
  return undefined;
}

function listSearchedPaths(words: readonly string[]): string[] {
  const [executable, ...args] = words;
  const isRecursiveSearch =
    executable === 'rg' ? !args.includes('--files') : executable === 'grep' && args.some(isRecursiveFlag);
  const operands = isRecursiveSearch ? parseReadPaths(words)?.filter((word) => !word.startsWith('-')) : undefined;
  if (!operands) return [];
  // The value of such a flag is not a path, and a search without a path covers the working directory.
  const flagValueCount = args.filter((arg) => /^(-\w*[eABCmgt]|--glob|--)$/.test(arg)).length;
  return operands.length > flagValueCount ? operands : ['.', ...operands];
}

const isRecursiveFlag = (arg: string) => /^-\w*r/.test(arg);
const formatPathDenial = (path: string) =>
  `The user's or the project's settings deny ${path}. Do not try it another way.`;
