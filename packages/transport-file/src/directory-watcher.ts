import { EventEmitter, once } from 'node:events';
import { watch } from 'node:fs';
import { ignoreErrorCodes } from './session-directory.ts';

// Rescans are required: a consumer's exit emits no event, and the OS drops events when its queue overflows.
const RESCAN_INTERVAL_MS = 1000;

/** Collects the changed file names of a directory, so that a consumer does not list it again for each message. */
export class DirectoryWatcher {
  readonly #emitter = new EventEmitter().setMaxListeners(0);
  readonly #notifyWaiters = () => this.#emitter.emit('change');
  #changedNames = new Set<string>();
  #rescanAt = 0;

  constructor(directory: string, closed: AbortSignal) {
    const watcher = watch(directory, { persistent: false, signal: closed }, (_event, name) => {
      if (name === null) this.#rescanAt = 0;
      // Once a rescan is due, names are not collected: there may be no consumer, and the next claim lists all files.
      else if (performance.now() < this.#rescanAt) this.#changedNames.add(name);
      this.#notifyWaiters();
    });
    watcher.on('error', this.#notifyWaiters).on('close', this.#notifyWaiters);
  }

  /** Returns the names changed since the last call, or `undefined` if a rescan is due or `forceRescan` is set. */
  takeChanges(forceRescan: boolean): string[] | undefined {
    const names = [...this.#changedNames];
    this.#changedNames = new Set();
    if (!forceRescan && performance.now() < this.#rescanAt) return names;
    this.#rescanAt = Infinity;
    return undefined;
  }

  /** Starts the rescan interval at the end of a scan, so that a long scan is not immediately followed by another. */
  recordScan(): void {
    if (this.#rescanAt === Infinity) this.#rescanAt = performance.now() + RESCAN_INTERVAL_MS;
  }

  /** Resolves on a change, after `RESCAN_INTERVAL_MS`, or when `signal` aborts. */
  async waitForChange(signal: AbortSignal | undefined): Promise<void> {
    if (this.#changedNames.size > 0) return;
    const timer = setTimeout(this.#notifyWaiters, RESCAN_INTERVAL_MS);
    await once(this.#emitter, 'change', { signal }).catch(ignoreErrorCodes('ABORT_ERR'));
    clearTimeout(timer);
  }
}
