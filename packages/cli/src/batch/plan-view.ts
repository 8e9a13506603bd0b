import type { PlannedTask } from '@llmorch/batch';
import { getBranchName } from '@llmorch/jobs';
import type { Message } from '@llmorch/protocol';
import { createTruncatedList, toSingleLine } from '@llmorch/report/format';
import type { Output } from '../output.ts';
import { abbreviateCommit } from './format.ts';
import { message } from './messages.ts';

const PROGRESS_INTERVAL_MS = 2000;

/** Prints the batch plan: every task in a dry run, otherwise only progress and warnings. */
export function createPlanView(output: Output, dryRun: boolean) {
  const { sanitize, logMessage } = output;
  const rerunTasks = createTruncatedList(message('plan.redone'), output);
  const unmergedTasks = createTruncatedList(message('plan.unmerged'), output);
  const hookRetryTasks = createTruncatedList(message('plan.followUpsAgain'), output);
  const counts = { run: 0, skip: 0, hooks: 0 };
  let reportedAt = performance.now();

  function describeTask({ id, task, start, action, followUp }: PlannedTask): (Message | string)[] {
    if (action === 'skip') return followUp ? [message('plan.followUp')] : [];
    // Print the first prompt in full, to show the expanded template.
    const prompt = counts.run === 1 ? sanitize(task.prompt).split('\n') : [toSingleLine(sanitize(task.prompt))];
    const { cwd, branch, commitMessage } = task;
    return [
      cwd && message('plan.folder', { folder: cwd }),
      start && message('plan.branch', { from: formatStartingPoint(start), branch: getBranchName(String(id), branch) }),
      commitMessage && message('plan.commitMessage', { text: toSingleLine(sanitize(commitMessage)) }),
      ...prompt.map((line) => `> ${line}`),
    ].flatMap((line) => line || []);
  }

  return {
    add(planned: PlannedTask): void {
      const { id, action, reason, start, followUp } = planned;
      counts[action]++;
      if (followUp) counts.hooks++;
      if (followUp === 'again') hookRetryTasks.add(id);
      if (reason === 'changed' || reason === 'may-write') rerunTasks.add(id, message(`plan.${reason}`));
      if (start?.workInProgress)
        unmergedTasks.add(
          id,
          message('plan.ahead', { from: formatStartingPoint(start), main: start.defaultBranch ?? '' }),
        );
      if (dryRun) {
        const heading = message(`plan.${action}`, { id: toSingleLine(String(id)), reason: message(`plan.${reason}`) });
        output.writeResult(`${[heading, ...describeTask(planned)].map(sanitize).join('\n  ')}\n`);
      } else if (performance.now() - reportedAt > PROGRESS_INTERVAL_MS) {
        reportedAt = performance.now();
        logMessage(message('plan.checking', { number: (counts.run + counts.skip).toLocaleString(output.language) }));
      }
    },
    /** Logs warnings about reruns, unmerged base commits and pending `--on-success` hooks. */
    logWarnings(): void {
      for (const line of [rerunTasks, unmergedTasks, hookRetryTasks].flatMap((list) => list.toLines()))
        logMessage(line);
      if (counts.hooks > 0) logMessage(message('plan.followUps', { number: counts.hooks }));
    },
    logDryRunSummary: () => logMessage(message('plan.summary', { run: counts.run, skip: counts.skip })),
  };
}

function formatStartingPoint({ branch, commit }: NonNullable<PlannedTask['start']>): string {
  return branch ? `${branch} (${abbreviateCommit(commit)})` : abbreviateCommit(commit);
}
