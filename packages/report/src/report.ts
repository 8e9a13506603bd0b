import { type BudgetUnit, getUsageAmount, type Result, readResults } from '@llmorch/jobs';
import { createInputError, type Usage } from '@llmorch/protocol';
import { addUsage } from '@llmorch/runtime';
import { message } from './messages.ts';
import { type FailureSummary, isSuccessful, type ResultSummary, summarizeResult } from './result-summary.ts';

// Results with these error codes are excluded from provider scores.
const INTERRUPTION_CODES = ['cancelled', 'budget_exceeded'];

export interface Report {
  file: string;
  /** The result whose id is exactly the `id` passed to `readReport`. */
  selectedResult?: Result;
  /** Failed tasks first, then unfinished ones, then the rest. File order within each group. */
  tasks: ResultSummary[];
  counts: Record<ResultSummary['status'], number>;
  totalUsage: Usage;
  /** The unit for comparing tasks: `usd` if every task that used tokens has a cost, otherwise `tokens`. */
  unit: BudgetUnit;
  /** Sorted by task count, descending. */
  failureGroups: (FailureSummary & { tasks: ResultSummary[] })[];
  providers: ProviderScore[];
  /** For repeated tasks: the score of each task on each of `providers`. */
  matrix: { id: string; scores: ProviderScore[] }[];
}

export interface ProviderScore {
  provider: string;
  passed: number;
  total: number;
  meanTokens?: number;
  meanUsd?: number;
  medianMs?: number;
}

/** Summarizes the results in `file`, or only those of the task `id` and its repetitions. */
export async function readReport(file: string, id?: string): Promise<Report> {
  const summaries: ResultSummary[] = [];
  let selectedResult: Result | undefined;
  for await (const result of readResults(file)) {
    const summary = summarizeResult(result);
    if (id === summary.id) selectedResult = result;
    if (id === undefined || id === summary.id || id === summary.trialOf) summaries.push(summary);
  }
  if (id !== undefined && summaries.length === 0) throw createInputError(message('report.unknownId', { file, id }));
  return { file, selectedResult, ...aggregateSummaries(summaries) };
}

function aggregateSummaries(summaries: ResultSummary[]): Omit<Report, 'file'> {
  const getSortRank = ({ status, failure }: ResultSummary) => (failure ? 0 : status === 'unfinished' ? 1 : 2);
  const tasks = summaries.toSorted((a, b) => getSortRank(a) - getSortRank(b));
  const counts = { done: 0, unchanged: 0, unfinished: 0, failed: 0 };
  for (const { status } of tasks) counts[status]++;
  const scoredTasks = summaries.filter(
    ({ provider, status, failure }) =>
      provider && status !== 'unfinished' && !INTERRUPTION_CODES.includes(failure?.code ?? ''),
  );
  const providerNames = [
    ...new Set(scoredTasks.flatMap(({ provider = '', escalatedFrom }) => [provider, ...escalatedFrom])),
  ].sort();
  const totalUsage = tasks.reduce<Usage>((sum, { usage }) => addUsage(sum, usage), {});
  const isPriced = tasks.every(({ usage }) => usage.costUsd !== undefined || !getUsageAmount(usage, 'tokens'));
  return {
    tasks,
    counts,
    totalUsage,
    unit: isPriced && totalUsage.costUsd !== undefined ? 'usd' : 'tokens',
    failureGroups: [...groupTasksBy(tasks, getFailureKey).values()]
      .map((groupTasks) => ({ ...(groupTasks[0]?.failure as FailureSummary), tasks: groupTasks }))
      .sort((a, b) => b.tasks.length - a.tasks.length),
    providers: providerNames.map((name) => computeScore(name, scoredTasks)),
    matrix: [...groupTasksBy(scoredTasks, ({ trialOf }) => trialOf)].map(([id, repetitions]) => ({
      id,
      scores: providerNames.map((name) => computeScore(name, repetitions)),
    })),
  };
}

/** Returns a grouping key: the error code and headline, without paths, numbers and the provider name. */
function getFailureKey({ failure, provider }: ResultSummary): string | undefined {
  if (!failure) return undefined;
  const words = failure.headline.split(/\s+/).filter((word) => word !== provider && !/[\d/\\]|\w\.\w/.test(word));
  return [failure.code, ...words].join(' ');
}

function computeScore(provider: string, allTasks: ResultSummary[]): ProviderScore {
  const tasks = allTasks.filter((task) => task.provider === provider);
  const computeMean = (unit: BudgetUnit) => {
    const values = tasks.flatMap(({ providerMetrics }) => getUsageAmount(providerMetrics.usage, unit) ?? []);
    return values.length > 0 ? values.reduce((sum, value) => sum + value) / values.length : undefined;
  };
  return {
    provider,
    passed: tasks.filter(isSuccessful).length,
    total: tasks.length + allTasks.filter(({ escalatedFrom }) => escalatedFrom.includes(provider)).length,
    meanTokens: computeMean('tokens'),
    meanUsd: computeMean('usd'),
    medianMs: computeMedian(tasks.flatMap(({ providerMetrics }) => providerMetrics.durationMs ?? [])),
  };
}

export function computeMedian(values: number[]): number | undefined {
  const sorted = Float64Array.from(values).sort();
  const [low, high] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  return low === undefined || high === undefined ? undefined : (low + high) / 2;
}

/** Omits tasks for which `getKey` returns `undefined`. */
function groupTasksBy(tasks: ResultSummary[], getKey: (task: ResultSummary) => string | undefined) {
  const groups = Map.groupBy(tasks, getKey);
  groups.delete(undefined);
  return groups as Map<string, ResultSummary[]>;
}
