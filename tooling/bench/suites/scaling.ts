import { summariseSamples } from '../measure.ts';
import { formatNumber, formatRatio, type Table } from '../table.ts';

/** A benchmark case that is timed at `size` and at 10 times `size`. */
export interface ScalingCase {
  readonly label: string;
  readonly size: number;
  /** Default: 5. */
  readonly sampleCount?: number;
  /** Runs the operation at `size`, verifies the result, and returns the duration in ms, excluding setup. */
  measureAtSize(size: number): Promise<number>;
}

export async function benchmarkScaling(cases: readonly ScalingCase[]): Promise<Table> {
  const rows = [['Work', 'N', 'At N, ms', 'At 10 N, ms', 'Growth']];
  for (const { label, size, sampleCount = 5, measureAtSize } of cases) {
    const measureMedian = async (inputSize: number) => {
      const durations = [];
      while (durations.length < sampleCount) durations.push(await measureAtSize(inputSize));
      return summariseSamples(durations).median;
    };
    const [smallInputMs, largeInputMs] = [await measureMedian(size), await measureMedian(size * 10)];
    rows.push([
      label,
      formatNumber(size),
      formatNumber(smallInputMs),
      formatNumber(largeInputMs),
      formatRatio(largeInputMs, smallInputMs),
    ]);
  }
  return rows;
}
