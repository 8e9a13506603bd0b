import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { coalesceScans } from './coalesce-scans.ts';
import type { ProcessInfo, ProcessTable } from './process-table.ts';

// BSD `ps` treats everything after "=" as the column header, so each column needs a separate `-o`.
const COLUMN_ARGS = ['stat', 'pid', 'ppid', 'pgid', 'rss', 'lstart', 'command'].flatMap((name) => ['-o', `${name}=`]);
const ROW_PATTERN = /^ *[^Z\s]\S* +(\d+) +(\d+) +(\d+) +(\d+) +(\w{3} \w{3} +\d+ [\d:]{8} \d{4}) *(.*)$/gm;
// Use UTC, because local time is ambiguous when daylight saving time ends.
const EXEC_OPTIONS = { env: { LC_ALL: 'C', TZ: 'UTC' }, maxBuffer: Infinity, timeout: 30_000 };

/** Creates the macOS process table. One `ps` call lists every process with its arguments and environment. */
export function createPsTable(psPath: string): ProcessTable {
  const scanProcesses = coalesceScans(async () => {
    const { stdout } = await promisify(execFile)(psPath, ['-axEww', ...COLUMN_ARGS], EXEC_OPTIONS);
    return [...stdout.matchAll(ROW_PATTERN)].map(toProcessInfo);
  });
  return {
    resolutionMs: 1000,
    list: async (minStartTime) => (await scanProcesses()).filter(({ started }) => started >= minStartTime),
    get: async (pid) => (await scanProcesses()).find((entry) => entry.pid === pid),
  };
}

function toProcessInfo([, pid, parentPid, leaderPid, kilobytes, started, command = '']: RegExpExecArray): ProcessInfo {
  return {
    pid: Number(pid),
    parentPid: Number(parentPid),
    leaderPid: Number(leaderPid),
    started: Date.parse(`${started} UTC`),
    residentBytes: Number(kilobytes) * 1024,
    readEnvironment: () => command,
    readArgv: () => command.replace(/ [A-Za-z_]\w*=.*/, '').split(' '),
  };
}
