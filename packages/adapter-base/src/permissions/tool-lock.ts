import { setTimeout as sleep } from 'node:timers/promises';

const LOCK_TIMEOUT_MS = 10_000;
const POLL_INTERVAL_MS = 25;
const DENY_REASONS = {
  command: 'A command cannot run beside a file tool. Call commands and file tools in separate steps.',
  'file tool':
    'A file tool cannot run beside a command. Call it in a later step, when no command runs, or use a command.',
};

type LockGroup = keyof typeof DENY_REASONS;

/**
 * Mutual exclusion between file tools and commands. File tools run outside the sandbox, so a concurrent command could
 * replace a path with a symlink between its check and its use (TOCTOU).
 */
interface ToolLock {
  /** Waits until the other group releases the lock. On timeout, resolves with the deny reason for the model. */
  acquire(group: LockGroup, id: string, signal: AbortSignal): Promise<string | undefined>;
  release(id: string): void;
  /** Releases all holders at the end of a turn. */
  clear(): void;
}

/** `hasBackgroundProcess` detects commands that outlive their call. Unless `shouldWait`, contention denies at once. */
export function createToolLock(hasBackgroundProcess: () => Promise<boolean>, shouldWait: boolean): ToolLock {
  const holders = new Map<string, LockGroup>();
  let startedCount = 0;
  let exitedCount = 0;

  async function tryAcquire(group: LockGroup, id: string, signal: AbortSignal): Promise<boolean> {
    const isHeldByOtherGroup = () =>
      [...holders].some(([holderId, holderGroup]) => holderGroup !== group && holderId !== id);
    if (group === 'file tool' && exitedCount < startedCount && !isHeldByOtherGroup()) {
      const countBeforeScan = startedCount;
      if (!(await hasBackgroundProcess())) exitedCount = Math.max(exitedCount, countBeforeScan);
    }
    signal.throwIfAborted();
    if (isHeldByOtherGroup() || (group === 'file tool' && exitedCount < startedCount)) return false;
    holders.set(id, group);
    if (group === 'command') startedCount++;
    return true;
  }

  return {
    async acquire(group, id, signal) {
      const deadline = performance.now() + LOCK_TIMEOUT_MS;
      while (!(await tryAcquire(group, id, signal))) {
        if (!shouldWait || performance.now() >= deadline) return DENY_REASONS[group];
        await sleep(POLL_INTERVAL_MS);
      }
      return undefined;
    },
    release: (id) => void holders.delete(id),
    clear: () => holders.clear(),
  };
}
