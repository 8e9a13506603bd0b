import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Caps, capsSchema, createLocalExecutor, type Execution } from '@llmorch/jobs';
import { englishTranslator, getErrorMessage, type Message, type Runner } from '@llmorch/protocol';
import { createCallbackSchema, parseInput, raceWithAbort, translatorSchema } from '@llmorch/runtime';
import { type Job, Worker } from 'bullmq';
import * as z from 'zod';
import { connectRedis, QUEUE_NAME, startInterval, waitForRedis } from './connect.ts';
import { createWorkerHealth } from './health.ts';
import { message } from './messages.ts';
import { LOCK_DURATION_MS, processJob, type RunningJob, type WorkerState } from './run-job.ts';
import { registerWorker, unregisterWorker } from './worker-registry.ts';

const HEARTBEAT_INTERVAL_MS = 1000;

export interface QueueWorker extends AsyncDisposable {
  /** The `caps` option with defaults applied. */
  readonly caps: Caps;
  /** Stops fetching tasks, and resolves when the running ones have ended. `cancel` aborts and requeues them. */
  close(options?: { cancel?: boolean }): Promise<void>;
}

const optionsSchema = z.strictObject({
  url: z.string(),
  runner: z.object({ run: createCallbackSchema() }),
  caps: capsSchema.prefault({}),
  /** Translates the error messages in results. */
  translator: translatorSchema.optional(),
  onNotice: createCallbackSchema<(notice: Message) => void>().optional(),
  onResult: createCallbackSchema<(id: string, result: Execution) => void>().optional(),
});

export type WorkerOptions = Omit<z.input<typeof optionsSchema>, 'runner'> & { runner: Runner };

const closeSchema = z.strictObject({ cancel: z.boolean().default(false) });

/** Runs tasks from the queue with `runner`. Fetches a task only when a healthy provider has capacity for it. */
export async function startWorker(options: WorkerOptions): Promise<QueueWorker> {
  const { caps } = parseInput(optionsSchema, options, 'startWorker');
  const { url, runner, translator = englishTranslator, onNotice = () => {}, onResult } = options;
  const redis = await connectRedis(url, onNotice);
  const workerSettings = {
    lockDuration: LOCK_DURATION_MS,
    stalledInterval: LOCK_DURATION_MS / 2,
    maxStalledCount: 3,
    skipVersionCheck: true,
  };
  // With a `null` processor BullMQ fetches no jobs. Its `concurrency` option would not account for paused providers.
  const worker = new Worker(QUEUE_NAME, null, { connection: redis, ...workerSettings }).on('error', () => {});
  const emptyDirectory = join(tmpdir(), `llmorch-${randomUUID()}`);
  const executor = createLocalExecutor(runner, { translator, longLived: true });
  const health = createWorkerHealth(onNotice);
  const state: WorkerState = { redis, runner, executor, health, caps, translator, emptyDirectory };
  const jobs = new Map<RunningJob, Promise<void>>();
  const cancelController = new AbortController();
  let closing: Promise<void> | undefined;
  let resumeFetching = () => {};

  function hasCapacity(): boolean {
    const { providers } = runner.snapshot();
    // A job in its setup or commit phase holds no lease, but still counts against `slotCount`.
    const slotCount = providers.reduce((sum, { room, busy }) => sum + room + busy, 0);
    return health.isHealthy() && jobs.size < slotCount && providers.some(({ room }) => room > 0);
  }

  function startJob(job: Job, token: string): void {
    const runningJob = processJob(job, token, state);
    const id = String(job.data?.id);
    const finished = runningJob.done.then(
      (result) => result && onResult?.(id, result),
      (error) => onNotice(message('queue.undelivered', { id, detail: getErrorMessage(error) })),
    );
    const removeJob = () => {
      jobs.delete(runningJob);
      resumeFetching();
    };
    jobs.set(runningJob, finished.finally(removeJob));
    // The worker may have started closing or become unhealthy while `getNextJob` was pending.
    if (closing || !health.isHealthy()) runningJob.requeue(true);
  }

  async function fetchJobs(): Promise<void> {
    while (!closing) {
      if (hasCapacity()) {
        const token = randomUUID();
        const job = await worker.getNextJob(token).catch(() => sleep(HEARTBEAT_INTERVAL_MS, undefined));
        if (job) startJob(job, token);
      } else {
        await new Promise<void>((resolve) => {
          resumeFetching = resolve;
        });
      }
    }
  }

  const name = `${hostname()}:${process.pid}`;
  await Promise.all([worker.startStalledCheckTimer(), registerWorker(redis, worker.id, name, runner)]);
  const unsubscribe = runner.subscribe(() => resumeFetching());
  const stopHeartbeat = startInterval(HEARTBEAT_INTERVAL_MS, () => {
    resumeFetching();
    const heartbeats = [...jobs.keys()].map((runningJob) => runningJob.sendHeartbeat());
    return Promise.all([...heartbeats, health.checkRecovery(), registerWorker(redis, worker.id, name, runner)]);
  });
  void fetchJobs();

  async function stopWorker(): Promise<void> {
    resumeFetching();
    const waitForJobs = async () => {
      while (jobs.size > 0) await Promise.all(jobs.values());
    };
    // During a Redis outage, wait to store the results. After `close({ cancel: true })`, that wait has a timeout.
    await raceWithAbort(waitForJobs(), cancelController.signal).catch(() =>
      waitForRedis(waitForJobs(), 3 * LOCK_DURATION_MS),
    );
    stopHeartbeat();
    unsubscribe();
    await waitForRedis(Promise.all([unregisterWorker(redis, worker.id), worker.close(true)]));
    redis.disconnect();
    await executor.close();
    rmSync(emptyDirectory, { recursive: true, force: true });
  }

  async function closeWorker(rawOptions = {}): Promise<void> {
    const { cancel } = parseInput(closeSchema, rawOptions, 'close');
    for (const runningJob of jobs.keys()) runningJob.requeue(cancel);
    if (cancel) cancelController.abort();
    closing ??= stopWorker();
    return closing;
  }

  return { caps, close: closeWorker, [Symbol.asyncDispose]: () => closeWorker() };
}
