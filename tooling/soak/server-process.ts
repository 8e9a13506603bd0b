import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { writeFiles } from '@llmorch/testkit';
import { llmorchBin } from '../bench/contenders/llmorch.ts';

/** Preloaded into the server. Replies to any IPC message with the heap size in MB after a full garbage collection. */
const HEAP_REPORTER = `process.on('message', () => { gc(); process.send(process.memoryUsage().heapUsed / 1e6); });
process.channel.unref();`;

export interface ServerProcess {
  readonly socket: string;
  /** The server's HOME directory, in which `--server local` finds the socket. */
  readonly home: string;
  getHeapMegabytes(): Promise<number>;
  killAndRestart(): Promise<void>;
  /** Resolves with the exit code. */
  stop(): Promise<number | null>;
}

/** Starts `llmorch serve` with `providers` in a child process. */
export async function startServerProcess(providers: readonly object[]): Promise<ServerProcess> {
  const home = mkdtempSync(`${tmpdir()}/server-`);
  const [, reporterPath] = writeFiles(home, {
    '.config/llmorch/config.json': { providers },
    'heap.cjs': HEAP_REPORTER,
  });
  let child: ChildProcess;

  async function startServer(): Promise<string> {
    const env = { HOME: home, PATH: process.env.PATH, TMPDIR: tmpdir() };
    child = fork(llmorchBin, ['serve'], {
      cwd: home,
      env,
      execArgv: ['--expose-gc', `--require=${reporterPath}`],
      silent: true,
    });
    const stderr = String(await once(child.stderr ?? child, 'data'));
    const socket = /^Serving .* on (\S+)/.exec(stderr)?.[1];
    if (!socket) throw new Error(stderr);
    return socket;
  }

  async function killServer(signal: NodeJS.Signals): Promise<number | null> {
    const exited = once(child, 'exit');
    return child.kill(signal) ? (await exited)[0] : child.exitCode;
  }

  return {
    home,
    socket: await startServer(),
    async getHeapMegabytes() {
      child.send('heap');
      return (await once(child, 'message'))[0];
    },
    async killAndRestart() {
      await killServer('SIGKILL');
      await startServer();
    },
    stop: () => killServer('SIGTERM'),
  };
}
