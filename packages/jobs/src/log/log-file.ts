import { closeSync, fstatSync, ftruncateSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { toJsonLine } from '@llmorch/runtime';
import { hashJson } from '../hash-json.ts';
import { tryParseJson } from '../journal/line-file.ts';
import type { TaskId } from '../task.ts';
import { type LogEntry, logEntrySchema } from './entry.ts';

/** Earlier runs of a task are deleted when they exceed this size. */
const MAX_HISTORY_BYTES = 1024 * 1024;

/** Returns the log directory of the results file `results`. */
export const getLogDirectory = (results: string) => `${results}.logs`;

export function getLogPath(results: string, id: TaskId): string {
  const slug = String(id).replace(/\W+/g, '-').slice(-60).replace(/^-|-$/g, '') || 'task';
  return join(getLogDirectory(results), `${slug}.${hashJson(String(id))}.jsonl`);
}

/** Appends one run to a task's log. It never throws, because a write error in the log must not fail the task. */
export function openLog(results: string, id: TaskId): { write(entry: LogEntry): void } & Disposable {
  let descriptor: number | undefined;
  let closed = false;
  return {
    write(entry) {
      if (closed) return;
      try {
        descriptor ??= openLogFile(getLogPath(results, id));
        writeFileSync(descriptor, toJsonLine(entry));
      } catch {}
    },
    [Symbol.dispose]() {
      if (descriptor !== undefined && !closed) closeSync(descriptor);
      closed = true;
    },
  };
}

function openLogFile(path: string): number {
  // Logs contain what agents have read, so they are private to the user and ignored by git.
  if (mkdirSync(dirname(path), { recursive: true, mode: 0o700 }))
    writeFileSync(join(dirname(path), '.gitignore'), '*\n');
  const descriptor = openSync(path, 'a', 0o600);
  const { size } = fstatSync(descriptor);
  if (size > MAX_HISTORY_BYTES) ftruncateSync(descriptor);
  // The previous run may have been killed mid-line.
  else if (size > 0) writeFileSync(descriptor, '\n');
  return descriptor;
}

/** Returns the entries of all runs of a task, oldest first, or `[]` if it has no log. */
export async function readLog(results: string, id: TaskId): Promise<LogEntry[]> {
  const text = await readFile(getLogPath(results, id), 'utf8').catch((error) => {
    if (error.code !== 'ENOENT') throw error;
    return '';
  });
  return text.split('\n').flatMap((line) => (line && logEntrySchema.safeParse(tryParseJson(line)).data) || []);
}
