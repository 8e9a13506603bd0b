import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { Socket } from 'node:net';
import type { Writable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { toJsonLine } from '@llmorch/runtime';
import type { ProcessIdentity } from './process-tree.ts';
import { releaseReservedDescriptor, reserveDescriptor } from './table/reserved-descriptor.ts';

/** A process tree or directory that the watchdog cleans up if the parent process exits. */
export type WatchedResource = ProcessIdentity | { directory: string };
/** A command without `resource` unregisters `id`. */
export type WatchdogCommand = [id: number, resource?: WatchedResource];

/** The environment variable that marks child processes. The name is random, so nested instances do not overwrite it. */
export const markerName = `LLMORCH_OWNER_${randomBytes(8).toString('hex')}`;

const watchdogPath = fileURLToPath(new URL('../dist/watchdog.js', import.meta.url));
const resources = new Map<number, WatchedResource | undefined>();
let watchdog: ChildProcessByStdio<Writable, null, null> | undefined;
let lastId = 0;

interface WatchdogHandle {
  watch(resource: WatchedResource): void;
  release(): void;
}

/** Keeps the shared watchdog process running until `release` is called. Call it before creating the resource. */
export function acquireWatchdog(): WatchdogHandle {
  const id = ++lastId;
  resources.set(id, undefined);
  reserveDescriptor();
  if (!watchdog) startWatchdog();
  return {
    watch(resource) {
      if (!resources.has(id)) return;
      resources.set(id, resource);
      sendCommand([id, resource]);
    },
    release() {
      resources.delete(id);
      if (resources.size > 0) return sendCommand([id]);
      releaseReservedDescriptor();
      watchdog?.kill('SIGKILL');
      watchdog = undefined;
    },
  };
}

function sendCommand(command: WatchdogCommand): void {
  watchdog?.stdin.write(toJsonLine(command));
}

function startWatchdog(): void {
  // `detached` starts a new session, so a Ctrl-C or process group signal to the parent does not reach the watchdog.
  const child = spawn(process.execPath, [watchdogPath, `${markerName}=`], {
    cwd: '/',
    env: { SystemRoot: process.env.SystemRoot },
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    windowsHide: true,
  });
  const onWatchdogExit = (_cause: unknown, signal?: NodeJS.Signals | null) => {
    if (watchdog !== child) return;
    watchdog = undefined;
    // Restart immediately after a signal. After any other failure, the next `acquireWatchdog` call retries.
    if (signal) startWatchdog();
  };
  child.on('error', onWatchdogExit).on('exit', onWatchdogExit).unref();
  if (!child.pid) return;
  child.stdin.on('error', () => {});
  if (child.stdin instanceof Socket) child.stdin.unref();
  watchdog = child;
  for (const [id, resource] of resources) if (resource) sendCommand([id, resource]);
}
