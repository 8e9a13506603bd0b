import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';

export interface ProcessMarker {
  /** Pass as a provider's `env` option. Every descendant process inherits these variables. */
  readonly env: Record<string, string>;
  /** Returns the running processes whose environment contains the marker. */
  listProcesses(): { pid: number; command: string }[];
}

/**
 * Creates an environment marker that identifies an agent's processes without using production code, so that tests can
 * verify teardown independently. `parentMarker` also matches processes with the new marker. Linux only.
 */
export function markProcesses(parentMarker?: ProcessMarker): ProcessMarker {
  const markerId = `${parentMarker?.env.TEST_PROCESS_MARK ?? ''}${randomUUID()}`;
  return {
    env: { TEST_PROCESS_MARK: markerId },
    listProcesses: () =>
      readdirSync('/proc')
        .map(Number)
        .filter((pid) => pid > 0 && readProcFile(pid, 'environ').includes(`TEST_PROCESS_MARK=${markerId}`))
        .map((pid) => ({ pid, command: readProcFile(pid, 'cmdline').replaceAll('\0', ' ').trim() })),
  };
}

/** Returns `false` for a zombie process too, because its `cmdline` is empty. */
export function isAlive(pid: number): boolean {
  return readProcFile(pid, 'cmdline') !== '';
}

function readProcFile(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

/** Sends SIGKILL to `pid`, which the caller must have spawned. Returns `false` if the process already exited. */
export function tryKillProcess(pid: number): boolean {
  try {
    return process.kill(pid, 'SIGKILL');
  } catch {
    return false;
  }
}
