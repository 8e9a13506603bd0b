import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { OpencodeUserConfig } from './user-config.ts';

/** The lock expires, because it is never released if the process fails to spawn. */
const FIRST_START_TIMEOUT_MS = 20_000;
const POLL_INTERVAL_MS = 50;

/** Processes that create the CLI's database concurrently crash, so the others wait until the first has started. */
export function createFirstStartLock() {
  let lockedUntil = 0;
  let holderId: string | undefined;

  return {
    async acquire({ dataDirectory, fork }: OpencodeUserConfig, agentId: string): Promise<void> {
      while (performance.now() < lockedUntil) await sleep(POLL_INTERVAL_MS);
      if (existsSync(join(dataDirectory, `${fork.name}.db`))) return;
      lockedUntil = performance.now() + FIRST_START_TIMEOUT_MS;
      holderId = agentId;
    },
    release(agentId: string): void {
      if (agentId === holderId) lockedUntil = 0;
    },
  };
}
