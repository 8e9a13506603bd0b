import { readdirSync } from 'node:fs';

/** Returns the heap size in MB after a full garbage collection. */
export function measureHeapMegabytes(): number {
  if (!gc) throw new Error('Run Node with --expose-gc.');
  gc();
  return process.memoryUsage().heapUsed / 1e6;
}

export function countOpenDescriptors(): number {
  return readdirSync('/proc/self/fd').length;
}
