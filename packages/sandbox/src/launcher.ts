import { quoteShellWords, runCommand } from '@llmorch/process';
import { bubblewrapArguments } from './bubblewrap.ts';
import { ownFile } from './own-file.ts';
import { seatbeltProfile } from './seatbelt.ts';
import type { Walls } from './to-walls.ts';

export interface Mechanism {
  readonly name: 'bubblewrap' | 'seatbelt';
  readonly program: string;
}

/** A way to start programs inside a task's walls. They start in the folder and environment that the launcher is given. */
export interface Confinement {
  /** A script: `/bin/sh LAUNCHER PROGRAM ARG...`. */
  readonly launcher: string;
  argv(file: string, args: readonly string[]): { file: string; args: string[] };
  /** A line for a POSIX shell, which runs `command` confined in `shell`. */
  shell(command: string, shell?: string): string;
}

const SH = '/bin/sh';

export async function writeLauncher(mechanism: Mechanism, walls: Walls): Promise<Confinement> {
  // Git dies of a settings file that Seatbelt denies, and there is no way to give it another in that place.
  const env = {
    ...(mechanism.name === 'seatbelt' && !walls.filesOnly && { GIT_CONFIG_GLOBAL: '/dev/null' }),
    ...walls.env,
  };
  const variables = Object.entries(env).filter(([name]) => /^[A-Za-z_]\w*$/.test(name));
  const script = [
    ...variables.map(([name, value]) =>
      value === undefined ? `unset ${name}` : `export ${name}=${quoteShellWords([value])}`,
    ),

    `exec ${quoteShellWords([mechanism.program, ...(await argumentsFor(mechanism, walls))])} "$@"\n`,
  ];
  const launcher = ownFile(walls, script.join('\n'));
  return {
    launcher,
    argv: (file, args) => ({ file: SH, args: [launcher, file, ...args] }),
    shell: (command, shell = 'bash') => quoteShellWords([SH, launcher, shell, '-c', command]),
  };
}

async function argumentsFor({ name, program }: Mechanism, walls: Walls): Promise<string[]> {
  if (name === 'seatbelt') return ['-p', seatbeltProfile(walls)];
  const cache = walls.network && walls.rules.find((rule) => rule.cache);
  return bubblewrapArguments(walls, cache ? await canOverlay(program, cache.path) : false);
}

const overlays = new Map<string, Promise<boolean>>();

/** It takes bubblewrap 0.11, Linux 5.11 and a file system that allows it. */
function canOverlay(program: string, folder: string): Promise<boolean> {
  const args = [
    '--unshare-user-try',
    '--ro-bind',
    '/',
    '/',
    '--overlay-src',
    folder,
    '--tmp-overlay',
    folder,
    SH,
    '-c',
    '',
  ];
  return overlays.getOrInsertComputed(program, () =>
    runCommand({ file: program, args, cwd: '/', env: {} }).then(
      ({ code }) => code === 0,
      () => false,
    ),
  );
}
