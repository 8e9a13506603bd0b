import { type BudgetUnit, getUsageAmount } from '@llmorch/jobs';
import type { Usage } from '@llmorch/protocol';
import { addUsage } from '@llmorch/runtime';
import * as z from 'zod';

/** Cost and token limits for the whole batch, including failed attempts and previous runs. */
export const budgetSchema = z.strictObject({ usd: z.number().min(0), tokens: z.int().min(0) }).partial();
export type Budget = z.infer<typeof budgetSchema>;
export type BudgetTracker = ReturnType<typeof createBudgetTracker>;

// Tolerance for floating-point errors in sums of USD amounts.
const EPSILON = 1e-9;
// Any other error code means that the task ended early, so its usage is not a representative cost sample.
const FULL_RUN_ERROR_CODES = [
  'invalid_output',
  'incomplete',
  'refused',
  'permission_denied',
  'timeout',
  'context_exceeded',
  'empty_response',
];

/**
 * A task's cost is unknown until it ends, so the highest sampled cost is reserved for each running task. Until there is
 * a sample, tasks run one at a time.
 */
export function createBudgetTracker(budget: Budget) {
  const meteredUnits = (['usd', 'tokens'] as const).filter((unit) => budget[unit] !== undefined);
  const accounts = meteredUnits.map((unit) => ({ unit, maxCost: 0, costSum: 0, sampleCount: 0 }));
  let totalUsage: Usage = {};
  const getRemainingBudget = (unit: BudgetUnit) => (budget[unit] ?? 0) - (getUsageAmount(totalUsage, unit) ?? 0);
  const isExhausted = () => meteredUnits.some((unit) => getRemainingBudget(unit) < EPSILON);

  return {
    meteredUnits,
    get totalUsage() {
      return totalUsage;
    },
    addUsage(usage: Usage) {
      totalUsage = addUsage(totalUsage, usage);
    },
    /** Records `usage`, the total over `runs` runs, as a sample of the cost of a task. */
    addCostSample({ ok, usage, runs, error }: { ok: boolean; usage: Usage; runs: number; error?: { code: string } }) {
      if (!ok && !FULL_RUN_ERROR_CODES.includes(error?.code ?? '')) return;
      for (const account of accounts) {
        const total = getUsageAmount(usage, account.unit);
        if (total === undefined || (total === 0 && !ok)) continue;
        // Earlier runs may have ended early, so reserve `total`: the average per run could be too low.
        account.maxCost = Math.max(account.maxCost, total);
        account.costSum += total / Math.max(runs, 1);
        account.sampleCount++;
      }
    },
    /** Whether the remaining budget covers one more task plus the unused reservations of `runningTasks`. */
    canStartTask(runningTasks: readonly { used: Usage }[]): boolean {
      const isWithinBudget = ({ unit, maxCost, costSum, sampleCount }: (typeof accounts)[number]) => {
        if (sampleCount === 0) return runningTasks.length === 0;
        // Use the average, so that one expensive outlier does not make the remaining budget unusable.
        if (runningTasks.length === 0) return costSum / sampleCount <= getRemainingBudget(unit) + EPSILON;
        const reservedCost = runningTasks.reduce(
          (total, { used }) => total + Math.max(0, maxCost - (getUsageAmount(used, unit) ?? 0)),
          0,
        );
        return reservedCost + maxCost <= getRemainingBudget(unit) + EPSILON;
      };
      return !isExhausted() && accounts.every(isWithinBudget);
    },
    isExhausted,
  };
}
