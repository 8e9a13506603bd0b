import type { Placement } from '@llmorch/jobs';
import { isWithin } from '@llmorch/runtime';

export type Schedule<T> = ReturnType<typeof createSchedule<T>>;

/** Schedules tasks in input order, within each queue's capacity and never two with overlapping write directories. */
export function createSchedule<T>(tasks: readonly T[], getPlacement: (task: T) => Placement) {
  const queues = new Map<Placement['queue'], { stack: T[]; running: number; capacity: number; pausedUntil: number }>();
  /** Maps each running writer to the tasks that it blocks. */
  const writers = new Map<T, T[]>();
  /** Links each writer to the next writer of the same directory, which avoids rescanning all of them. */
  const nextWriters = new Map<T, T>();

  function getQueueState(task: T) {
    const { queue } = getPlacement(task);
    const { capacity } = queue;
    return queues.getOrInsertComputed(queue, () => ({ stack: [], running: 0, capacity, pausedUntil: 0 }));
  }

  function enqueueTasks(ready: T[]): void {
    for (const task of ready.reverse()) getQueueState(task).stack.push(task);
  }

  function releaseTask(task: T, successor: T | undefined): void {
    getQueueState(task).running--;
    enqueueTasks([...(writers.get(task) ?? []), ...(successor === undefined ? [] : [successor])]);
    writers.delete(task);
  }

  const lastWriters = new Map<string, T>();
  // Creates the queues in the order of their first tasks, which is the tie-breaker in `next`.
  for (const task of tasks) getQueueState(task);
  enqueueTasks(
    tasks.filter((task) => {
      const { writeDirectory } = getPlacement(task);
      if (writeDirectory === undefined) return true;
      const previous = lastWriters.get(writeDirectory);
      lastWriters.set(writeDirectory, task);
      if (previous !== undefined) nextWriters.set(previous, task);
      return previous === undefined;
    }),
  );

  return {
    /** Returns the next task to start. `readyAt` is the current time, unless every available queue is paused. */
    next() {
      const now = Date.now();
      const availableQueues = [...queues.values()]
        .filter(({ running, capacity }) => running < capacity)
        .map(({ stack, running, pausedUntil }) => ({ stack, running, readyAt: Math.max(now, pausedUntil) }))
        .sort((a, b) => a.readyAt - b.readyAt || a.running - b.running);
      for (const { stack, readyAt } of availableQueues) {
        while (stack.length > 0) {
          const task = stack.at(-1) as T;
          const { writeDirectory } = getPlacement(task);
          const isBlocking = ([writer]: [T, T[]]) => hasDirectoryOverlap(getPlacement(writer), writeDirectory ?? '');
          const blockedTasks = writeDirectory && writers.entries().find(isBlocking)?.[1];
          if (!blockedTasks) return { task, readyAt };
          blockedTasks.push(stack.pop() as T);
        }
      }
      return undefined;
    },
    /** Marks `task` as running. `task` must be the one that `next` last returned. */
    start(task: T) {
      getQueueState(task).stack.pop();
      getQueueState(task).running++;
      if (getPlacement(task).writeDirectory) writers.set(task, []);
    },
    /** Pauses the queue of `task` until the timestamp `until`. Queues that are ready earlier have priority. */
    pause(task: T, until: number) {
      getQueueState(task).pausedUntil = until;
    },
    /** A sleeping task does not count towards its queue's capacity, but still locks its write directory. */
    setTaskSleeping(task: T, sleeping: boolean) {
      getQueueState(task).running += sleeping ? -1 : 1;
    },
    finish: (task: T) => releaseTask(task, nextWriters.get(task)),
    /** Releases `task` and moves it to the front of its queue. */
    requeue: (task: T) => releaseTask(task, task),
  };
}

function hasDirectoryOverlap({ writeDirectory: first = '' }: Placement, second: string): boolean {
  return isWithin(first, second) || isWithin(second, first);
}
