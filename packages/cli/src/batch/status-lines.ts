import type { BatchStatus, Budget, RunningTask } from '@llmorch/batch';
import { alignColumns, formatDuration, formatOverflow, formatUsage, toSingleLine } from '@llmorch/report/format';
import cliTruncate from 'cli-truncate';
import stringWidth from 'string-width';
import type { Output } from '../output.ts';
import { formatTimestamp } from './format.ts';
import { message } from './messages.ts';

const MAX_BAR_WIDTH = 60;
const MAX_TASK_ROWS = 12;

/** The providers and workers that are available to a batch. */
export interface BackendCapacity {
  /** A name appears once for each worker that has that provider. */
  providers: readonly { name: string; pausedUntil?: Date | string }[];
  workers?: number;
  /** Whether any provider reports no cost and has no configured prices. */
  unpriced: boolean;
}

interface BatchSnapshot extends BackendCapacity {
  status: BatchStatus;
  budget: Budget;
  /** The elapsed time of this run divided by the number of finished tasks. */
  msPerTask: number | undefined;
}

/** Renders the live view, wrapping lines at `width` where possible. */
export function renderStatusLines(
  { status, budget, msPerTask, providers, workers, unpriced }: BatchSnapshot,
  { width, height }: { width: number; height: number },
  output: Output,
): string[] {
  const { total, succeeded, failed, held, running, spent } = status;
  const { language, sanitize } = output;
  const remainingCount = total - succeeded - failed - held;
  const barWidth = Math.min(width, MAX_BAR_WIDTH);
  const filledWidth = Math.floor((barWidth * (total - remainingCount)) / Math.max(1, total));
  const areAllPaused = providers.every(({ pausedUntil }) => pausedUntil);
  const metrics = [
    message('batch.viewDone', { done: succeeded, total }),
    failed > 0 && message('batch.viewFailed', { count: failed }),
    held > 0 && message('batch.viewHeld', { count: held }),
    ...formatUsage(spent, output, { budget, isCostPartial: unpriced }),
    workers !== undefined && message('queue.workers', { count: workers }),
    msPerTask !== undefined &&
      remainingCount > 0 &&
      !areAllPaused &&
      message('batch.viewLeft', { time: formatDuration(remainingCount * msPerTask, language) }),
  ];

  const names = [...new Set(providers.map(({ name }) => name))];
  const nameWidth = Math.max(0, ...names.map((name) => name.length));
  const rows = names.flatMap((name) => {
    const pauseEndTimes = providers.flatMap((provider) => (provider.name === name && provider.pausedUntil) || []);
    const count = running[name] ?? 0;
    const states = count > 0 ? [message('batch.viewRunning', { count })] : [];
    if (pauseEndTimes.length > 0) {
      const earliest = new Date(Math.min(...pauseEndTimes.map((time) => new Date(time).getTime())));
      states.push(message('batch.viewPaused', { until: formatTimestamp(earliest, language) }));
    }
    const [first = sanitize(message('batch.viewIdle')), ...rest] = states.map(sanitize);
    const label = sanitize(name).padEnd(nameWidth + 2);
    if (stringWidth(label + first) <= width) return wrapParts([label + first, ...rest], width, '  ');
    return [sanitize(name), ...wrapParts([`  ${first}`, ...rest], width, '  ')];
  });
  const metricTexts = metrics.filter((metric) => metric !== false).map(sanitize);
  const progressBar = '█'.repeat(filledWidth) + '░'.repeat(barWidth - filledWidth);
  const overview = [progressBar, ...wrapParts(metricTexts, width), ...rows];
  const maxTaskRows = Math.min(MAX_TASK_ROWS, height - overview.length - 1);
  return [...overview, ...renderTaskLines(status.tasks, maxTaskRows, width, output)];
}

function renderTaskLines(tasks: readonly RunningTask[], maxRows: number, width: number, output: Output): string[] {
  const { sanitize, language } = output;
  if (tasks.length === 0 || maxRows < 1) return [];
  // List assigned tasks first, since most tasks in a queue are still waiting for a worker.
  const sortedTasks = tasks.toSorted((a, b) => Number(!a.provider) - Number(!b.provider));
  const visibleTasks = sortedTasks.slice(0, tasks.length > maxRows ? maxRows - 1 : maxRows);
  const isWaiting = (state: RunningTask['state']) => state === 'waiting' || state === 'paused';
  const rows = visibleTasks.map(({ id, provider = '', startedAt, state, activity }) => [
    cliTruncate(toSingleLine(sanitize(String(id))), Math.floor(width / 3), { position: 'start' }),
    sanitize(provider),
    formatDuration(Date.now() - startedAt, language),
    toSingleLine(sanitize(activity ?? message(isWaiting(state) ? 'batch.viewWaiting' : 'batch.viewWorking'))),
  ]);
  return ['', ...alignColumns(rows), ...formatOverflow(tasks.length - visibleTasks.length, output)];
}

function wrapParts(parts: string[], width: number, indent = ''): string[] {
  const lines: string[] = [];
  for (const part of parts) {
    const joined = `${lines.at(-1)} · ${part}`;
    if (lines.length > 0 && stringWidth(joined) <= width) lines[lines.length - 1] = joined;
    else lines.push(lines.length > 0 ? indent + part : part);
  }
  return lines;
}
