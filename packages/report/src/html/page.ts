import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { readResults } from '@llmorch/jobs';
import { createFormatter, type Formatter } from '../format.ts';
import { message } from '../messages.ts';
import type { Report } from '../report.ts';
import { formatSuccessCount, getStatusCounts } from '../tables.ts';
import { readTaskDetail } from '../task-detail.ts';
import { renderCharts } from './charts.ts';
import { html, Markup } from './markup.ts';
import { renderFailureGroups, renderHeader, renderOverflow, renderProviderComparison } from './summary.ts';
import { renderTaskDetail, renderTaskRow } from './task.ts';

const MAX_ROWS = 20_000;
/** The character budget for diffs and logs, divided equally among the tasks. */
const MAX_DETAIL_CHARACTERS = 40_000_000;

/** Renders the report as a self-contained HTML page. */
export async function renderReportPage(report: Report, formatter = createFormatter()): Promise<string> {
  const { sanitize, language } = formatter;
  const name = sanitize(basename(report.file));
  const [style, script] = await Promise.all([readAsset('page.css'), readAsset('page.js')]);
  // Prevents agent output from running scripts or loading resources, even if escaping fails.
  const securityPolicy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash('sha256', script, 'base64')}'; base-uri 'none'; form-action 'none'`;
  return html`<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${securityPolicy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${name}: ${formatSuccessCount(report, formatter)}</title>
<style>${new Markup(style)}</style>
<noscript><style>#tasks > details { display: block } form { display: none }</style></noscript>
<main>
${renderHeader(name, report, formatter)}
${renderFailureGroups(report, formatter)}
${renderCharts(report, formatter)}
${renderProviderComparison(report, formatter)}
<section class="card list">
${renderFilters(report, formatter)}
<div id="tasks">
${await renderTaskRows(report, formatter)}
</div>
<p id="none" hidden>${sanitize(message('report.noMatch'))}</p>
<button id="more" hidden>${sanitize(message('report.showMore'))}</button>
${renderOverflow(report.tasks.length - MAX_ROWS, formatter)}
</section>
</main>
<script>${new Markup(script)}</script>
</html>
`.source;
}

/** The build copies `assets` beside the bundle. Line ends are normalized, as a browser does before it checks a hash. */
async function readAsset(name: string): Promise<string> {
  return (await readFile(new URL(`assets/${name}`, import.meta.url), 'utf8')).replaceAll('\r\n', '\n');
}

function renderFilters(report: Report, formatter: Formatter): Markup {
  const { sanitize } = formatter;
  const [search, provider] = [sanitize(message('report.search')), sanitize(message('report.provider'))];
  const renderStatusRadio = (value: string, label: string, count?: string) =>
    html`<label><input type="radio" name="status" value="${value}"${!value && html` checked`}>${label} <small>${count}</small></label>`;
  const providers = report.providers.map((score) => html`<option>${sanitize(score.provider)}</option>`);
  return html`<form>${[
    renderStatusRadio('', sanitize(message('report.all'))),
    getStatusCounts(report, formatter).map(({ status, label, count }) => renderStatusRadio(status, label, count)),
    html`<input type="hidden" name="cause">`,
    html`<select name="provider" aria-label="${provider}"><option value="">${sanitize(message('report.anyProvider'))}</option>${providers}</select>`,
    html`<input type="search" name="text" placeholder="${search}" aria-label="${search}">`,
  ]}</form>`;
}

/** Streams `file` a second time, so that only one task's log and response are in memory at once. */
async function renderTaskRows({ file, tasks, failureGroups, unit }: Report, formatter: Formatter): Promise<Markup[]> {
  const rowById = new Map(tasks.slice(0, MAX_ROWS).map((summary, index) => [summary.id, { summary, index }]));
  const groupIndexByTask = new Map(failureGroups.flatMap((group, index) => group.tasks.map((task) => [task, index])));
  const renderedRows: Markup[] = [];
  for await (const result of readResults(file)) {
    const row = rowById.get(String(result.id));
    if (!row) continue;
    const detail = await readTaskDetail(file, result, formatter);
    const body = renderTaskDetail(detail, MAX_DETAIL_CHARACTERS / rowById.size, formatter);
    const groupIndex = groupIndexByTask.get(row.summary);
    renderedRows[row.index] = renderTaskRow({ ...row, result, groupIndex, unit, body }, formatter);
  }
  return renderedRows;
}
