/** Converts the RFC 3339 string `time` to nanoseconds since the Unix epoch. */
export function toEpochNanoseconds(time: string): bigint {
  const [fraction = ''] = /\.\d+/.exec(time) ?? [];
  return BigInt(Date.parse(time.replace(fraction, ''))) * 1_000_000n + BigInt(fraction.slice(1, 10).padEnd(9, '0'));
}

/** Creates a source of strictly increasing timestamps, so that messages sent in one millisecond keep their order. */
export function createMonotonicClock(): () => string {
  let lastTimestamp = 0n;
  return () => {
    const now = BigInt(Date.now()) * 1_000_000n;
    lastTimestamp = now > lastTimestamp ? now : lastTimestamp + 1n;
    const nanoseconds = String(lastTimestamp % 1_000_000n).padStart(6, '0');
    return new Date(Number(lastTimestamp / 1_000_000n)).toISOString().replace('Z', `${nanoseconds}Z`);
  };
}
