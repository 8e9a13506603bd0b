export interface SampleSummary {
  readonly median: number;
  /** The first and third quartiles. */
  readonly quartiles: readonly [number, number];
}

export function summariseSamples(samples: readonly number[]): SampleSummary {
  const sorted = samples.toSorted((a, b) => a - b);
  const getQuantile = (fraction: number) => sorted[Math.round(fraction * (sorted.length - 1))] ?? NaN;
  return { median: getQuantile(0.5), quartiles: [getQuantile(0.25), getQuantile(0.75)] };
}

export async function measureDuration(operation: () => unknown): Promise<number> {
  const startTime = performance.now();
  await operation();
  return performance.now() - startTime;
}

/** Calls every sampler once per round, so that variations in machine load affect all samplers equally. */
export async function sampleInterleaved<Name extends string>(
  samplers: Record<Name, () => Promise<number>>,
  { rounds, warmUps = 1 }: { rounds: number; warmUps?: number },
): Promise<Record<Name, SampleSummary>> {
  const series = Object.entries<() => Promise<number>>(samplers).map(([name, takeSample]) => ({
    name,
    takeSample,
    samples: [] as number[],
  }));
  for (let round = -warmUps; round < rounds; round++) {
    for (const { takeSample, samples } of series) {
      const sample = await takeSample();
      if (round >= 0) samples.push(sample);
    }
  }
  return Object.fromEntries(series.map(({ name, samples }) => [name, summariseSamples(samples)])) as Record<
    Name,
    SampleSummary
  >;
}
