import { mkdirSync, realpathSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { getLogPath, type Journal, openJournal, type TaskId } from '@llmorch/jobs';
import { createInputError, LlmorchError } from '@llmorch/protocol';
import type { TaskResult } from './contract.ts';
import { message } from './messages.ts';

const MAX_HISTORY_BYTES = 256 * 1024 * 1024;
/** The file may exceed its limits by this factor, so that it is not rewritten for every task. */
const TRIM_THRESHOLD_FACTOR = 1.25;

/** The server's results file. The oldest tasks are evicted above `maxTasks` or `MAX_HISTORY_BYTES`. */
export class History implements AsyncDisposable {
  readonly path: string;
  readonly #maxTasks: number;
  readonly #isRunning: (id: string) => boolean;
  /** Every operation awaits this promise, so no write happens while the file is being replaced. */
  #journal: Promise<Journal>;
  #taskCount = 0;
  #byteCount = 0;
  /** Exceeding either value triggers the next trim. */
  #trimThreshold: { tasks: number; bytes: number };

  static async open(path: string, maxTasks: number, isRunning: (id: string) => boolean): Promise<History> {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    await writeFile(path, '', { flag: 'a', mode: 0o600 });
    const history = new History(realpathSync(path), maxTasks, isRunning);
    await history.#journal;
    return history;
  }

  private constructor(path: string, maxTasks: number, isRunning: (id: string) => boolean) {
    this.path = path;
    this.#maxTasks = maxTasks;
    this.#isRunning = isRunning;
    this.#trimThreshold = { tasks: maxTasks * TRIM_THRESHOLD_FACTOR, bytes: MAX_HISTORY_BYTES * TRIM_THRESHOLD_FACTOR };
    this.#journal = this.#open();
  }

  async read(id: string): Promise<TaskResult | undefined> {
    return (await this.#journal).read(id) as TaskResult | undefined;
  }

  /** Resolves once `result` is written, and so survives a process crash. `synced` resolves after the fsync. */
  async write(result: TaskResult): Promise<{ synced: Promise<void> }> {
    const journal = await this.#journal;
    const previousEntry = journal.get(result.id);
    const synced = journal.record(result);
    const currentEntry = journal.get(result.id);
    // An unchanged entry means that the write failed, so `synced` rejects immediately.
    if (currentEntry === previousEntry) await synced;
    synced.catch(() => {});
    this.#taskCount += previousEntry ? 0 : 1;
    this.#byteCount += currentEntry?.length ?? 0;
    if (this.#taskCount > this.#trimThreshold.tasks || this.#byteCount > this.#trimThreshold.bytes) {
      this.#trimThreshold = { tasks: Infinity, bytes: Infinity };
      this.#journal = this.#journal.then((untrimmed) => this.#trim(untrimmed));
      // A trim error is reported to the next operation that awaits `#journal`.
      this.#journal.catch(() => {});
    }
    return { synced };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await using journal = await this.#journal;
    await journal.end();
  }

  async #open(): Promise<Journal> {
    const journal = await openJournal(this.path).catch((error) => {
      const isLocked = error instanceof LlmorchError && error.reason === 'locked';
      throw isLocked ? createInputError(message('server.alreadyRunning', { file: this.path })) : error;
    });
    await journal.begin();
    const entries = [...journal.entries()];
    this.#taskCount = entries.length;
    this.#byteCount = entries.reduce((sum, { length }) => sum + length, 0);
    return journal;
  }

  async #trim(journal: Journal): Promise<Journal> {
    // Sort by the offset of each task's last record, so that tasks are evicted in completion order.
    const entries = [...journal.entries()].sort((a, b) => a.offset - b.offset);
    const evictedIds = new Set<TaskId>();
    let [taskCount, byteCount] = [0, 0];
    for (const { id, length } of entries.toReversed()) {
      byteCount += length;
      if ((++taskCount > this.#maxTasks || byteCount > MAX_HISTORY_BYTES) && !this.#isRunning(String(id)))
        evictedIds.add(id);
    }
    await journal.compact(entries.filter(({ id }) => !evictedIds.has(id))).then(
      () => Promise.allSettled([...evictedIds].map((id) => rm(getLogPath(this.path, id), { force: true }))),
      // On an error, such as a full disk, the untrimmed file remains valid.
      () => {},
    );
    await journal.close();
    const trimmed = await this.#open();
    // Running tasks can keep the file above its limits. Raise the threshold to avoid a trim on every write.
    this.#trimThreshold = {
      tasks: Math.max(this.#maxTasks, this.#taskCount) * TRIM_THRESHOLD_FACTOR,
      bytes: Math.max(MAX_HISTORY_BYTES, this.#byteCount) * TRIM_THRESHOLD_FACTOR,
    };
    return trimmed;
  }
}
