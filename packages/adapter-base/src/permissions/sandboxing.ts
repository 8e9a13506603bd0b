import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { delimiter, isAbsolute } from 'node:path';
import { getMaxPermissionLevel, toPolicyOptions } from '@llmorch/permissions';
import type { SpawnOptions } from '@llmorch/process';
import { type ConversationSettings, createInputError, LlmorchError } from '@llmorch/protocol';
import { tryRealPath } from '@llmorch/runtime';
import { createPolicy, findSandbox, type NoSandbox, type Sandbox } from '@llmorch/sandbox';
import type { Launch, LaunchContext } from '../adapter.ts';
import type { ProviderSetup } from '../installation.ts';
import { message } from '../messages.ts';

export type SandboxLookup = Promise<Sandbox | NoSandbox> | undefined;

/** Starts the sandbox self-test, so that it runs in parallel with CLI startup. */
export function startSandboxLookup({ adapter, options }: ProviderSetup, binary: string): SandboxLookup {
  if (!adapter.confines) return undefined;
  const lookup = findSandbox({ searchPath: [options.env?.PATH, process.env.PATH].join(delimiter), codex: binary });
  lookup.catch(() => {});
  return lookup;
}

/** Returns whether the task sets `allowCommands` below `full` without opting out through `sandbox: false`. */
export function needsSandbox({ permissions, allowCommands, sandbox }: ConversationSettings): boolean {
  return permissions !== 'full' && allowCommands.length > 0 && sandbox !== false;
}

/** Returns the sandbox, or `undefined` if it is disabled or unavailable. Throws if the task requires a missing one. */
export async function resolveSandbox(
  lookup: SandboxLookup,
  settings: ConversationSettings,
): Promise<Sandbox | undefined> {
  const result = settings.sandbox === false ? undefined : await lookup;
  if (!result || result.available) return result;
  if (needsSandbox(settings)) throw createInputError(message('agent.needsSandbox', { reason: result.reason }));
  return undefined;
}

/** Returns the settings that are fixed for the lifetime of a sandboxed process. */
export function getProcessKey(settings: ConversationSettings): unknown {
  const { cwd, permissions, allowRead, allowWrite, sandbox, passEnv = {} } = settings;
  const passEnvHash =
    Object.keys(passEnv).length > 0 && createHash('sha256').update(JSON.stringify(passEnv)).digest('hex');
  if (permissions === 'full' || sandbox === false) return passEnvHash;
  // Mounts bind to the inode, not the path, so a recreated directory needs a new process.
  const stats = statSync(cwd, { throwIfNoEntry: false });
  return [
    passEnvHash,
    cwd,
    stats?.ino,
    stats?.birthtimeMs,
    getMaxPermissionLevel(settings),
    allowRead ?? [],
    allowWrite ?? [],
  ];
}

/** Wraps `spawnOptions` to run the whole agent in the sandbox, if the permission level or `hidden` requires it. */
export async function applyProcessSandbox(
  { adapter, provider }: ProviderSetup,
  { settings, env, scratch }: LaunchContext,
  { readable = [], writable = [], hidden = [] }: Launch,
  spawnOptions: SpawnOptions,
  sandbox: Sandbox | undefined,
): Promise<{ spawnOptions: SpawnOptions; close?(): Promise<unknown> }> {
  if (adapter.confines !== 'process') return { spawnOptions };
  const optionsWithPassEnv = { ...spawnOptions, env: { ...spawnOptions.env, ...settings.passEnv } };
  const [path] = hidden;
  if (path && !sandbox) throw new LlmorchError('not_allowed', message('agent.cannotHide', { provider, path }));
  if (!sandbox || (settings.permissions === 'full' && !path)) return { spawnOptions: optionsWithPassEnv };
  const options = toPolicyOptions({ settings, env, settingsNames: adapter.settingsNames });
  const policy = createPolicy({ ...options, permissions: getMaxPermissionLevel(settings), denyRead: hidden });
  const resolveExistingPaths = (paths: readonly string[]) =>
    paths.filter(isAbsolute).flatMap((path) => tryRealPath(path) ?? []);
  try {
    const { argv } = await sandbox.confineAgent(policy, {
      readable: resolveExistingPaths([...readable, spawnOptions.file]),
      writable: resolveExistingPaths([...writable, scratch]),
    });
    // Each turn quarantines its own files. Files created in `cwd` between turns are the user's.
    await policy.sweep();
    return {
      spawnOptions: { ...optionsWithPassEnv, ...argv(spawnOptions.file, spawnOptions.args) },
      close: () => policy.close(),
    };
  } catch (error) {
    await policy.close();
    throw error;
  }
}
