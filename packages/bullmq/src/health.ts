import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ErrorJson, Message } from '@llmorch/protocol';
import { message } from './messages.ts';

const PROBE_BYTES = 4 * 1024 * 1024;
const INITIAL_BACKOFF_MS = 2000;
const MAX_BACKOFF_MS = 60_000;

export type WorkerHealth = ReturnType<typeof createWorkerHealth>;

/** Stops a worker with a machine error, such as a full disk, from failing tasks that other workers could run. */
export function createWorkerHealth(onNotice: (notice: Message) => void) {
  let backoffUntil: number | undefined;
  // The error may be on a disk that the probe does not test, so the backoff doubles until a task succeeds.
  let backoffMs = INITIAL_BACKOFF_MS;

  function startBackoff(reason: Message): void {
    if (backoffUntil !== undefined) return;
    onNotice(message('queue.unsound', { reason }));
    backoffUntil = Date.now() + backoffMs;
    backoffMs = Math.min(2 * backoffMs, MAX_BACKOFF_MS);
  }

  return {
    /** Returns whether the worker may accept tasks. */
    isHealthy: () => backoffUntil === undefined,
    /** Ends the backoff if it has elapsed and the write probe succeeds. Call this periodically. */
    async checkRecovery() {
      if (backoffUntil === undefined || Date.now() < backoffUntil || !(await canWriteTempDirectory())) return;
      backoffUntil = undefined;
      onNotice(message('queue.sound'));
    },
    recordSuccess() {
      backoffMs = INITIAL_BACKOFF_MS;
    },
    /** Starts a backoff. Resolves with `true` if the write probe fails too, so the cause is the machine, not the task. */
    async recordFailure({ messageId: id, params }: Pick<ErrorJson, 'messageId' | 'params'>) {
      startBackoff({ id, params });
      return !(await canWriteTempDirectory());
    },
  };
}

/** Writes `PROBE_BYTES` to the temp directory, which every agent requires. */
async function canWriteTempDirectory(): Promise<boolean> {
  try {
    await using directory = await mkdtempDisposable(join(tmpdir(), 'llmorch-'));
    await writeFile(join(directory.path, 'probe'), Buffer.alloc(PROBE_BYTES));
    return true;
  } catch {
    return false;
  }
}
