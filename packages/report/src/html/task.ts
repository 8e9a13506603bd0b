import type { BudgetUnit, Result } from '@llmorch/jobs';
import { type Formatter, formatDuration, formatUsage, toSingleLine } from '../format.ts';
import { message } from '../messages.ts';
import type { ResultSummary } from '../result-summary.ts';
import { EMPTY_CELL } from '../tables.ts';
import type { LogStep, TaskDetail } from '../task-detail.ts';
import { html, type Markup } from './markup.ts';

/** The minimum character budget of a log step. */
const MIN_STEP_CHARACTERS = 160;

interface TaskRow {
  summary: ResultSummary;
  result: Result;
  body: Markup;
  index: number;
  /** The index of the task's failure group. */
  groupIndex: number | undefined;
  unit: BudgetUnit;
}

/**
 * Renders one task. `body` goes in `noscript`, which browsers parse as plain text, so a page of 10,000 tasks loads
 * quickly. The page script converts it to elements when the row is expanded.
 */
export function renderTaskRow({ summary, result, body, index, groupIndex, unit }: TaskRow, formatter: Formatter) {
  const { sanitize, language } = formatter;
  const { id, status, provider = '', failure, usage, durationMs } = summary;
  const [cost = EMPTY_CELL] = formatUsage(unit === 'usd' ? usage : { ...usage, costUsd: undefined }, formatter);
  const preview = failure ? (failure.detail ?? failure.headline) : result.ok ? (result.branch ?? result.text) : '';
  const cells = [
    html`<em>${sanitize(message(`report.${status}`))}</em>`,
    html`<b>${sanitize(id)}</b>`,
    html`<span class="preview">${toSingleLine(sanitize((preview ?? '').slice(0, 1000))).slice(0, 200)}</span>`,
    html`<span>${sanitize(provider)}</span>`,
    html`<span>${cost}</span>`,
    html`<span>${durationMs === undefined ? EMPTY_CELL : formatDuration(durationMs, language)}</span>`,
  ];
  return html`<details id="t${index}" class="${status}" data-provider="${sanitize(provider)}" data-cause="${groupIndex}"><summary>${cells}</summary><noscript>${body}</noscript></details>\n`;
}

/** Truncates the middle of content that exceeds its share of `maxCharacters`, and adds a note if it did. */
export function renderTaskDetail(detail: TaskDetail, maxCharacters: number, { sanitize }: Formatter): Markup {
  let isTruncated = false;
  function truncateMiddle(text: string, maxLength: number): string {
    if (text.length <= maxLength) return text;
    isTruncated = true;
    return `${text.slice(0, maxLength / 2)}\n…\n${text.slice(-maxLength / 2)}`;
  }

  const maxSteps = Math.floor(maxCharacters / 2 / MIN_STEP_CHARACTERS);
  const omittedCount = detail.steps.length - maxSteps;
  const placeholderStep: LogStep = {
    className: 'plain',
    title: sanitize(message('report.stepsOmitted', { number: omittedCount })),
    elapsedTime: detail.steps[2]?.elapsedTime ?? '0:00',
  };
  const visibleSteps = omittedCount > 0 ? detail.steps.toSpliced(2, omittedCount, placeholderStep) : detail.steps;
  const maxStepCharacters = maxCharacters / 2 / visibleSteps.length;
  const steps = visibleSteps.map(
    (step) =>
      html`<li class="${step.className}"><time>${step.elapsedTime}</time><div>${truncateMiddle(step.title, maxStepCharacters)}${step.body && html`<pre>${truncateMiddle(step.body, maxStepCharacters)}</pre>`}</div></li>`,
  );
  const renderField = ([label, value]: [string, string]) =>
    html`<dt>${truncateMiddle(label, 100)}</dt><dd>${truncateMiddle(value, maxCharacters / 10)}</dd>`;
  const fields = detail.fields.slice(0, 40).map(renderField);
  const diff = detail.diff && renderDiffLines(truncateMiddle(detail.diff, maxCharacters / 3));
  const finalText = truncateMiddle(detail.finalText, maxCharacters / 6);
  return html`<div class="detail">${[
    finalText && html`<pre class="final-text">${finalText}</pre>`,
    html`<dl>${fields}</dl>`,
    diff && html`<h3>${sanitize(message('report.diff'))}</h3><pre class="diff">${diff}</pre>`,
    detail.diffCommand && html`<p>${sanitize(message('report.wholeDiff', { command: detail.diffCommand }))}</p>`,
    steps.length > 0 && html`<h3>${sanitize(message('report.log'))}</h3><ol>${steps}</ol>`,
    (isTruncated || omittedCount > 0) && html`<p>${sanitize(message('report.shortened'))}</p>`,
  ]}</div>`;
}

function renderDiffLines(patch: string): Markup[] {
  let inHunk = false;
  return patch.split('\n').map((line) => {
    if (line.startsWith('diff --git ')) {
      inHunk = false;
      return html`<b>${line}</b>`;
    }
    inHunk ||= line.startsWith('@@');
    if (!inHunk || line.startsWith('@@')) return html`<i>${line}</i>`;
    if (line.startsWith('+')) return html`<ins>${line}</ins>`;
    return line.startsWith('-') ? html`<del>${line}</del>` : html`<span>${line}</span>`;
  });
}
