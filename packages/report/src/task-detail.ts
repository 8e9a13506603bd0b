import { stripVTControlCharacters } from 'node:util';
import { type LogEntry, type Result, readLog } from '@llmorch/jobs';
import type { Message } from '@llmorch/protocol';
import { type Formatter, formatDuration, formatUsage } from './format.ts';
import { message } from './messages.ts';
import { summarizeMessage, summarizeResult } from './result-summary.ts';

/** The result and log of one task, sanitized for display. */
export interface TaskDetail {
  fields: [label: string, value: string][];
  /** The response text or the error message. */
  finalText: string;
  steps: LogStep[];
  diff?: string;
  /** The `git diff` command, if the logged diff is missing or truncated. */
  diffCommand?: string;
}

export interface LogStep {
  className: 'run' | 'plain' | 'success' | 'error';
  title: string;
  body?: string;
  /** The time since the start of the run, as `m:ss`. */
  elapsedTime: string;
}

type Field = [label: Message | string, value: Message | string | undefined];

export async function readTaskDetail(file: string, result: Result, formatter: Formatter): Promise<TaskDetail> {
  const log = await readLog(file, result.id);
  const sanitizeText = (content: Message | string) =>
    formatter.sanitize(typeof content === 'string' ? stripVTControlCharacters(content) : content);
  let runStartTime = log[0]?.time ?? 0;
  let diff: Extract<LogEntry, { type: 'diff' }> | undefined;
  const steps: LogStep[] = [];
  for (const entry of log) {
    if (entry.type === 'task') [runStartTime, diff] = [entry.time, undefined];
    if (entry.type === 'diff') diff = entry;
    else {
      const [className, title, body] = describeLogEntry(entry);
      steps.push({
        className,
        title: sanitizeText(title),
        body: body && sanitizeText(body).trimEnd(),
        elapsedTime: formatElapsedTime(Math.max(0, entry.time - runStartTime) / 1000),
      });
    }
  }
  const commit = result.commit ?? result.kept;
  const isDiffIncomplete = commit && result.base && (!diff || diff.truncated);
  return {
    fields: getResultFields(result, formatter).flatMap(([label, value]) =>
      value ? [[sanitizeText(label), sanitizeText(value)]] : [],
    ),
    finalText: sanitizeText((result.ok ? result.text : result.error.message) ?? ''),
    steps,
    diff: diff && formatter.sanitize(diff.text).replace(/\n$/, ''),
    diffCommand: isDiffIncomplete ? sanitizeText(`git diff ${result.base} ${commit}`) : undefined,
  };
}

function getResultFields(result: Result, formatter: Formatter): Field[] {
  const { provider, durationMs } = summarizeResult(result);
  const { model, usage, onSuccess, meta } = result;
  const isMetaObject = typeof meta === 'object' && meta !== null && !Array.isArray(meta);
  const metaFields = Object.entries(isMetaObject ? meta : { meta });
  return [
    [message('report.folder'), result.cwd],
    [message('report.provider'), [provider, model].filter(Boolean).join(' · ')],
    [message('report.cost'), formatUsage(usage, formatter).join(' · ')],
    [message('report.time'), durationMs === undefined ? undefined : formatDuration(durationMs, formatter.language)],
    [message('report.branch'), result.branch],
    [message('report.files'), result.files?.join(', ')],
    [message('report.base'), result.base],
    [message('report.commit'), result.commit],
    [message('report.kept'), result.kept],
    [message('report.before'), result.before],
    ['--resume', result.ok ? result.conversationId : result.error.conversationId],
    ['--on-success', onSuccess && (onSuccess.error ?? message('report.done'))],
    ...metaFields.map(([name, value]): Field => [name, typeof value === 'string' ? value : JSON.stringify(value)]),
  ];
}

function describeLogEntry(
  entry: Exclude<LogEntry, { type: 'diff' }>,
): [LogStep['className'], title: Message | string, body?: string] {
  switch (entry.type) {
    case 'task':
      return ['run', message('report.stepPrompt'), entry.prompt];
    case 'start':
      return ['plain', message('report.stepStart', { provider: entry.provider })];
    case 'text':
      return ['plain', message('report.stepText'), entry.text];
    case 'tool':
      return [entry.ok ? 'plain' : 'error', entry.call, entry.output];
    case 'refused':
      return ['error', message('report.stepRefused', { call: entry.call })];
    case 'command': {
      const { role, command, status, ok, output } = entry;
      const title = ok
        ? message('report.stepPassed', { role, command })
        : message('report.stepFailed', { role, command, status });
      return [ok ? 'success' : 'error', title, output];
    }
    case 'repair': {
      const headlines = entry.reasons.map((reason) => summarizeMessage(reason).headline);
      return ['plain', message('report.stepRepair'), headlines.join('\n')];
    }
    case 'retry':
      return ['plain', message('report.stepRetry'), entry.message];
    case 'failover':
      return ['error', message('report.stepFailover', { provider: entry.provider }), entry.message];
    case 'paused':
      return ['plain', message('report.stepPaused', { provider: entry.provider }), entry.message];
    case 'diagnostic':
      return ['plain', message('report.stepDiagnostic'), entry.text];
    case 'omitted':
      return ['plain', message('report.stepsOmitted', { number: entry.count })];
  }
}

function formatElapsedTime(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
}
