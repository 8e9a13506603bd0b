import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { findMarkedProcesses, type MarkedProcesses, quoteShellWords } from '@llmorch/process';
import type { ConversationSettings } from '@llmorch/protocol';
import type { ConfineOptions, Policy, Sandbox } from '@llmorch/sandbox';
import type { Launcher } from '../access.ts';

/** Creates launchers for one conversation's commands, and identifies their processes by an environment marker. */
interface CommandTracker {
  readonly env: Readonly<Record<string, string>>;
  createSandboxedLauncher(sandbox: Sandbox, policy: Policy, options: Omit<ConfineOptions, 'env'>): Promise<Launcher>;
  getUnsandboxedLauncher(): Launcher;
  /** Returns whether any process of a command is still running. Scans the system's process table. */
  isAnyAlive(): Promise<boolean>;
  /** Terminates the processes of all commands, and resolves when they have exited. */
  stop(): Promise<void>;
  close(): Promise<void>;
}

export function createCommandTracker({ passEnv }: ConversationSettings, tempDirectory: string): CommandTracker {
  const id = randomBytes(12).toString('hex');
  const env = { ...passEnv, LLMORCH_TASK: id };
  const scriptPath = join(tempDirectory, `launch-${id}`);
  let markedProcesses: MarkedProcesses | undefined;
  let unsandboxedLauncher: Launcher | undefined;

  function createLauncher(path: string, confined: boolean): Launcher {
    markedProcesses ??= findMarkedProcesses(`LLMORCH_TASK=${id}`);
    return {
      confined,
      path,
      argv: (file, args) => ({ file: '/bin/sh', args: [path, file, ...args] }),
      shell: (command, shell = 'bash') => quoteShellWords(['/bin/sh', path, shell, '-c', command]),
    };
  }

  const stopProcesses = async () => markedProcesses?.terminate();

  return {
    env,
    createSandboxedLauncher: async (sandbox, policy, options) =>
      createLauncher((await sandbox.confine(policy, { ...options, env })).launcher, true),
    getUnsandboxedLauncher() {
      if (unsandboxedLauncher) return unsandboxedLauncher;
      // The variables are written to a file, because command-line arguments are visible to all local users.
      const exports = Object.entries(env).map(([name, value]) => `export ${name}=${quoteShellWords([value])}\n`);
      writeFileSync(scriptPath, `${exports.join('')}exec "$@"\n`, { mode: 0o600 });
      unsandboxedLauncher = createLauncher(scriptPath, false);
      return unsandboxedLauncher;
    },
    isAnyAlive: async () => (await markedProcesses?.isAnyAlive()) ?? false,
    stop: stopProcesses,
    async close() {
      if (unsandboxedLauncher) await rm(scriptPath, { force: true });
      await stopProcesses();
    },
  };
}
