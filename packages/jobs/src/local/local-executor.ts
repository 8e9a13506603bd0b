import { canWrite } from '@llmorch/permissions';
import type { Message, Reply, Runner } from '@llmorch/protocol';
import { englishTranslator, limits, toLlmorchError, toOutcome } from '@llmorch/protocol';
import {
  createCallbackSchema,
  createEnvironmentMasker,
  isTooDeep,
  parseInput,
  translatorSchema,
} from '@llmorch/runtime';
import { createCheckouts, revertPendingRefUpdate } from '@llmorch/workspace';
import * as z from 'zod';
import type { Execution, Executor, Placement } from '../executor.ts';
import { createRecorder, NOOP_RECORDER } from '../log/recorder.ts';
import { type JobTask, type Task, validateWorktreeOptions } from '../task.ts';
import { lockDirectory } from './directory-lock.ts';
import { runInPlace } from './in-place.ts';
import { runInWorktree } from './in-worktree.ts';
import type { JobContext } from './job-context.ts';
import { createPlanner, toRealDirectory } from './planner.ts';
import { ProgressTracker } from './tracker.ts';

const MAX_CACHED_PLACEMENTS = 10_000;
const MAX_CACHE_KEY_LENGTH = 4096;

export const executorOptionsSchema = z.strictObject({
  /** For the messages in results and logs. */
  translator: translatorSchema.default(englishTranslator),
  /** Receives warnings, such as uncommitted changes that a worktree does not include. */
  onNotice: createCallbackSchema<(warning: Message) => void>().optional(),
  /** For a worker or a server: each task starts from the current HEAD. Otherwise HEAD is read once per directory. */
  longLived: z.boolean().default(false),
  /** Retries transient errors if no other provider can take the task. */
  patient: z.boolean().default(true),
  /** The real path of the results file. It and its logs do not count as changes of a task. */
  results: z.string().min(1).optional(),
});

export type LocalExecutorOptions = z.input<typeof executorOptionsSchema>;

/** `close` removes the checkouts that are cached for later tasks. */
type LocalExecutor<T extends JobTask> = Executor<T> & AsyncDisposable & { close(): Promise<void> };

/** Creates an executor that runs many task lines on this machine. */
export function createLocalExecutor(runner: Runner, rawOptions: LocalExecutorOptions = {}): LocalExecutor<Task> {
  const options = parseInput(executorOptionsSchema, rawOptions, 'createLocalExecutor');
  const executor = openExecutor(runner, options);
  const placements = new Map<string, Placement>();

  /** Most tasks of a large batch differ only in fields that do not affect the placement. */
  async function checkWithCache(task: Task, base: string): Promise<Placement> {
    validateWorktreeOptions(task);
    const { id, prompt, meta, branch, commitMessage, ...fields } = task;
    const key = base + JSON.stringify(fields);
    const placement = placements.get(key) ?? (await executor.check(task, base));
    if (placements.size < MAX_CACHED_PLACEMENTS && key.length < MAX_CACHE_KEY_LENGTH) placements.set(key, placement);
    return placement;
  }

  return options.longLived ? executor : { ...executor, check: checkWithCache };
}

/** The one implementation of a task's run, behind both `runJob` and `createLocalExecutor`. */
export function openExecutor(runner: Runner, options: z.output<typeof executorOptionsSchema>): LocalExecutor<JobTask> {
  const { translator, onNotice, longLived, patient, results } = options;
  const masker = createEnvironmentMasker();
  const planner = createPlanner(runner, !longLived, onNotice);
  const checkouts = createCheckouts();
  const isResultsFile = (file: string) => results !== undefined && (file === results || file.startsWith(`${results}.`));

  async function runTask(job: JobContext): Promise<Reply> {
    const { task, base, trace } = job.work;
    const cwd = task.cwd ?? base;
    if (!task.worktree && !canWrite(task) && !task.protect?.length) return runInPlace(job, { cwd, isResultsFile });
    const directory = toRealDirectory(cwd);
    if (task.worktree) {
      const repository = await planner.getRepository(directory);
      if (trace.unrecorded) await revertPendingRefUpdate(repository, trace.unrecorded);
      return runInWorktree(job, repository, await planner.getOrigin(task, directory));
    }
    const repository = await planner.getRepository(directory).catch((error) => {
      if (task.protect?.length || toLlmorchError(error).code === 'internal') throw error;
      return undefined;
    });
    using _lock = canWrite(task) ? await lockDirectory(directory, job.signal) : undefined;
    return await runInPlace(job, { cwd, repository, isResultsFile });
  }

  function toFailure(thrown: unknown, { work, tracker, signal }: JobContext): Execution {
    const cause = toLlmorchError(thrown);
    const isStorable = !isTooDeep(cause.toJSON(), 2 * limits.depth);
    const error = masker.error(isStorable ? cause : cause.with({ denied: undefined, effects: undefined }));
    const { usage, halfEdited } = tracker.progress.trace;
    const hasEffects = tracker.listEffects().length > 0 || Boolean(cause.effects?.length);
    return {
      ok: false,
      error: error.translated(translator).toJSON(),
      provider: error.provider ?? tracker.provider?.name,
      usage,
      halfEdited: (halfEdited && (work.trace.halfEdited || signal.aborted || hasEffects)) || undefined,
    };
  }

  return {
    providers: runner.providers,
    check: planner.check,
    async execute(work, signal, report, { onLog, onEvent } = {}) {
      const { prompt, cwd = work.base, permissions = 'read', model, meta } = work.task;
      const startedAt = new Date().toISOString();
      const tracker = new ProgressTracker({ work, providers: runner.providers, masker, report });
      const recorder = onLog ? createRecorder(onLog, masker, translator) : NOOP_RECORDER;
      const job: JobContext = {
        ...{ work, runner, checkouts, patient, signal, masker, tracker, recorder, changes: {} },
        onEvent(event) {
          tracker.onEvent(event);
          recorder.onEvent(event);
          return onEvent?.(event);
        },
      };
      recorder.add({ type: 'task', prompt });
      const outcome = await runTask(job).then(
        (reply): Execution => ({ ...toOutcome(reply), usage: tracker.progress.trace.usage }),
        (thrown) => toFailure(thrown, job),
      );
      recorder.end();
      const metadata = { cwd, permissions, model: tracker.model ?? model, startedAt };
      const endedAt = new Date().toISOString();
      return Object.assign(outcome, job.changes, { before: tracker.before }, metadata, { endedAt, meta });
    },
    close: checkouts.close,
    [Symbol.asyncDispose]: checkouts.close,
  };
}
