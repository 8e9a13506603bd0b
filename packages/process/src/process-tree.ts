import { setTimeout as sleep } from 'node:timers/promises';
import { processTable } from './platform.ts';
import { coalesceScans } from './table/coalesce-scans.ts';
import type { ProcessInfo, ProcessTable } from './table/process-table.ts';
import { yieldToEventLoop } from './yield-to-event-loop.ts';

export type ProcessIdentity = Pick<ProcessInfo, 'pid' | 'started'>;

const MAX_POLL_INTERVAL_MS = 20;
// A process in uninterruptible sleep survives SIGKILL, so the wait needs a timeout.
const KILL_TIMEOUT_MS = 5000;

/** A set of root processes and their descendants, matched by parent pid, session or marker, never by name. */
interface ProcessTree {
  /** Scans the process table. A member stays tracked after it is orphaned or clears its environment. */
  listMembers(): Promise<ProcessInfo[]>;
  /** Sends SIGTERM, then SIGKILL after `graceMs`. Resolves to `true` if a scan confirmed that all members exited. */
  terminate(graceMs: number): Promise<boolean>;
}

/** `marker` is a random string in the environment of `roots`. Processes started before `minStartTime` are ignored. */
export function trackTree(
  roots: readonly ProcessIdentity[],
  marker: string,
  minStartTime: number,
  table: ProcessTable = processTable,
): ProcessTree {
  let startTimeByPid = new Map(roots.map(({ pid, started }) => [pid, started]));
  let leaderPids = new Set(startTimeByPid.keys());

  const listMembers = coalesceScans(async () => {
    const candidates = (await table.list(minStartTime)).filter(({ pid }) => pid !== process.pid);
    // If an unrelated process has reused a leader's pid, its session is not part of the tree.
    for (const { pid, started } of candidates) if (startTimeByPid.get(pid) !== started) leaderPids.delete(pid);
    const memberByPid = new Map<number, ProcessInfo>();
    const isMember = ({ pid, parentPid, leaderPid, started }: ProcessInfo) =>
      startTimeByPid.get(pid) === started ||
      memberByPid.has(parentPid) ||
      memberByPid.has(leaderPid) ||
      leaderPids.has(leaderPid);
    for (const entry of candidates) {
      await yieldToEventLoop();
      if (isMember(entry) || entry.readEnvironment().includes(marker)) memberByPid.set(entry.pid, entry);
    }
    for (let size = 0; size < memberByPid.size;) {
      size = memberByPid.size;
      for (const entry of candidates) if (isMember(entry)) memberByPid.set(entry.pid, entry);
    }
    const liveMembers = [...memberByPid.values()];
    leaderPids = leaderPids.union(memberByPid).intersection(new Set(liveMembers.map(({ leaderPid }) => leaderPid)));
    startTimeByPid = new Map(liveMembers.map(({ pid, started }) => [pid, started]));
    return liveMembers;
  });

  async function signalUntilExit(signal: NodeJS.Signals, timeoutMs: number): Promise<boolean> {
    const deadline = performance.now() + timeoutMs;
    let signalledPids = new Set<number>();
    for (let delayMs = 2; performance.now() <= deadline; delayMs *= 1.3) {
      // A scan fails when system resources are exhausted, which is often transient.
      const liveMembers = await listMembers().catch(() => undefined);
      if (liveMembers?.length === 0) return true;
      // While a signalled process is alive, do not send SIGTERM to new members: they may be its cleanup subprocesses.
      if (liveMembers && !liveMembers.some(({ pid }) => signalledPids.has(pid) && signal !== 'SIGKILL')) {
        signalledPids = new Set(liveMembers.map(({ pid }) => pid));
        for (const pid of signalledPids) sendSignal(pid, signal);
      }
      await sleep(Math.min(delayMs, MAX_POLL_INTERVAL_MS));
    }
    return false;
  }

  return {
    listMembers,
    terminate: async (graceMs) =>
      (await signalUntilExit('SIGTERM', graceMs)) || signalUntilExit('SIGKILL', KILL_TIMEOUT_MS),
  };
}

/** Returns the start time of `pid`, or 0 if it is unavailable. */
export async function getStartTime(pid: number): Promise<number> {
  return (await processTable.get(pid).catch(() => undefined))?.started ?? 0;
}

export function sendSignal(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // The process has exited, or now belongs to another user.
  }
}
