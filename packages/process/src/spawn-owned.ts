import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { Socket } from 'node:net';
import type { Readable, Writable } from 'node:stream';
import { createInputError, getErrorMessage, isResourceError, LlmorchError, limits } from '@llmorch/protocol';
import { parseInput, systemClock, waitWithTimeout } from '@llmorch/runtime';
import { execa, type ResultPromise } from 'execa';
import * as z from 'zod';
import { message } from './messages.ts';
import { killWindowsTree, processTable } from './platform.ts';
import { getStartTime, sendSignal, trackTree } from './process-tree.ts';
import { createTailBuffer } from './tail.ts';
import { acquireWatchdog, markerName } from './watchdog-client.ts';
import { yieldToEventLoop } from './yield-to-event-loop.ts';

const TERM_GRACE_MS = 2000;
const DRAIN_TIMEOUT_MS = 100;
// The caller reads the streams. `stop` and the watchdog end the whole tree, which execa's `cleanup` would not.
const EXECA_OPTIONS = { buffer: false, cleanup: false, detached: true, extendEnv: false, reject: false } as const;

export interface SpawnOptions {
  /** Absolute path of the executable, as returned by `resolveBinary` or `findBinary`. */
  file: string;
  args: readonly string[];
  cwd: string;
  /** The complete environment. `process.env` is not inherited. */
  env: Readonly<Record<string, string>>;
}

export const spawnSchema = z.strictObject({
  file: z.string(),
  args: z.array(z.string()),
  cwd: z.string(),
  env: z.custom<SpawnOptions['env']>((value) => typeof value === 'object' && value !== null),
});

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

export interface Descendant {
  /** Upper bound of the start time, on the `performance.now()` clock. */
  startedAt: number;
  /** Whether its parent process has exited. */
  orphaned: boolean;
  argv: string[];
}

/** A child process and its descendants. */
export interface OwnedProcess extends AsyncDisposable {
  readonly pid: number;
  readonly stdin: Writable;
  /** Start reading before the next event loop iteration. */
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** Resolves when the child has exited and its output is drained, even if another process holds its pipes open. */
  readonly exited: Promise<Exit>;
  getStderrTail(): string;
  /** Sets whether the child keeps the event loop alive. Initially `true`. */
  setKeepAlive(alive: boolean): void;
  /** This method and `residentBytes` scan the process table. */
  listDescendants(): Promise<Descendant[]>;
  residentBytes(): Promise<number | undefined>;
  /** Closes stdin, waits up to `exitGraceMs`, then terminates the tree. Required even after the child has exited. */
  stop(exitGraceMs?: number): Promise<void>;
}

/** Spawns an executable without a shell, in a new session, and registers it with the watchdog. */
export async function spawnOwned(rawOptions: SpawnOptions): Promise<OwnedProcess> {
  const { file, args, cwd, env } = parseInput(spawnSchema, rawOptions, message('subject.process'));
  // `spawn` blocks for several milliseconds, so concurrent calls yield to the event loop.
  for (let pendingYield = yieldToEventLoop(); pendingYield; pendingYield = yieldToEventLoop()) await pendingYield;
  const watchdog = acquireWatchdog();
  const markerValue = randomBytes(8).toString('hex');
  let subprocess: ResultPromise<typeof EXECA_OPTIONS>;
  try {
    subprocess = execa(file, args, { ...EXECA_OPTIONS, cwd, env: { ...env, [markerName]: markerValue } });
    if (subprocess.pid === undefined) throw (await subprocess).cause;
  } catch (cause) {
    watchdog.release();
    throw toSpawnError(cause, file, cwd);
  }
  const { pid, stdin, stdout, stderr, nodeChildProcess: child } = subprocess;

  const spawnedAt = performance.now();
  // Until the pid is registered, the watchdog finds the child by its environment marker.
  const treePromise = getStartTime(pid).then((started) => {
    watchdog.watch({ pid, started });
    return { started, tree: trackTree([{ pid, started }], `${markerName}=${markerValue}`, started) };
  });
  const listMembers = async () => (await treePromise).tree.listMembers();
  const tail = createTailBuffer(limits.stderrTailBytes);
  stderr.on('data', tail.push);
  stdin.on('error', () => {});

  const exited = new Promise<Exit>((resolve) => {
    child.once('exit', (code, signal) => {
      // `setImmediate` runs after the I/O poll phase, so pending output is read even if the event loop was blocked.
      const timer = setTimeout(() => setImmediate(resolve, { code, signal }), DRAIN_TIMEOUT_MS);
      child.once('close', () => {
        clearTimeout(timer);
        resolve({ code, signal });
      });
    });
  });
  const isRunning = () => child.exitCode === null && child.signalCode === null;
  let stopPromise: Promise<void> | undefined;
  const stopProcess = (exitGraceMs = 0) => (stopPromise ??= stopTree(pid, exitGraceMs));

  function setKeepAlive(alive: boolean): void {
    const sockets = [stdin, stdout, stderr].filter((stream) => stream instanceof Socket && !stream.destroyed);
    for (const handle of [child, ...(sockets as Socket[])]) handle[alive || stopPromise ? 'ref' : 'unref']();
  }

  async function stopTree(pid: number, exitGraceMs: number): Promise<void> {
    setKeepAlive(true);
    if (isRunning() && exitGraceMs > 0) {
      // Scan first: a descendant with a cleared environment can be found only while its parent is alive.
      await listMembers().catch(() => {});
      stdin.end();
      if (isRunning()) await waitWithTimeout(exitGraceMs, once(child, 'exit'), systemClock);
    }
    if (isRunning()) killWindowsTree(pid);
    await (await treePromise).tree.terminate(TERM_GRACE_MS);
    // Fallback if the scans missed the child. Its process group id cannot be reused while it is running.
    if (isRunning()) sendSignal(-pid, 'SIGKILL');
    await exited;
    for (const stream of [stdin, stdout, stderr]) stream.destroy();
    watchdog.release();
  }

  return {
    pid,
    stdin,
    stdout,
    stderr,
    exited,
    getStderrTail: tail.getText,
    setKeepAlive,
    async listDescendants() {
      const [{ started }, liveMembers] = await Promise.all([treePromise, listMembers()]);
      const pids = new Set(liveMembers.map((member) => member.pid));
      return liveMembers
        .filter((member) => member.pid !== pid)
        .map((member) => ({
          startedAt: spawnedAt + member.started - started + processTable.resolutionMs,
          orphaned: !pids.has(member.parentPid),
          argv: member.readArgv(),
        }));
    },
    residentBytes: async () =>
      (await listMembers().catch(() => [])).reduce((sum, member) => sum + member.residentBytes, 0) || undefined,
    stop: stopProcess,
    [Symbol.asyncDispose]: stopProcess,
  };
}

function toSpawnError(cause: unknown, file: string, cwd: string): LlmorchError {
  // `spawn` reports ENOENT for both a missing `cwd` and a missing executable.
  if (!existsSync(cwd)) return createInputError(message('task.noFolder', { path: cwd, reason: 'ENOENT' }));
  const { code }: { code?: string } = Object(cause);
  const errorMessage = message('binary.spawnFailed', { path: file, detail: getErrorMessage(cause) });
  if (code === 'EAGAIN' || isResourceError(cause)) return new LlmorchError('internal', errorMessage);
  return new LlmorchError(code === 'ENOENT' || code === 'EACCES' ? 'not_installed' : 'crashed', errorMessage);
}
