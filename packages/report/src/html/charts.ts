import { getUsageAmount } from '@llmorch/jobs';
import type { Message } from '@llmorch/protocol';
import { type Formatter, formatAmount, formatDuration } from '../format.ts';
import { message } from '../messages.ts';
import { computeMedian, type Report } from '../report.ts';
import { isSuccessful, type ResultSummary } from '../result-summary.ts';
import { html, type Markup } from './markup.ts';

const MAX_BARS = 6;
const COLUMN_COUNT = 36;

interface Metric {
  title: Message;
  getValue(task: ResultSummary): number | undefined;
  formatValue(value: number): string;
}

export function renderCharts({ tasks, unit }: Report, formatter: Formatter): Markup {
  const cost: Metric = {
    title: message(unit === 'usd' ? 'report.costliest' : 'report.mostTokens'),
    getValue: ({ usage }) => getUsageAmount(usage, unit),
    formatValue: (amount) => formatAmount(amount, unit, formatter.language),
  };
  const duration: Metric = {
    title: message('report.slowest'),
    getValue: ({ durationMs }) => durationMs,
    formatValue: (durationMs) => formatDuration(durationMs, formatter.language),
  };
  const barCharts = [cost, duration].map((metric) => renderBarChart(metric, tasks, formatter));
  return html`<div class="charts">${barCharts}${renderTimeline(tasks, formatter)}</div>`;
}

/** Renders the `MAX_BARS` tasks with the highest values as bars that link to their rows. */
function renderBarChart({ title, getValue, formatValue }: Metric, tasks: ResultSummary[], { sanitize }: Formatter) {
  const bars = tasks.flatMap((task, index) => {
    const value = getValue(task);
    return value === undefined ? [] : { task, index, value };
  });
  const maxValue = bars.sort((a, b) => b.value - a.value)[0]?.value;
  if (!maxValue) return undefined;
  const medianText = formatValue(computeMedian(bars.map(({ value }) => value)) ?? 0);
  const renderBar = ({ task, index, value }: (typeof bars)[number]) =>
    html`<a href="#t${index}" class="${task.status}"><span>${sanitize(task.id)}</span><i style="width:${formatPercent(value, maxValue)}"></i><b>${formatValue(value)}</b></a>`;
  return html`<section class="card"><h2>${sanitize(title)}<small>${sanitize(message('report.median', { figure: medianText }))}</small></h2><div class="bars">${bars.slice(0, MAX_BARS).map(renderBar)}</div></section>`;
}

/** Renders a histogram of task end times, in which an outage appears as a gap. */
function renderTimeline(tasks: ResultSummary[], { sanitize, language }: Formatter): Markup | undefined {
  const timeRange = getTimeRange(tasks);
  if (!timeRange) return undefined;
  const { from, to } = timeRange;
  const columns = Array.from({ length: COLUMN_COUNT }, () => ({ done: 0, failed: 0 }));
  for (const task of tasks) {
    if (!task.endedAt) continue;
    const column =
      columns[Math.min(COLUMN_COUNT - 1, Math.floor((COLUMN_COUNT * (task.endedAt - from)) / (to - from)))];
    if (column) column[isSuccessful(task) ? 'done' : 'failed']++;
  }
  const maxValue = Math.max(...columns.map(({ done, failed }) => done + failed));
  const stacks = columns.map(
    ({ done, failed }) =>
      html`<div title="${sanitize(message('report.verdict', { done, total: done + failed }))}"><i class="failed" style="height:${formatPercent(failed, maxValue)}"></i><i class="done" style="height:${formatPercent(done, maxValue)}"></i></div>`,
  );
  return html`<section class="card"><h2>${sanitize(message('report.overTime'))}<small>${sanitize(message('report.atMost', { figure: maxValue }))}</small></h2><div class="columns">${stacks}</div><p class="axis"><span>0</span><span>${formatDuration(to - from, language)}</span></p></section>`;
}

export function getTimeRange(tasks: ResultSummary[]): { from: number; to: number } | undefined {
  const from = tasks.reduce((first, { startedAt = first }) => Math.min(first, startedAt), Infinity);
  const to = tasks.reduce((last, { endedAt = last }) => Math.max(last, endedAt), 0);
  return from < to ? { from, to } : undefined;
}

function formatPercent(part: number, total: number): string {
  return `${((100 * part) / total).toFixed(1)}%`;
}
