import { createHash } from 'node:crypto';

/** Returns a generator of integers in [0, `max`) that depends only on `seed` and `taskIndex`, not on scheduling. */
export function createRandomInt(seed: string, taskIndex: number): (max: number) => number {
  const bytes = createHash('sha256').update(`${seed} ${taskIndex}`).digest();
  let callCount = 0;
  return (max) => bytes.readUInt32LE(4 * callCount++) % max;
}
