import { stripVTControlCharacters } from 'node:util';
import type { Result } from '@llmorch/jobs';
import type { Attempt, Usage } from '@llmorch/protocol';
import { addUsage, formatToolCalls } from '@llmorch/runtime';

export const STATUSES = ['done', 'unchanged', 'unfinished', 'failed'] as const;

/** The fields of a result that a report keeps in memory. */
export interface ResultSummary {
  id: string;
  status: (typeof STATUSES)[number];
  provider?: string;
  /** The id of the original task, if this result is one of its repetitions. */
  trialOf?: string;
  /** Total usage over all runs and providers. */
  usage: Usage;
  /** The usage and duration of the attempts on `provider` in the last run. */
  providerMetrics: { usage: Usage; durationMs?: number };
  /** The providers whose output failed validation before the task was escalated. */
  escalatedFrom: string[];
  /** The total duration of the attempts, excluding wait time. */
  durationMs?: number;
  startedAt?: number;
  endedAt?: number;
  failure?: FailureSummary;
}

export interface FailureSummary {
  /** An error code, or `--on-success`. */
  code: string;
  /** The first line of the message. */
  headline: string;
  /** The first other line that mentions an error, or else the last line. Usually command output. */
  detail?: string;
  /** The tool calls that were denied during the task. */
  deniedCalls?: string;
}

export function summarizeResult(result: Result): ResultSummary {
  const { id, usage, trial } = result;
  const [startedAt, endedAt] = [result.startedAt, result.endedAt].map((time) => Date.parse(time ?? '') || undefined);
  const attempts = (result.ok ? result.attempts : result.error.attempts) ?? [];
  const provider = trial?.provider ?? result.provider ?? (result.ok ? undefined : result.error.provider);
  const providerAttempts = attempts.filter((attempt) => attempt.provider === provider);
  const providerUsage = providerAttempts.reduce<Usage>((sum, attempt) => addUsage(sum, attempt.usage), {});
  // Only the task's total `usage` includes the cost computed from configured prices.
  const coversAllUsage =
    providerAttempts.length === attempts.length && [undefined, usage.inputTokens].includes(providerUsage.inputTokens);
  const getDurationMs = (selected: readonly Attempt[]) =>
    selected.length > 0
      ? selected.reduce((sum, { durationMs }) => sum + durationMs, 0)
      : startedAt && endedAt && endedAt - startedAt;
  return {
    id: String(id),
    status: getReportStatus(result),
    provider,
    trialOf: trial && String(trial.of),
    usage,
    providerMetrics: { usage: coversAllUsage ? usage : providerUsage, durationMs: getDurationMs(providerAttempts) },
    escalatedFrom: attempts.flatMap((attempt) =>
      attempt.error?.code === 'invalid_output' && !providerAttempts.includes(attempt) ? attempt.provider : [],
    ),
    durationMs: getDurationMs(attempts),
    startedAt,
    endedAt,
    failure: summarizeFailure(result),
  };
}

function getReportStatus(result: Result): ResultSummary['status'] {
  if (result.ok) return result.unchanged ? 'unchanged' : 'done';
  // A running task's in-progress record already has the error that applies if the batch or server is killed.
  return result.error.reason === 'killed' ? 'unfinished' : 'failed';
}

function summarizeFailure(result: Result): FailureSummary | undefined {
  if (result.ok && result.onSuccess?.ok === false)
    return { code: '--on-success', ...summarizeMessage(result.onSuccess.error) };
  if (result.ok || getReportStatus(result) === 'unfinished') return undefined;
  const { code, reasons, message, denied } = result.error;
  const summary = summarizeMessage(reasons?.[0] ?? message);
  return { code, ...summary, ...(denied?.length && { deniedCalls: formatToolCalls(denied) }) };
}

export function summarizeMessage(text = ''): Pick<FailureSummary, 'headline' | 'detail'> {
  const lines = stripVTControlCharacters(text).split('\n');
  const [first = '', ...rest] = lines.map((line) => line.trim().slice(0, 300)).filter(Boolean);
  // Remove a trailing lead-in such as "Its output:".
  const headline = first.replace(/(?<=[.。])[^.。]+[:：]$/, '');
  return { headline, detail: rest.find((line) => /\b(error|fail)|not ok/i.test(line)) ?? rest.at(-1) };
}

export const isSuccessful = ({ status }: ResultSummary) => status === 'done' || status === 'unchanged';
