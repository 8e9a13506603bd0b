export type { BatchTaskOptions, Executor, Result, Task, TaskId } from '@llmorch/jobs';
export type { Budget } from './budget.ts';
export type { BatchEvent, BatchStatus, BatchSummary, PlannedTask, RunningTask } from './events.ts';
export { type TaskLine, type Tasks, tasksIn } from './input/read-tasks.ts';
export type { BatchOptions } from './options.ts';
export { runBatch } from './run-batch.ts';
