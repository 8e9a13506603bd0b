export type { Caps, CapsOptions } from '@llmorch/jobs';
export { openQueue, type QueueOptions, type TaskQueue } from './open-queue.ts';
export { type QueueWorker, startWorker, type WorkerOptions } from './start-worker.ts';
export type { WorkerStatus } from './worker-registry.ts';
