import { readdirSync, readFileSync } from 'node:fs';
import { yieldToEventLoop } from '../yield-to-event-loop.ts';
import { coalesceScans } from './coalesce-scans.ts';
import type { ProcessInfo, ProcessTable } from './process-table.ts';
import { retryWithReservedDescriptor } from './reserved-descriptor.ts';

const TICK_MS = 10;
const IGNORED_ERROR_CODES = new Set(['ENOENT', 'ESRCH', 'EACCES', 'EPERM']);
// The limit between two scans, far below the number of forks that makes pids wrap around.
const MAX_FORK_COUNT = 2000;

/** Start times by pid, from the previous scan. */
let startTimeCache = new Map<number, number>();
let previousCounters = { lastPid: 0, forkCount: 0 };

/** The Linux process table. `list` reads only new processes and those that started at or after `minStartTime`. */
export const procTable: ProcessTable = {
  resolutionMs: TICK_MS,
  get: async (pid) => readProcessInfo(pid),
  async list(minStartTime) {
    const entries: ProcessInfo[] = [];
    for (const [pid, started] of await scanStartTimes()) {
      if (started < minStartTime) continue;
      await yieldToEventLoop();
      const entry = readProcessInfo(pid);
      if (entry) entries.push(entry);
    }
    return entries;
  },
};

const scanStartTimes = coalesceScans(async () => {
  const countersBeforeScan = readPidCounters();
  const pids = retryWithReservedDescriptor(() => readdirSync('/proc')).map(Number);
  const { lastPid, forkCount } = readPidCounters();
  // Pids are allocated in ascending order, so a pid up to the previous scan's `lastPid` has not been reused.
  const { lastPid: maxCachedPid, forkCount: previousForkCount } = previousCounters;
  const isCacheValid = maxCachedPid > 0 && lastPid >= maxCachedPid && forkCount - previousForkCount < MAX_FORK_COUNT;
  const startTimeByPid = new Map<number, number>();
  for (const pid of pids.filter((pid) => pid > 0)) {
    const cachedStartTime =
      isCacheValid && (pid <= maxCachedPid || pid > lastPid) ? startTimeCache.get(pid) : undefined;
    if (cachedStartTime === undefined) await yieldToEventLoop();
    const started = cachedStartTime ?? readProcessInfo(pid)?.started;
    if (started !== undefined) startTimeByPid.set(pid, started);
  }
  [startTimeCache, previousCounters] = [startTimeByPid, countersBeforeScan];
  return startTimeByPid;
});

function readPidCounters() {
  return {
    lastPid: Number(readProcFile('loadavg').split(' ')[4]),
    forkCount: Number(/^processes (\d+)/m.exec(readProcFile('stat'))?.[1]),
  };
}

function readProcessInfo(pid: number): ProcessInfo | undefined {
  const stat = readProcFile(`${pid}/stat`);
  // Split after the command name, which may contain spaces and parentheses.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (!stat || fields[0] === 'Z' || fields[0] === 'X') return undefined;
  const [parentPid = 0, leaderPid = 0, ticks = 0, pages = 0] = [1, 3, 19, 21].map((index) => Number(fields[index]));
  return {
    pid,
    parentPid,
    leaderPid,
    started: ticks * TICK_MS,
    residentBytes: pages * 4096,
    readEnvironment: () => readProcFile(`${pid}/environ`),
    readArgv: () => readProcFile(`${pid}/cmdline`).split('\0').slice(0, -1),
  };
}

function readProcFile(file: string): string {
  try {
    return retryWithReservedDescriptor(() => readFileSync(`/proc/${file}`, 'utf8'));
  } catch (error) {
    if (IGNORED_ERROR_CODES.has(Object(error).code)) return '';
    throw error;
  }
}
