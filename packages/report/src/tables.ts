import { type Formatter, formatAmount, formatDuration, formatNumber, toSingleLine } from './format.ts';
import { message } from './messages.ts';
import type { ProviderScore, Report } from './report.ts';
import { STATUSES } from './result-summary.ts';

export const EMPTY_CELL = '–';

/** Returns text such as `9 of 12 succeeded`. */
export function formatSuccessCount({ tasks, counts }: Report, { sanitize, language }: Formatter): string {
  const done = formatNumber(counts.done + counts.unchanged, language);
  return sanitize(message('report.verdict', { done, total: formatNumber(tasks.length, language) }));
}

export function getStatusCounts({ counts }: Report, { sanitize, language }: Formatter) {
  return STATUSES.filter((status) => counts[status] > 0).map((status) => {
    return { status, label: sanitize(message(`report.${status}`)), count: formatNumber(counts[status], language) };
  });
}

/** Returns a header row followed by one row per provider. */
export function buildProviderTable({ providers }: Report, { sanitize, language }: Formatter): string[][] {
  const headings = ['provider', 'passed', 'passRate', 'meanCost', 'meanTokens', 'medianTime'] as const;
  const rows = providers.map((score) => [
    sanitize(score.provider),
    formatPassRatio(score),
    formatNumber(score.passed / score.total, language, { style: 'percent', maximumFractionDigits: 1 }),
    score.meanUsd === undefined ? EMPTY_CELL : formatAmount(score.meanUsd, 'usd', language),
    score.meanTokens === undefined ? EMPTY_CELL : formatAmount(score.meanTokens, 'tokens', language),
    score.medianMs === undefined ? EMPTY_CELL : formatDuration(score.medianMs, language),
  ]);
  return [headings.map((name) => sanitize(message(`report.${name}`))), ...rows];
}

/** Returns the pass ratio of each repeated task on each provider, sorted by failure count, descending. */
export function buildMatrixTable({ providers, matrix }: Report, maxRows: number, { sanitize }: Formatter): string[][] {
  const countFailures = ({ scores }: Report['matrix'][number]) =>
    scores.reduce((sum, score) => sum + score.total - score.passed, 0);
  const visibleRows = matrix.toSorted((a, b) => countFailures(b) - countFailures(a)).slice(0, maxRows);
  return [
    [sanitize(message('report.task')), ...providers.map(({ provider }) => sanitize(provider))],
    ...visibleRows.map(({ id, scores }) => [toSingleLine(sanitize(id)), ...scores.map(formatPassRatio)]),
  ];
}

function formatPassRatio({ passed, total }: ProviderScore): string {
  return total === 0 ? EMPTY_CELL : `${passed}/${total}`;
}
