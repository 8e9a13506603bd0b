import { isWithin, raceWithAbort } from '@llmorch/runtime';

/** The locked directories of this process, each with a promise that resolves when it is unlocked. */
const locks = new Map<string, Promise<void>>();

/** Waits until no task of this process writes in `directory`, an ancestor or a descendant, and then locks it. */
export async function lockDirectory(directory: string, signal: AbortSignal): Promise<Disposable> {
  const findConflict = () =>
    locks.entries().find(([other]) => isWithin(other, directory) || isWithin(directory, other));
  for (let conflict = findConflict(); conflict; conflict = findConflict()) await raceWithAbort(conflict[1], signal);
  const { promise, resolve } = Promise.withResolvers<void>();
  locks.set(directory, promise);
  const lock = new DisposableStack();
  lock.defer(resolve);
  lock.defer(() => void locks.delete(directory));
  return lock;
}
