/** Serializes calls to `scan`. Each caller gets a scan that started after its call, shared with other callers. */
export function coalesceScans<Result>(scan: () => Promise<Result>): () => Promise<Result> {
  let currentScan: Promise<unknown> = Promise.resolve();
  let nextScan: Promise<Result> | undefined;
  return () => {
    if (nextScan) return nextScan;
    nextScan = currentScan.then(() => {
      nextScan = undefined;
      return scan();
    });
    currentScan = nextScan.catch(() => {});
    return nextScan;
  };
}
