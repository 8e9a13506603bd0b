import { mkdir } from 'node:fs/promises';
import type { Caps, Execution, Executor, LogEntry, Progress } from '@llmorch/jobs';
import { admit, requirePrices, writesInPlace } from '@llmorch/jobs';
import type { ErrorJson, Runner, Translator } from '@llmorch/protocol';
import { LlmorchError, limits, needsUserAction, toLlmorchError } from '@llmorch/protocol';
import { parseInput } from '@llmorch/runtime';
import type { Job } from 'bullmq';
import type { Redis } from 'ioredis';
import { waitForRedis } from './connect.ts';
import type { WorkerHealth } from './health.ts';
import { message } from './messages.ts';
import { createFailedExecution, getCancelKey, jobSchema, type ProgressReport, progressReportSchema } from './wire.ts';

export const LOCK_DURATION_MS = 10_000;
const REQUEUE_DELAY_MS = 1000;
// Above this limit, a paused or unusable provider no longer requeues the job, since every worker may be affected.
const MAX_REQUEUES = 5;

/** The state that all jobs of one worker share. */
export interface WorkerState {
  redis: Redis;
  runner: Runner;
  executor: Executor;
  health: WorkerHealth;
  caps: Caps;
  translator: Translator;
  /** The working directory of tasks without `cwd`. They share it so that they can also share warm agents. */
  emptyDirectory: string;
}

export type RunningJob = ReturnType<typeof processJob>;

export function processJob(job: Job, token: string, workerState: WorkerState) {
  const { redis, runner, executor, health, caps, translator, emptyDirectory } = workerState;
  const controller = new AbortController();
  const requeueReason = new LlmorchError('cancelled', message('queue.workerLeft'));
  const previousReport = progressReportSchema.safeParse(job.progress).data;
  const { sequence = 0, tries = 0, attemptCount = 0, trace = { usage: {} } } = previousReport ?? {};
  let latestReport: ProgressReport = { sequence, tries, attemptCount, trace, state: 'waiting' };
  let previousAttempts = attemptCount;
  /** Set if the user chose to retry over earlier partial edits. Only new partial edits prevent a requeue. */
  let wasHalfEdited: boolean | undefined;
  const log: LogEntry[] = [];
  let isDraining = false;
  let isFinalized = false;

  function abortIfRequeueNeeded(): void {
    const isIdle = latestReport.state === 'waiting' || latestReport.state === 'paused';
    // A retry delay also has the state `paused`, but is not requeued, because the backoff would restart.
    const isProviderPaused =
      latestReport.state === 'paused' && runner.snapshot().providers.some(({ pausedUntil }) => pausedUntil);
    const canRequeue = tries < MAX_REQUEUES && previousAttempts + 1 < limits.attempts;
    if ((isIdle && isDraining) || (isProviderPaused && canRequeue)) controller.abort(requeueReason);
  }

  function reportProgress(progress: Progress): Promise<void> {
    latestReport = {
      ...progress,
      sequence: latestReport.sequence + 1,
      attemptCount: Math.max(latestReport.attemptCount, progress.attemptCount ?? 0),
      tries: progress.provider ? tries + 1 : latestReport.tries,
    };
    abortIfRequeueNeeded();
    const trace = { ...latestReport.trace, halfEdited: latestReport.trace.halfEdited || wasHalfEdited };
    return waitForRedis(job.updateProgress({ ...latestReport, trace }));
  }

  async function executeJob(): Promise<Execution> {
    const work = parseInput(jobSchema, job.data, message('queue.job'));
    const { halfEdited, ...trace } = previousReport?.trace ?? work.trace;
    wasHalfEdited = halfEdited;
    latestReport.trace = trace;
    // `attemptsStarted` counts deliveries, including those that stalled or that an earlier release reported.
    previousAttempts = Math.max(attemptCount, work.previousAttempts + job.attemptsStarted - 1);
    if (job.stalledCounter > 0 && writesInPlace(work.task)) {
      latestReport.trace = { ...trace, halfEdited: true };
      throw new LlmorchError('crashed', message('queue.halfEdited'));
    }
    if (previousAttempts >= limits.attempts)
      throw new LlmorchError('crashed', message('queue.abandoned', { detail: `limits.attempts: ${limits.attempts}` }));
    if (work.metered.includes('usd')) requirePrices(runner.providers);
    const task = admit(work.task, work.base, caps);
    const base = task.cwd ?? emptyDirectory;
    if (task.cwd === undefined) await mkdir(emptyDirectory, { recursive: true, mode: 0o700 });
    await executor.check(task, base);
    await sendHeartbeat();
    const onLog = (entry: LogEntry) => void log.push(entry);
    const localWork = { ...work, task, base, trace, previousAttempts };
    const execution = await executor.execute(localWork, controller.signal, reportProgress, { onLog });
    // Report the submitter's path for `cwd`, not the path that it maps to on this worker.
    return { ...execution, cwd: work.task.cwd ?? work.base };
  }

  /** Whether `error` may be specific to this worker, so that another could run the job. */
  async function isWorkerFailure(error: ErrorJson): Promise<boolean> {
    const { code } = error;
    if (code === 'cancelled') return controller.signal.reason === requeueReason;
    if (code === 'internal' && (await health.recordFailure(error))) return true;
    return (code === 'internal' || needsUserAction(code)) && job.attemptsStarted <= MAX_REQUEUES;
  }

  async function finalizeJob(execution: Execution): Promise<Execution | undefined> {
    const error = execution.ok ? undefined : execution.error;
    if (!error) health.recordSuccess();
    const isRequeueNeeded = error && (await isWorkerFailure(error)) && !execution.halfEdited;
    // A delivery counts even if no agent started, so that a job that no worker can start also terminates.
    const attemptCount = Math.max(latestReport.attemptCount, previousAttempts + (error?.attempts?.length || 1));
    await renewLock();
    // Moving the job releases its lock, which `renewLock` must not acquire again.
    isFinalized = true;
    if (isRequeueNeeded && attemptCount < limits.attempts) {
      await reportProgress({ state: 'waiting', attemptCount, trace: { ...latestReport.trace, halfEdited: undefined } });
      await job.moveToDelayed(Date.now() + REQUEUE_DELAY_MS, token);
      return undefined;
    }
    const result = wasHalfEdited && !execution.ok ? { ...execution, halfEdited: true } : execution;
    await job.moveToCompleted({ ...result, log }, token, false);
    return result;
  }

  async function renewLock(): Promise<void> {
    if (isFinalized || (await job.extendLock(token, LOCK_DURATION_MS)) || isFinalized) return;
    // Locks expire during a Redis outage. Reacquire the lock, unless another worker holds it, so no work is lost.
    if (await redis.set(`${job.queueQualifiedName}:${job.id}:lock`, token, 'PX', LOCK_DURATION_MS, 'NX')) return;
    if (!(await job.extendLock(token, LOCK_DURATION_MS))) controller.abort(requeueReason);
  }

  /** Renews the job's lock, and aborts the job if its cancel key is set. */
  async function sendHeartbeat(): Promise<void> {
    const [cancelErrorJson] = await Promise.all([redis.get(getCancelKey(String(job.id))), renewLock()]);
    if (cancelErrorJson) controller.abort(LlmorchError.fromJSON(JSON.parse(cancelErrorJson)));
  }

  return {
    /** Resolves with the result, or with `undefined` if the job was requeued or another worker took it over. */
    done: executeJob()
      .catch((thrown) => createFailedExecution(toLlmorchError(thrown).translated(translator), latestReport.trace))
      .then(finalizeJob),
    sendHeartbeat,
    /** Requeues the job as soon as no agent is working on it or, with `immediately`, aborts and requeues it now. */
    requeue(immediately: boolean) {
      isDraining = true;
      if (immediately) controller.abort(requeueReason);
      abortIfRequeueNeeded();
    },
  };
}
