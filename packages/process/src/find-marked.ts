import { parseInput } from '@llmorch/runtime';
import * as z from 'zod';
import { message } from './messages.ts';
import { getStartTime, trackTree } from './process-tree.ts';

const TERM_GRACE_MS = 300;
// A shorter marker could match unrelated processes.
const markerSchema = z.string().min(8);

export interface MarkedProcesses {
  /** Scans the process table. Resolves to `true` if the scan fails. */
  isAnyAlive(): Promise<boolean>;
  /** Sends SIGTERM, then SIGKILL after a short grace period. Resolves when all processes have exited. */
  terminate(): Promise<void>;
}

let selfStartTime: Promise<number> | undefined;

/** Tracks processes with `marker` (a random string from this process) in their environment, and their descendants. */
export function findMarkedProcesses(marker: string): MarkedProcesses {
  parseInput(markerSchema, marker, message('subject.process'));
  selfStartTime ??= getStartTime(process.pid);
  const treePromise = selfStartTime.then((startTime) => trackTree([], marker, startTime));
  return {
    async isAnyAlive() {
      const members = await (await treePromise).listMembers().catch(() => undefined);
      return members?.length !== 0;
    },
    terminate: async () => void (await (await treePromise).terminate(TERM_GRACE_MS)),
  };
}
