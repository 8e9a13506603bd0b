import { readdirSync, readFileSync } from 'node:fs';

const SAMPLE_INTERVAL_MS = 250;

/** Returns the total proportional set size (PSS) in MB of the descendants of `parentPid`. Linux only. */
export function measureDescendantsMb(parentPid = String(process.pid)): number {
  try {
    const threads = readdirSync(`/proc/${parentPid}/task`);
    const children = threads.flatMap(
      (id) => readFileSync(`/proc/${parentPid}/task/${id}/children`, 'utf8').match(/\d+/g) ?? [],
    );
    return children.reduce((sum, child) => sum + readPssMb(child) + measureDescendantsMb(child), 0);
  } catch {
    // The process exited during the scan.
    return 0;
  }
}

function readPssMb(pid: string): number {
  try {
    return Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))?.[1] ?? 0) / 1024;
  } catch {
    return 0;
  }
}

export async function measurePeakMb(operation: () => Promise<unknown>): Promise<number> {
  let peakMb = 0;
  const timer = setInterval(() => {
    peakMb = Math.max(peakMb, measureDescendantsMb());
  }, SAMPLE_INTERVAL_MS);
  await operation().finally(() => clearInterval(timer));
  return Math.max(peakMb, measureDescendantsMb());
}
