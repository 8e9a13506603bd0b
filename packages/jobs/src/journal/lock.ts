import { once } from 'node:events';
import { constants, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { createServer } from 'node:net';
import { basename, dirname } from 'node:path';
import { createInputError } from '@llmorch/protocol';
import { hashJson } from '../hash-json.ts';
import { message } from '../messages.ts';

const O_EXLOCK = 0x20;

/**
 * Locks `realPath` for this process, and returns the function that unlocks it. The kernel releases the lock when the
 * process exits, so a crash, a reboot or a reused pid cannot leave a stale lock.
 */
export async function lockFile(realPath: string): Promise<() => Promise<void>> {
  const { dev, ino } = statSync(dirname(realPath), { bigint: true });
  const name = `llmorch-${hashJson([`${dev}:${ino}`, basename(realPath)])}`;
  try {
    // Node versions pad a short abstract socket name differently, so unpadded locks would not exclude each other.
    if (process.platform === 'linux') return await lockWithSocket(`\0${name}`.padEnd(108, '-'));
    if (process.platform === 'win32') return await lockWithSocket(`\\\\.\\pipe\\${name}`);
    const file = await open(`/tmp/${name}.lock`, constants.O_CREAT | constants.O_NONBLOCK | O_EXLOCK);
    return () => file.close();
  } catch (cause) {
    if (!['EADDRINUSE', 'EAGAIN'].includes(Object(cause).code)) throw cause;
    throw createInputError(message('batch.locked', { file: realPath }), { reason: 'locked' });
  }
}

async function lockWithSocket(path: string): Promise<() => Promise<void>> {
  const server = createServer((socket) => socket.destroy()).listen({ path, exclusive: true });
  await once(server, 'listening');
  return () => new Promise((resolve) => server.close(() => resolve()));
}
