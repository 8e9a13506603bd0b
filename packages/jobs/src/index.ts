export { clearKept, getBranchName, type StartingPoint } from '@llmorch/workspace';
export { admit } from './caps.ts';
export { type Caps, type CapsOptions, capsSchema } from './caps-schema.ts';
export type * from './executor.ts';
export { computeContentId, computeFingerprint, isResultReusable } from './fingerprint.ts';
export { hashJson } from './hash-json.ts';
export { type Journal, openJournal, readResults } from './journal/journal.ts';
export { type ByteSpan, readSpan, wrapFileErrors } from './journal/line-file.ts';
export { FORMAT_VERSION, type JournalEntry, type Result, usageSchema } from './journal/result.ts';
export { createLocalExecutor, type LocalExecutorOptions } from './local/local-executor.ts';
export { type LogEntry, logEntrySchema } from './log/entry.ts';
export { getLogDirectory, getLogPath, openLog, readLog } from './log/log-file.ts';
export { describeWorkInProgress } from './messages.ts';
export { addEstimatedCost, getUsageAmount, isUnpriced, requirePrices, subtractUsage } from './prices.ts';
export { type JobOptions, runJob } from './run-job.ts';
export { splitCommand } from './split-command.ts';
export {
  type BatchTaskOptions,
  batchOptionsSchema,
  type JobTask,
  resolvePaths,
  type Task,
  type TaskId,
  taskSchema,
  validateWorktreeOptions,
  writesInPlace,
} from './task.ts';
