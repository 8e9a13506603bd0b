import { join } from 'node:path';
import { setImmediate as nextTick } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { createFirstStartLock } from './first-start.ts';
import { OPENCODE } from './opencode.ts';

const dataDirectory = join(import.meta.dirname, 'missing');
const user = { fork: OPENCODE, directory: '', dataDirectory, settings: {}, authenticatedVendors: [] };

it('stays locked when a process that does not hold the lock finishes connecting', async () => {
  const lock = createFirstStartLock();
  const events: string[] = [];
  await lock.acquire(user, 'first');
  lock.release('other');
  const waiter = lock.acquire(user, 'second').then(() => events.push('second acquired'));
  await nextTick();
  events.push('first released');
  lock.release('first');
  await waiter;
  expect(events).toEqual(['first released', 'second acquired']);
});
