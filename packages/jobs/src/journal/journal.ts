import { closeSync, createWriteStream, existsSync, openSync, realpathSync, statSync } from 'node:fs';
import { chmod, open as openFile, rename, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createInputError } from '@llmorch/protocol';
import { toJsonLine } from '@llmorch/runtime';
import type { WorkKey } from '../executor.ts';
import { extractContentId } from '../fingerprint.ts';
import { hashJson } from '../hash-json.ts';
import { message } from '../messages.ts';
import type { TaskId } from '../task.ts';
import { type LineFile, openLineFile, readSpan, syncDirectory, toWriteError, wrapFileErrors } from './line-file.ts';
import { lockFile } from './lock.ts';
import { entrySchema, type JournalEntry, type Result, type ResultsScan, scanResults } from './result.ts';

/**
 * The results file and its `.running` file. The latter has, for each running task, the result line that applies if the
 * batch is killed. Nothing is written before `begin`.
 */
export type Journal = Awaited<ReturnType<typeof readJournal>>;

export async function openJournal(out: string): Promise<Journal> {
  const path = wrapFileErrors(out, () => resolveResultsPath(out));
  const unlock = await lockFile(path);
  return readJournal(path, unlock).catch(async (error) => {
    await unlock();
    throw toWriteError(path, error);
  });
}

/** Yields each task's last result, in file order. It takes no lock and writes nothing, so a batch may be running. */
export async function* readResults(file: string): AsyncIterable<Result> {
  if (!existsSync(file)) throw createInputError(message('job.noResults', { file }));
  const path = resolveResultsPath(file);
  const progressPath = `${path}.running`;
  // Compaction replaces the file, so lines are read through the handle that was scanned.
  await using results = await openFile(path);
  await using progress = await openFile(progressPath).catch(() => undefined);
  const { entries } = await scanResults(path, results);
  const inFlight = new Map(progress ? listUnfinishedEntries(await scanResults(progressPath, progress), entries) : []);
  for (const [id, entry] of entries) if (!inFlight.has(id)) yield readResult(results.fd, entry);
  if (progress) for (const entry of inFlight.values()) yield readResult(progress.fd, entry);
}

function readResult(descriptor: number, entry: JournalEntry): Result {
  const result: Result = JSON.parse(readSpan(descriptor, entry).toString().trim());
  // Migration: a line of an earlier release has no `reason`.
  if (!result.ok && /^(batch\.killed|server\.interrupted)$/.test(result.error.messageId))
    result.error.reason = 'killed';
  return result;
}

const readLine = (file: LineFile, entry: JournalEntry) => `${file.read(entry).toString().trim()}\n`;

/** Lists the progress records that no result has superseded. */
function listUnfinishedEntries(progress: ResultsScan, entries: ResultsScan['entries']): [string, JournalEntry][] {
  return [...progress.entries].filter(([id, { runs }]) => runs >= (entries.get(id)?.runs ?? 0));
}

function resolveResultsPath(out: string): string {
  if (!existsSync(out)) return join(realpathSync(dirname(out)), basename(out));
  if (!statSync(out).isFile()) throw createInputError(message('batch.resultsNotFile', { file: out }));
  return realpathSync(out);
}

async function readJournal(path: string, unlock: () => Promise<void>) {
  const progressPath = `${path}.running`;
  const scan = await scanResultsIfPresent(path);
  const progressScan = await scanResultsIfPresent(progressPath);
  const { entries } = scan;
  const batchIdentity = [hostname(), path];
  // If the results file was deleted, the batch restarts and the progress records are ignored.
  const killed = existsSync(path) ? listUnfinishedEntries(progressScan, entries) : [];
  for (const [id, entry] of killed) entries.set(id, entry);
  let files: { results: LineFile; progress: LineFile } | undefined;

  function getFiles() {
    files ??= { results: openLineFile(path), progress: openLineFile(progressPath) };
    return files;
  }

  /**
   * Replaces the results file atomically with the lines of `retained`. Only `close` is valid afterwards.
   * After a crash or on a full disk, the uncompacted file remains.
   */
  async function compactResults(retained: Iterable<JournalEntry>): Promise<void> {
    const tempPath = `${path}.${hashJson(batchIdentity)}.tmp`;
    const lines = Iterator.from(retained).map((entry) => readLine(getFiles().results, entry));
    try {
      await pipeline(lines, createWriteStream(tempPath, { mode: 0o600, flush: true }));
      await chmod(tempPath, statSync(path).mode);
      await rename(tempPath, path);
      syncDirectory(dirname(path));
    } catch (cause) {
      await rm(tempPath, { force: true });
      throw toWriteError(path, cause);
    }
  }

  async function closeJournal(): Promise<void> {
    await Promise.all([files?.results.close(), files?.progress.close()]);
    await unlock();
  }

  return {
    get: (id: TaskId) => entries.get(String(id)),
    entries: (): Iterable<JournalEntry> => entries.values(),
    /** Returns a task's last result line. Before `begin`, it is valid only for a finished task. */
    read(id: TaskId): Result | undefined {
      const entry = entries.get(String(id));
      if (!entry) return undefined;
      const descriptor = openSync(path, 'r');
      try {
        return readResult(descriptor, entry);
      } finally {
        closeSync(descriptor);
      }
    },
    getWorkKey({ id, fingerprint }: { id: TaskId; fingerprint: string }): WorkKey {
      const task = hashJson([batchIdentity, String(id)]);
      return { task, run: `${task}-${extractContentId(fingerprint)}-${entries.get(String(id))?.runs ?? 0}` };
    },
    async begin() {
      const { results, progress } = getFiles();
      results.truncate(scan.size);
      if (!scan.endsInNewline) results.append('\n');
      for (const [, entry] of killed) Object.assign(entry, results.append(readLine(progress, entry)));
      scan.lineCount += killed.length;
      await results.sync();
      progress.truncate(0);
      wrapFileErrors(path, () => syncDirectory(dirname(path)));
    },
    /** This method and `record` write synchronously, and resolve after the fsync. */
    async recordProgress(provisional: Result) {
      getFiles().progress.append(toJsonLine(provisional));
      await getFiles().progress.sync();
    },
    async record(result: Result) {
      // Validate first: one unparsable line would make the whole file invalid.
      const entry = entrySchema.parse(result);
      entries.set(String(result.id), Object.assign(entry, getFiles().results.append(toJsonLine(result))));
      scan.lineCount++;
      await getFiles().results.sync();
    },
    /** Compacts the results file to one line per task, and deletes the `.running` file. */
    async end() {
      await rm(progressPath, { force: true });
      if (scan.lineCount > entries.size) await compactResults(entries.values());
    },
    compact: compactResults,
    close: closeJournal,
    [Symbol.asyncDispose]: closeJournal,
  };
}

async function scanResultsIfPresent(file: string): Promise<ResultsScan> {
  return existsSync(file) ? scanResults(file) : { entries: new Map(), lineCount: 0, size: 0, endsInNewline: true };
}
