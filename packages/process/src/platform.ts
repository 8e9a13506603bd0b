// Platform-specific code. macOS is tested only with a stub `ps`, and Windows is untested.
import { spawnSync } from 'node:child_process';
import { procTable } from './table/proc.ts';
import type { ProcessTable } from './table/process-table.ts';
import { createPsTable } from './table/ps.ts';

const isWindows = process.platform === 'win32';
const emptyTable: ProcessTable = { resolutionMs: 0, list: async () => [], get: async () => undefined };

/** On Windows, which has no `ps`, the table is empty and `killWindowsTree` terminates process trees. */
export const processTable =
  process.platform === 'linux' ? procTable : isWindows ? emptyTable : createPsTable('/bin/ps');

export const executableExtensions = isWindows ? ['.exe', '.cmd', ''] : [''];

/** Kills the process tree of `pid` with `taskkill`. Does nothing on other platforms. */
export function killWindowsTree(pid: number): void {
  if (isWindows) spawnSync(`${process.env.SystemRoot}\\System32\\taskkill.exe`, ['/pid', String(pid), '/t', '/f']);
}
