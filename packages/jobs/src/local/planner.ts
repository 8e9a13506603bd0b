import { statSync } from 'node:fs';
import { createInputError, LlmorchError, type Message, type Runner } from '@llmorch/protocol';
import { tryRealPath } from '@llmorch/runtime';
import type { Repository, StartingPoint } from '@llmorch/workspace';
import { findResumePoint, findStartingPoint, openRepository } from '@llmorch/workspace';
import type { Placement } from '../executor.ts';
import { message } from '../messages.ts';
import { type JobTask, toRunOptions, validateWorktreeOptions, writesInPlace } from '../task.ts';
import { findExecutable, findVerifySandbox, isBareName } from './commands.ts';
import type { WorktreeOrigin } from './in-worktree.ts';

/**
 * Determines where and how a task would run, without writing anything.
 * With `useCache`, each repository is read once, so that all tasks of a batch start from the same commit.
 */
export function createPlanner(runner: Runner, useCache: boolean, onNotice?: (warning: Message) => void) {
  const queues = new Map<string, Placement['queue']>();
  const repositories = new Map<string, Promise<Repository>>();
  const startingPoints = new Map<string, Promise<StartingPoint>>();

  function getCachedValue<T>(cache: Map<string, Promise<T>>, key: string, load: () => Promise<T>): Promise<T> {
    const value = useCache ? cache.getOrInsertComputed(key, load) : load();
    value.catch((error) => error instanceof LlmorchError && error.code === 'internal' && cache.delete(key));
    return value;
  }

  const getRepository = (directory: string) => getCachedValue(repositories, directory, () => openRepository(directory));

  function getBase({ base }: JobTask, directory: string): Promise<StartingPoint> {
    return getCachedValue(startingPoints, JSON.stringify([directory, base]), async () => {
      const start = await findStartingPoint(await getRepository(directory), base);
      if (start.dirty && !base) onNotice?.(message('batch.dirtyCheckout', { folder: directory }));
      return start;
    });
  }

  const getResumePoint = async ({ resume }: JobTask, directory: string) =>
    resume === undefined ? undefined : findResumePoint(await getRepository(directory), resume);

  async function getStartingPoint(task: JobTask, directory: string): Promise<StartingPoint> {
    const resumePoint = await getResumePoint(task, directory);
    if (!resumePoint) return getBase(task, directory);
    return { commit: resumePoint.commit, branch: resumePoint.branch?.name, workInProgress: false, dirty: false };
  }

  function getQueue(names: readonly string[]): Placement['queue'] {
    const providers = runner.providers.filter(({ name }) => names.includes(name));
    const capacity = providers.reduce((sum, { maxConcurrent }) => sum + maxConcurrent, 0);
    return queues.getOrInsert(providers.map(({ name }) => name).join(), { capacity });
  }

  return {
    getRepository,
    getOrigin: async (task: JobTask, directory: string): Promise<WorktreeOrigin> =>
      (await getResumePoint(task, directory)) ?? { base: (await getBase(task, directory)).commit },
    async check(task: JobTask, base: string): Promise<Placement> {
      validateWorktreeOptions(task);
      const cwd = toRealDirectory(task.cwd ?? base);
      const missingFile = task.attachments?.find((file) => !tryRealPath(file) || !statSync(file).isFile());
      if (missingFile) throw createInputError(message('batch.noAttachment', { file: missingFile }));
      // An executable with a path is not checked, because `setup` or the agent may create it. One with a space is
      // checked, because it is usually a whole command line.
      for (const [program] of [task.setup ?? [], task.verify ?? []]) {
        if (program !== undefined && (isBareName(program) || /\s/.test(program))) findExecutable(program, cwd);
      }
      const matching = await runner.validate?.(task.prompt, { ...toRunOptions(task), cwd });
      const providers = matching ?? runner.providers.map(({ name }) => name);
      if (task.verify) await findVerifySandbox(runner, task);
      if (task.protect?.length && !task.worktree) {
        await getRepository(cwd).catch((cause) => {
          throw createInputError(message('job.protectNeedsGit', { folder: cwd }), { cause });
        });
      }
      const start = task.worktree ? await getStartingPoint(task, cwd) : undefined;
      return { queue: getQueue(providers), writeDirectory: writesInPlace(task) ? cwd : undefined, providers, start };
    },
  };
}

export function toRealDirectory(path: string): string {
  const realPath = tryRealPath(path);
  if (realPath && statSync(realPath).isDirectory()) return realPath;
  throw createInputError(message('batch.noFolder', { folder: path }));
}
