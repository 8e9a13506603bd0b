import { isAbsolute, join, relative, resolve } from 'node:path';
import { canWrite } from '@llmorch/permissions';
import { splitCommandLine } from '@llmorch/process';
import { LlmorchError, type Message, permissionLevels } from '@llmorch/protocol';
import { isWithin, tryRealPath } from '@llmorch/runtime';
import type { Caps } from './caps-schema.ts';
import { message } from './messages.ts';
import type { Task } from './task.ts';

interface CapsContext {
  task: Task;
  caps: Caps;
  /** Throws `not_allowed`, with the name of the `setting` that would allow the task. */
  reject(what: Message, setting: keyof Caps): never;
}

/** A function throws if the field's value exceeds the caps. */
type CapRule<Value> = 'free' | 'mapped' | ((value: Value, context: CapsContext) => void);

/** For an option that can bypass the other caps. */
function requireFullLevel(option: string, applies: unknown, { caps, reject }: CapsContext): void {
  if (applies && caps.permissions !== 'full') reject(message('caps.needsFull', { option }), 'permissions');
}

function requireCap(setting: 'allowNetwork' | 'sandbox', value: boolean, { caps, reject }: CapsContext): void {
  if (caps[setting] !== value && caps.permissions !== 'full')
    reject(message('caps.option', { option: setting }), setting);
}

function requireAllowedCommand(argv: readonly string[] | undefined, context: CapsContext, text?: string): void {
  const { caps, reject } = context;
  const command = text ?? argv?.join(' ') ?? '';
  const isPrefix = (prefix: string) => parseSimpleCommand(prefix)?.every((word, index) => argv?.[index] === word);
  if (!caps.commands.some(isPrefix)) reject(message('caps.command', { command }), 'commands');
}

function parseSimpleCommand(command: string): string[] | undefined {
  const { words, syntax } = splitCommandLine(command.trim());
  return syntax || words.length === 0 ? undefined : words;
}

/** The type requires a rule for every task field. `mapped` fields are paths, which `admit` checks. */
const RULES: { [Field in keyof Required<Task>]: CapRule<NonNullable<Task[Field]>> } = {
  permissions(asked, { caps, reject }) {
    if (permissionLevels.indexOf(asked) <= permissionLevels.indexOf(caps.permissions)) return;
    reject(message('caps.permissions', { asked, cap: caps.permissions }), 'permissions');
  },
  setup: requireAllowedCommand,
  verify: requireAllowedCommand,
  allowCommands(commands, context) {
    for (const command of commands) requireAllowedCommand(parseSimpleCommand(command), context, command);
  },
  mcpServers(servers, context) {
    for (const server of Object.values(servers)) {
      // A URL gives network access, and an environment variable can inject code, as `LD_PRELOAD` does.
      requireFullLevel('mcpServers', 'url' in server || server.env, context);
      if ('command' in server) requireAllowedCommand([server.command, ...(server.args ?? [])], context);
    }
  },
  allowNetwork: (enabled, context) => enabled && requireCap('allowNetwork', true, context),
  sandbox: (enabled, context) => enabled || requireCap('sandbox', false, context),
  passEnv(names, { caps, reject }) {
    const variable = names.find((name) => !caps.passEnv.includes(name));
    if (variable) reject(message('caps.variable', { variable }), 'passEnv');
  },
  trustProject: (enabled, context) => requireFullLevel('trustProject', enabled, context),
  // The id could belong to another caller's conversation.
  resume: (_, context) => requireFullLevel('resume', true, context),
  // `setup` is not sandboxed, and `base` could be a commit that an agent wrote.
  base: (_, context) => requireFullLevel('base', context.task.setup, context),

  cwd: 'mapped',
  attachments: 'mapped',
  allowRead: 'mapped',
  allowWrite: 'mapped',

  id: 'free',
  prompt: 'free',
  meta: 'free',
  model: 'free',
  effort: 'free',
  systemPrompt: 'free',
  schema: 'free',
  providers: 'free',
  prefer: 'free',
  needs: 'free',
  timeouts: 'free',
  escalate: 'free',
  resumable: 'free',
  repairs: 'free',
  protect: 'free',
  worktree: 'free',
  branch: 'free',
  commitMessage: 'free',
};

/**
 * Returns `task` with local paths, or throws `not_allowed`. `cwd` may remain unset if the task needs no directory.
 * `section` is the config section of `caps`, for error messages.
 */
export function admit(task: Task, base: string, caps: Caps, section = 'worker'): Task {
  function reject(what: Message, setting: keyof Caps): never {
    throw new LlmorchError('not_allowed', message('caps.refused', { what, setting: `${section}.${setting}` }));
  }
  const context = { task, caps, reject };
  for (const [field, rule] of Object.entries(RULES)) {
    const value = task[field as keyof Task];
    if (value !== undefined && typeof rule === 'function') rule(value as never, context);
  }

  const allowedDirectories = Object.values(caps.folders);
  const toAllowedPath = (path: string) =>
    resolveWithinRoots(allowedDirectories, toLocalPath(path, caps)) ??
    reject(message('caps.path', { path }), 'folders');
  const { permissions, worktree, verify, cwd } = task;

  function mapGrantedPaths(setting: 'allowRead' | 'allowWrite', roots: string[]): string[] | undefined {
    return task[setting]?.map((path) => {
      // The path is relative to a worktree that does not exist yet, so it cannot be checked.
      const isWorktreeRelative = worktree && !isAbsolute(path);
      requireFullLevel(setting, isWorktreeRelative, context);
      if (isWorktreeRelative) return path;
      const submitterPath = resolve(cwd ?? base, path);
      const localPath = toLocalPath(submitterPath, caps) ?? submitterPath;
      return caps.permissions === 'full'
        ? localPath
        : (resolveWithinRoots(roots, localPath) ?? reject(message('caps.path', { path }), setting));
    });
  }

  const needsDirectory = cwd !== undefined || canWrite({ permissions }) || worktree || verify;
  return {
    ...task,
    cwd: needsDirectory ? toAllowedPath(cwd ?? base) : resolveWithinRoots(allowedDirectories, toLocalPath(base, caps)),
    attachments: task.attachments?.map(toAllowedPath),
    allowRead: mapGrantedPaths('allowRead', [...caps.allowRead, ...caps.allowWrite]),
    allowWrite: mapGrantedPaths('allowWrite', caps.allowWrite),
  };
}

/** Maps a path of the submitter to a local path, by the longest matching entry of `folders`. */
function toLocalPath(path: string, { folders }: Caps): string | undefined {
  const [match] = Object.entries(folders)
    .filter(([submitterPath]) => isWithin(submitterPath, path))
    .sort(([a], [b]) => b.length - a.length);
  return match && join(match[1], relative(match[0], path));
}

/** Returns the real path of `path` if it is within one of `roots`, which excludes a symlink that escapes them. */
function resolveWithinRoots(roots: readonly string[], path: string | undefined): string | undefined {
  const real = path && tryRealPath(path);
  return real && roots.some((root) => isWithin(tryRealPath(root) ?? root, real)) ? real : undefined;
}
