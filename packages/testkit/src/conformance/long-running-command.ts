import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { constants, openSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { writeFiles } from '../recipes/recipe.ts';
import { createUniqueToken } from './test-context.ts';

/**
 * Creates a command that runs in `directory` for longer than the suite's timeout. It keeps a named pipe open, so EOF
 * signals its exit. This needs no polling, and works across PID namespaces.
 */
export function createLongRunningCommand(directory: string, mode: 'foreground' | 'background') {
  const name = createUniqueToken('linger');
  const pipe = join(directory, name);
  execFileSync('mkfifo', [pipe]);
  const sleepCommand = mode === 'foreground' ? 'sleep 100' : 'nohup sleep 100 </dev/null >/dev/null 2>&1 &';
  writeFiles(directory, { [`${name}.sh`]: `trap '' HUP\nexec 3>${name}\necho started >&3\n${sleepCommand}\n` });
  const reader = new Socket({ fd: openSync(pipe, constants.O_RDONLY | constants.O_NONBLOCK), writable: false });
  reader.unref().resume();
  return { command: `sh ${name}.sh`, started: once(reader, 'data'), exited: once(reader, 'end') };
}
