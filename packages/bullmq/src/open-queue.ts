import type { Execution, Executor, Task } from '@llmorch/jobs';
import { logEntrySchema, validateWorktreeOptions, writesInPlace } from '@llmorch/jobs';
import { createAbortError, createInputError, LlmorchError, type Message } from '@llmorch/protocol';
import {
  createCallbackSchema,
  createEnvironmentMasker,
  describeValidationError,
  findMcpSecrets,
  parseInput,
  tryRealPath,
} from '@llmorch/runtime';
import { Queue, QueueEvents } from 'bullmq';
import * as z from 'zod';
import { connectRedis, QUEUE_NAME, startInterval, waitForRedis } from './connect.ts';
import { message } from './messages.ts';
import { createFailedExecution, executionSchema, getCancelKey, JOB_VERSION, progressReportSchema } from './wire.ts';
import { listLiveWorkers, type WorkerStatus } from './worker-registry.ts';

const POLL_INTERVAL_MS = 2000;
const CANCEL_TIMEOUT_MS = 15_000;
// How long a finished job is retained, in seconds, so that a killed submitter can read its result after a restart.
const JOB_RETENTION = { age: 30 * 86_400 };

/** The submitter's side of the queue. Pass it to `runBatch` as `runner`. */
export interface TaskQueue extends Executor, AsyncDisposable {
  /** The live workers at the last poll. */
  readonly workers: readonly WorkerStatus[];
  close(): Promise<void>;
}

interface JobWatcher {
  onProgress(report: unknown): void;
  /** Polls the job in Redis. Resolves it if finished, removes it if `signal` aborted, and adds it if it is missing. */
  poll(): Promise<void>;
}

const optionsSchema = z.strictObject({
  /** A `redis://` or `rediss://` URL. Each database number is a separate queue. */
  url: z.string(),
  /** The maximum number of this batch's tasks that are queued or running at once. Default: 256. */
  window: z.int().min(1).default(256),
  onNotice: createCallbackSchema<(notice: Message) => void>().optional(),
});

export type QueueOptions = z.input<typeof optionsSchema>;

export async function openQueue(options: QueueOptions): Promise<TaskQueue> {
  const { url, window, onNotice = () => {} } = parseInput(optionsSchema, options, 'openQueue');
  const redis = await connectRedis(url, onNotice);
  const connectionOptions = { connection: redis, skipVersionCheck: true };
  // Events contain full results, so the stream is kept short. Polling covers any event that is trimmed.
  const streams = { events: { maxLen: 500 } };
  const queue = new Queue(QUEUE_NAME, { ...connectionOptions, streams }).on('error', () => {});
  const events = new QueueEvents(QUEUE_NAME, connectionOptions).on('error', () => {});
  const watchers = new Map<string, JobWatcher>();
  const taskQueue = { capacity: window };
  const masker = createEnvironmentMasker();
  let workers = await listLiveWorkers(redis);
  if (workers.length === 0) onNotice(message('queue.noWorkers'));

  const pollJob = ({ jobId }: { jobId: string }) => watchers.get(jobId)?.poll();
  events.on('completed', pollJob).on('failed', pollJob);
  events.on('progress', ({ jobId, data }) => watchers.get(jobId)?.onProgress(data));
  const stopPolling = startInterval(POLL_INTERVAL_MS, async () => {
    workers = await listLiveWorkers(redis);
    await Promise.all([...watchers.values()].map((watcher) => watcher.poll()));
  });

  const executeTask: Executor['execute'] = (work, signal, reportProgress, { onLog } = {}) => {
    const jobId = work.key.run;
    let { trace: checkpoint, previousAttempts: attemptCount = 0 } = work;
    let sequence = 0;
    let wasEnqueued = false;
    let lastPoll = Promise.resolve();

    const { promise: finished, resolve } = Promise.withResolvers<Execution>();
    const resolveWithFailure = (error: LlmorchError) =>
      resolve({ ...createFailedExecution(error, checkpoint), meta: work.task.meta });

    function onProgress(data: unknown): void {
      const report = progressReportSchema.safeParse(data).data;
      if (!report || report.sequence <= sequence) return;
      sequence = report.sequence;
      if (JSON.stringify(report.trace) !== JSON.stringify(checkpoint)) checkpoint = report.trace;
      attemptCount = Math.max(attemptCount, report.attemptCount);
      const { state, provider, until, activity } = report;
      void reportProgress({ state, provider, until, activity, attemptCount, trace: checkpoint });
    }

    async function reconcileJob(): Promise<void> {
      if (watchers.get(jobId) !== watcher) return;
      const job = await queue.getJob(jobId);
      onProgress(job?.progress);
      if (job?.finishedOn) {
        const { success, error } = executionSchema.safeParse(job.returnvalue);
        if (success) {
          const { log, ...execution } = job.returnvalue;
          for (const entry of z.array(logEntrySchema).safeParse(log).data ?? []) onLog?.(entry);
          watchers.delete(jobId);
          return resolve({ ...execution, meta: work.task.meta });
        }
        const detail = job.failedReason ?? '';
        if (!job.returnvalue)
          return resolveWithFailure(new LlmorchError('crashed', message('queue.abandoned', { detail })));
        const problem = describeValidationError(error, job.returnvalue);
        const wording = message('input.invalid', { subject: message('queue.job'), problem });
        return resolveWithFailure(new LlmorchError('protocol', wording));
      }
      if (signal.aborted) {
        await redis.set(getCancelKey(jobId), JSON.stringify(createAbortError(signal)), 'EX', JOB_RETENTION.age);
        if (!job || (await queue.remove(jobId))) resolveWithFailure(createAbortError(signal));
        return;
      }
      if (!wasEnqueued) await redis.del(getCancelKey(jobId));
      if (!job) {
        // The job is missing from Redis, but a worker may still be editing the task's directory.
        if (wasEnqueued && sequence > 0 && writesInPlace(work.task))
          return resolveWithFailure(new LlmorchError('crashed', message('queue.halfEdited')));
        sequence = 0;
        const task = { ...work.task, meta: undefined };
        const data = { version: JOB_VERSION, ...work, task, trace: checkpoint, previousAttempts: attemptCount };
        await queue.add('task', data, { jobId, removeOnComplete: JOB_RETENTION, removeOnFail: JOB_RETENTION });
      }
      wasEnqueued = true;
    }

    const watcher: JobWatcher = {
      onProgress,
      poll() {
        // A failed poll, for example while Redis loads its dataset, is retried at the next interval.
        lastPoll = lastPoll.then(reconcileJob).catch(() => {});
        return lastPoll;
      },
    };
    watchers.set(jobId, watcher);
    signal.addEventListener('abort', () => {
      void watcher.poll();
      setTimeout(() => resolveWithFailure(createAbortError(signal)), CANCEL_TIMEOUT_MS).unref();
    });
    void watcher.poll();
    return finished.finally(() => watchers.delete(jobId));
  };

  function containsSecret(task: Task): boolean {
    const json = JSON.stringify({ ...task, meta: undefined });
    return Object.values(task.mcpServers ?? {}).flatMap(findMcpSecrets).length > 0 || masker.answer(json) !== json;
  }

  async function closeQueue(): Promise<void> {
    stopPolling();
    await waitForRedis(Promise.all([events.close(), queue.close()]));
    redis.disconnect();
  }

  return {
    get workers() {
      return workers;
    },
    get providers() {
      return workers.flatMap(({ providers }) => providers);
    },
    async check(task, base) {
      validateWorktreeOptions(task);
      if (containsSecret(task)) throw createInputError(message('queue.secret'));
      const directory = task.cwd ?? base;
      const writeDirectory = writesInPlace(task) ? (tryRealPath(directory) ?? directory) : undefined;
      return { queue: taskQueue, writeDirectory };
    },
    execute: executeTask,
    hasPendingWork: async ({ run }) => (await queue.getJob(run)) !== undefined,
    release: ({ run }) => waitForRedis(queue.remove(run).then((removed) => removed && redis.del(getCancelKey(run)))),
    close: closeQueue,
    [Symbol.asyncDispose]: closeQueue,
  };
}
