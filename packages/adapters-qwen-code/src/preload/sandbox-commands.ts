// An ACP client can allow a command but not modify it, so the task's launcher is prepended at spawn time.
import { ChildProcess } from 'node:child_process';
import type { StateReader } from './session-state.ts';

interface InternalSpawnOptions {
  readonly file: string;
  /** `args[0]` is the executable name. */
  readonly args: readonly string[];
  readonly envPairs: readonly string[];
}

export function sandboxCommands(readState: StateReader, hiddenVariables: readonly string[]): void {
  // Every way to spawn a child process calls this method, except through a pseudo-terminal.
  const prototype: { spawn(options: InternalSpawnOptions): unknown } = Object(ChildProcess.prototype);
  const { spawn } = prototype;
  prototype.spawn = function (options) {
    const { file, args, envPairs } = options;
    if (!envPairs.includes('QWEN_CODE=1')) return spawn.call(this, options);
    return spawn.call(this, {
      ...options,
      file: '/bin/sh',
      args: ['sh', getLauncher(envPairs, readState), file, ...args.slice(1)],
      envPairs: envPairs.filter((pair) => !hiddenVariables.some((name) => pair.startsWith(`${name}=`))),
    });
  };

  // A trusted project's settings may enable a pseudo-terminal. The CLI falls back to pipes if the addon fails to load.
  const { dlopen } = process;
  process.dlopen = (...args) => {
    if (args[1].endsWith('pty.node')) throw new Error('Pseudo-terminals are disabled for commands.');
    return dlopen.apply(process, args);
  };
}

function getLauncher(envPairs: readonly string[], readState: StateReader): string {
  const getVariable = (name: string) => envPairs.find((pair) => pair.startsWith(`${name}=`))?.slice(name.length + 1);
  const launchers = Object.entries(readState(getVariable('QWEN_CODE_SESSION_ID') ?? '')?.launchers ?? {});
  // Older versions do not set the tool call id.
  const callId = getVariable('QWEN_CODE_TOOL_CALL_ID');
  const [launcher, otherLauncher] = new Set(launchers.flatMap(([id, path]) => (!callId || id === callId ? path : [])));
  if (!launcher || otherLauncher)
    throw new Error('This command was not allowed, or its launcher is ambiguous. Run one command at a time.');
  return launcher;
}
