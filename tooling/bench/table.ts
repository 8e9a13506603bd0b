import type { SampleSummary } from './measure.ts';

/** A header row followed by data rows. */
export type Table = readonly (readonly string[])[];

export function formatNumber(value: number): string {
  return value.toLocaleString('en', value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 2 });
}

export function formatSummary({ median, quartiles: [low, high] }: SampleSummary): string {
  return `${formatNumber(median)} (${formatNumber(low)}–${formatNumber(high)})`;
}

export function formatRatio(numerator: number, denominator: number): string {
  const quotient = numerator / denominator;
  return `${quotient.toFixed(quotient < 10 ? 1 : 0)}×`;
}

export function toMarkdown([header = [], ...rows]: Table): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
