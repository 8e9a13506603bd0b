import { getUsageAmount } from '@llmorch/jobs';
import type { Message } from '@llmorch/protocol';
import { type Formatter, formatAmount, formatDuration, formatNumber, formatOverflow } from '../format.ts';
import { message } from '../messages.ts';
import type { Report } from '../report.ts';
import { buildMatrixTable, buildProviderTable, formatSuccessCount, getStatusCounts } from '../tables.ts';
import { getTimeRange } from './charts.ts';
import { html, type Markup } from './markup.ts';

const MAX_FAILURE_GROUPS = 12;
const MAX_IDS_PER_GROUP = 8;
const MAX_MATRIX_ROWS = 200;

/** Renders the success count, the totals and the status bar. */
export function renderHeader(name: string, report: Report, formatter: Formatter): Markup {
  const { sanitize, language } = formatter;
  const { totalUsage, unit, counts, tasks } = report;
  const [timeRange, tokens, costUsd] = [getTimeRange(tasks), getUsageAmount(totalUsage, 'tokens'), totalUsage.costUsd];
  const endTime =
    timeRange && new Date(timeRange.to).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' });
  const renderMetric = (id: 'cost' | 'tokens' | 'time', value: string) =>
    html`<div><dt>${sanitize(message(`report.${id}`))}</dt><dd>${value}</dd></div>`;
  const metrics = [
    costUsd !== undefined &&
      renderMetric('cost', (unit === 'usd' ? '' : '≥ ') + formatAmount(costUsd, 'usd', language)),
    tokens !== undefined && renderMetric('tokens', formatAmount(tokens, 'tokens', language)),
    timeRange && renderMetric('time', formatDuration(timeRange.to - timeRange.from, language)),
  ];
  const statusCounts = getStatusCounts(report, formatter);
  return html`<header>
<div><p>${['llmorch', name, endTime].filter(Boolean).join(' · ')}</p><h1>${formatSuccessCount(report, formatter)}</h1></div>
<dl>${metrics}</dl>
<div class="meter">${statusCounts.map(({ status }) => html`<i class="${status}" style="flex:${counts[status]}"></i>`)}</div>
<ul>${statusCounts.map(({ status, label, count }) => html`<li class="${status}"><b>${count}</b> ${label}</li>`)}</ul>
</header>`;
}

export function renderFailureGroups({ failureGroups }: Report, formatter: Formatter): Markup | undefined {
  const { sanitize, language } = formatter;
  if (failureGroups.length === 0) return undefined;
  const items = failureGroups.slice(0, MAX_FAILURE_GROUPS).map(({ code, headline, tasks }, groupIndex) => {
    const ids = tasks.slice(0, MAX_IDS_PER_GROUP).map(({ id }) => sanitize(id));
    const idList = [...ids, ...(tasks.length > MAX_IDS_PER_GROUP ? ['…'] : [])].join(', ');
    return html`<button data-cause="${groupIndex}" aria-pressed="false"><b>${formatNumber(tasks.length, language)}</b><span><code>${sanitize(code)}</code> ${sanitize(headline)}<small>${idList}</small></span></button>`;
  });
  return html`<section class="card causes"><h2>${sanitize(message('report.causes'))}</h2>${items}${renderOverflow(failureGroups.length - MAX_FAILURE_GROUPS, formatter)}</section>`;
}

export function renderProviderComparison(report: Report, formatter: Formatter): Markup {
  const { providers, matrix } = report;
  const renderCard = (title: Message, rows: string[][], omittedCount = 0) =>
    html`<section class="card"><h2>${formatter.sanitize(title)}</h2><div class="scroll">${renderTable(rows)}</div>${renderOverflow(omittedCount, formatter)}</section>`;
  const matrixRows = buildMatrixTable(report, MAX_MATRIX_ROWS, formatter);
  return html`${[
    providers.length > 0 && renderCard(message('report.providers'), buildProviderTable(report, formatter)),
    matrix.length > 0 && renderCard(message('report.matrix'), matrixRows, matrix.length - MAX_MATRIX_ROWS),
  ]}`;
}

function renderTable([headings = [], ...rows]: string[][]): Markup {
  const renderCell = (text: string) => {
    const [, passed, total] = /^(\d+)\/(\d+)$/.exec(text) ?? [];
    const status = passed === total ? 'done' : passed === '0' ? 'failed' : 'unfinished';
    return html`<td>${total ? html`<em class="${status}">${text}</em>` : text}</td>`;
  };
  const body = rows.map(([name, ...cells]) => html`<tr><th scope="row">${name}</th>${cells.map(renderCell)}</tr>`);
  return html`<table><thead><tr>${headings.map((text) => html`<th>${text}</th>`)}</tr></thead><tbody>${body}</tbody></table>`;
}

export function renderOverflow(omittedCount: number, formatter: Formatter): Markup[] {
  return formatOverflow(omittedCount, formatter).map((line) => html`<p>${line}</p>`);
}
