import { stripVTControlCharacters } from 'node:util';
import type { Execution, TaskId } from '@llmorch/jobs';
import type { Orchestrator } from '@llmorch/orchestrator';
import type { Message } from '@llmorch/protocol';
import { describeDeniedCalls, toSingleLine } from '@llmorch/report/format';
import { formatToolCalls } from '@llmorch/runtime';
import type { Output } from '../output.ts';
import { message } from './messages.ts';

const MAX_ERROR_LINES = 8;

export function describeResult(id: TaskId, result: Execution): Message {
  if (!result.ok) return message('batch.taskFailed', { id, error: toSingleLine(result.error.message) });
  const { provider, branch } = result;
  return branch
    ? message('batch.taskDoneOnBranch', { id, provider, branch })
    : message('batch.taskDone', { id, provider });
}

/** Formats a failure: denied tool calls (often the cause), the error message, then any retained commits. */
export function describeFailure(id: TaskId, result: Execution & { ok: false }, { sanitize }: Output): string {
  const { error, kept, before } = result;
  const deniedCalls = formatToolCalls(error.denied ?? []);
  const lines: (Message | string)[] = stripVTControlCharacters(error.message)
    .split('\n')
    .filter((line) => line.trim());
  if (lines.length > MAX_ERROR_LINES) lines.splice(1, lines.length - MAX_ERROR_LINES + 1, '…');
  if (deniedCalls && !error.message.includes(deniedCalls)) lines.unshift(describeDeniedCalls(deniedCalls));
  if (kept) lines.push(message('batch.taskKept', { commit: abbreviateCommit(kept) }));
  if (before) lines.push(message('batch.taskBefore', { commit: abbreviateCommit(before) }));
  const text = lines.map((line) => toSingleLine(sanitize(line))).join('\n  ');
  return sanitize(message('batch.taskFailed', { id, error: text }));
}

/** Logs each pause and resumption of a provider. */
export function logPauses(orchestrator: Orchestrator, { language, logMessage }: Output): void {
  orchestrator.subscribe((event) => {
    if (event.type === 'provider_resumed') logMessage(message('batch.providerResumed', { provider: event.provider }));
    if (event.type !== 'provider_paused') return;
    const until = formatTimestamp(event.until, language);
    logMessage(message('batch.providerPaused', { provider: event.provider, until, error: event.error.wording }));
  });
}

/** Formats the time of `date`, and includes the day unless it is today. */
export function formatTimestamp(date: Date, language: string): string {
  const dateOptions =
    date.toDateString() === new Date().toDateString() ? {} : ({ month: 'short', day: 'numeric' } as const);
  return date.toLocaleString(language, { ...dateOptions, hour: 'numeric', minute: '2-digit' });
}

export function abbreviateCommit(commit: string): string {
  return commit.slice(0, 10);
}
