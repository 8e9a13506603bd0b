import type { Result } from '@llmorch/jobs';
import {
  alignColumns,
  createFormatter,
  createTruncatedList,
  describeDeniedCalls,
  type Formatter,
  formatOverflow,
  formatUsage,
  MAX_LIST_ITEMS,
  toSingleLine,
} from './format.ts';
import { message } from './messages.ts';
import type { Report } from './report.ts';
import { summarizeResult } from './result-summary.ts';
import { buildMatrixTable, buildProviderTable, formatSuccessCount, getStatusCounts } from './tables.ts';
import { readTaskDetail } from './task-detail.ts';

const MAX_MATRIX_ROWS = 50;

/** Formats the log and diff of `report.selectedResult` if there is one, otherwise the totals and failures. */
export async function formatReport(report: Report, formatter = createFormatter()): Promise<string> {
  const { file, selectedResult } = report;
  const paragraphs = selectedResult
    ? await formatTaskDetail(file, selectedResult, formatter)
    : formatOverview(report, formatter);
  return `${paragraphs.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n')}\n`;
}

function formatOverview(report: Report, formatter: Formatter): string[][] {
  const { file, failureGroups, providers, matrix, totalUsage, unit } = report;
  const counts = getStatusCounts(report, formatter).map(({ label, count }) => `${label}: ${count}`);
  const usage = formatUsage(totalUsage, formatter, { isCostPartial: unit !== 'usd' });
  const failureLists = failureGroups.slice(0, MAX_LIST_ITEMS).map(({ code, headline, tasks }) => {
    const list = createTruncatedList(`${tasks.length} × ${code}: ${headline}`, formatter);
    for (const { id, failure } of tasks) {
      const detail = failure?.detail ?? (failure?.headline === headline ? undefined : failure?.headline);
      list.add(id, failure?.deniedCalls ? describeDeniedCalls(failure.deniedCalls) : detail);
    }
    return list.toLines();
  });
  const matrixLines = matrix.length > 0 ? alignColumns(buildMatrixTable(report, MAX_MATRIX_ROWS, formatter)) : [];
  return [
    [formatSuccessCount(report, formatter), [...counts, ...usage].join(' · ')],
    ...failureLists,
    formatOverflow(failureGroups.length - MAX_LIST_ITEMS, formatter),
    providers.length > 0 ? alignColumns(buildProviderTable(report, formatter)) : [],
    [...matrixLines, ...formatOverflow(matrix.length - MAX_MATRIX_ROWS, formatter)],
    [formatter.sanitize(message('report.hint', { file }))],
  ];
}

async function formatTaskDetail(file: string, result: Result, formatter: Formatter): Promise<string[][]> {
  const { sanitize } = formatter;
  const { id, status } = summarizeResult(result);
  const { fields, steps, finalText, diff, diffCommand } = await readTaskDetail(file, result, formatter);
  const indentLines = (text: string | undefined, indentWidth: number) =>
    text ? text.split('\n').map((line) => ' '.repeat(indentWidth) + line) : [];
  return [
    [`${toSingleLine(sanitize(id))}: ${sanitize(message(`report.${status}`))}`, ...indentLines(finalText, 2)],
    alignColumns(fields.map((field) => field.map(toSingleLine))),
    steps.flatMap(({ elapsedTime, title, body }) => [`${elapsedTime.padStart(5)}  ${title}`, ...indentLines(body, 9)]),
    diff ? [diff] : [],
    diffCommand ? [sanitize(message('report.wholeDiff', { command: diffCommand }))] : [],
  ];
}
