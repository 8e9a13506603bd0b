import { randomUUID } from 'node:crypto';
import { link, lutimes, readdir, unlink } from 'node:fs/promises';
import { join } from 'node:path';
import { createAbortError, createInputError } from '@llmorch/protocol';
import { rejectUnknownKeys } from '@llmorch/runtime';
import { DirectoryWatcher } from './directory-watcher.ts';
import { tryAcquireLock } from './lock.ts';
import { encodeMessage, type MailboxMessage, type NewMessage, toFileName } from './message-file.ts';
import { message } from './messages.ts';
import { type BoxContext, readBox } from './read-box.ts';
import { ignoreErrorCodes, type SessionDirectory, wrapErrors } from './session-directory.ts';
import { createMonotonicClock } from './time.ts';

/** A consumer's exclusive lock on a message, until `ack`, `release`, the mailbox's `close`, or process exit. */
export interface Claim {
  readonly message: MailboxMessage;
  /** Deletes the message. */
  ack(): Promise<void>;
  /** Unlocks the message, so that it can be claimed again. */
  release(): Promise<void>;
}

const identity = (mailboxMessage: MailboxMessage) => mailboxMessage;

/** The inbox or the outbox. */
export class Box {
  readonly #session: SessionDirectory;
  readonly #context: BoxContext;
  readonly #getTimestamp = createMonotonicClock();
  readonly #activeClaims = new Map<string, Claim>();
  #watcher: DirectoryWatcher | undefined;
  /** The names of the files to claim next, oldest last. */
  #queue: string[] = [];
  #lastClaim: Promise<unknown> = Promise.resolve();

  constructor(context: BoxContext) {
    this.#session = context.session;
    this.#context = context;
  }

  /** Resolves with the message id after the message is fsynced. */
  send(newMessage: NewMessage): Promise<string> {
    return this.#session.run(async () => {
      const { id = randomUUID(), createdAt = this.#getTimestamp() } = newMessage;
      const name = toFileName(id);
      const json = encodeMessage({ ...newMessage, id, createdAt });
      const directory = await this.#getDirectory();
      // Unlike `rename`, `link` fails with EEXIST instead of replacing a file.
      await this.#session.writeFileAtomically(json, join(directory, name), link).catch((error) => {
        if (error.code !== 'EEXIST') throw error;
        throw createInputError(message('mailbox.duplicate', { id: JSON.stringify(id), path: directory }));
      });
      return id;
    });
  }

  /** Lists all unacknowledged messages, claimed or not, oldest first. */
  list(): Promise<MailboxMessage[]> {
    return this.#session.run(async () => readBox(this.#context, await readdir(await this.#getDirectory()), identity));
  }

  /** Claims the message with `id`, or else the oldest unclaimed one. Resolves with `undefined` if none is free. */
  tryClaim(id?: string): Promise<Claim | undefined> {
    return this.#runWithLock(async () => {
      if (id !== undefined) return this.#claimFile(toFileName(id));
      return (await this.#claimNextMessage(false)) ?? this.#claimNextMessage(true);
    });
  }

  /** Claims the oldest unclaimed message, and waits for one if there is none. */
  async claim(options: { signal?: AbortSignal } = {}): Promise<Claim> {
    const { signal } = rejectUnknownKeys(options, { signal: true }, 'claim');
    for (;;) {
      if (signal?.aborted) throw createAbortError(signal);
      const claim = await this.#runWithLock(() => this.#claimNextMessage(false));
      if (claim) return claim;
      this.#session.closed.throwIfAborted();
      await this.#watcher?.waitForChange(signal);
    }
  }

  /** Releases every active claim of this box. */
  async releaseAllClaims(): Promise<void> {
    await this.#lastClaim;
    for (const claim of this.#activeClaims.values()) await claim.release();
  }

  #getDirectory(): Promise<string> {
    return this.#session.resolvePath(this.#context.box);
  }

  /** Serializes claim operations, because they share `#queue`. */
  #runWithLock<Result>(operation: () => Promise<Result>): Promise<Result> {
    const result = this.#lastClaim.then(() => this.#session.run(operation));
    this.#lastClaim = result.catch(() => {});
    return result;
  }

  async #claimNextMessage(forceRescan: boolean): Promise<Claim | undefined> {
    const queuedClaim = await this.#claimQueuedMessage();
    if (queuedClaim) return queuedClaim;
    const directory = await this.#getDirectory();
    this.#watcher ??= new DirectoryWatcher(directory, this.#session.closed);
    const changedNames = this.#watcher.takeChanges(forceRescan);
    try {
      const names = (changedNames ?? (await readdir(directory))).filter((name) => !this.#activeClaims.has(name));
      this.#queue = (await readBox(this.#context, names, (_message, name) => name)).reverse();
      return await this.#claimQueuedMessage();
    } finally {
      this.#watcher.recordScan();
    }
  }

  async #claimQueuedMessage(): Promise<Claim | undefined> {
    for (let name = this.#queue.pop(); name !== undefined; name = this.#queue.pop()) {
      const claim = await this.#claimFile(name);
      if (claim) return claim;
    }
    return undefined;
  }

  async #claimFile(name: string): Promise<Claim | undefined> {
    const releaseLock = await tryAcquireLock(this.#context, name);
    if (!releaseLock) return undefined;
    let mailboxMessage: MailboxMessage | undefined;
    try {
      // Read the file again under the lock: another consumer may have acknowledged it since the scan.
      [mailboxMessage] = await readBox(this.#context, [name], identity);
    } finally {
      if (!mailboxMessage) await releaseLock();
    }
    if (!mailboxMessage) return undefined;

    const createSettleOperation = (action: 'ack' | 'release') => async () => {
      if (this.#activeClaims.get(name) !== claim) return;
      this.#activeClaims.delete(name);
      const path = join(await this.#getDirectory(), name);
      if (action === 'ack') await unlink(path).catch(ignoreErrorCodes('ENOENT'));
      await releaseLock();
      // Updating the timestamps emits a watch event for waiting consumers.
      if (action === 'release') await lutimes(path, new Date(), new Date()).catch(ignoreErrorCodes('ENOENT'));
    };
    const claim: Claim = {
      message: mailboxMessage,
      ack: () => this.#session.run(createSettleOperation('ack')),
      release: () => wrapErrors(this.#session.root, createSettleOperation('release')),
    };
    this.#activeClaims.set(name, claim);
    return claim;
  }
}
