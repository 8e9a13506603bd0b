import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Task } from '@llmorch/jobs';
import { message } from '../messages.ts';
import type { ColumnRequirements } from './csv/columns.ts';
import { readCsv } from './csv/read-csv.ts';
import { toDirectoryId } from './id-registry.ts';
import { readJsonLines } from './json-lines.ts';
import { createReadError, readText, STDIN } from './read-text.ts';
import type { TaskSource } from './source.ts';
import { renderTemplate } from './template.ts';

/** `prompt` is optional if the batch has a `prompt` option. */
export type TaskLine = Partial<Task>;

/** The path of a JSON Lines or CSV file, or an iterable of tasks. */
export type Tasks = string | Iterable<TaskLine> | AsyncIterable<TaskLine>;

/** Creates one task per directory, with the path as its id. Only `{{id}}` is substituted in `prompt`. */
export function tasksIn(directories: readonly string[], prompt: string): Task[] {
  return directories.map((directory) => {
    const id = toDirectoryId(directory);
    // An empty path, e.g. from an unset variable, must fail validation, not resolve to the working directory.
    return { id, prompt: renderTemplate(prompt, id), cwd: directory && resolve(directory) };
  });
}

export function readTasks(tasks: Tasks, requirements: ColumnRequirements, signal: AbortSignal): TaskSource {
  if (typeof tasks !== 'string') {
    const formatLocation = (number: number) => message('batch.taskNumber', { number });
    return { base: process.cwd(), formatLocation, entries: enumerateTasks(tasks) };
  }
  // A pipe, such as /dev/stdin, has no meaningful parent directory, so `base` is the working directory.
  const isRegularFile = !tasks.startsWith('/dev/fd/') && tasks !== STDIN && isFile(tasks);
  const base = isRegularFile ? dirname(resolve(tasks)) : process.cwd();
  if (!/\.[ct]sv$/i.test(tasks)) {
    const formatLocation = (line: number) => message('batch.taskLine', { file: tasks, line });
    return { base, formatLocation, entries: readJsonLines(readText(tasks, signal), formatLocation) };
  }
  const formatLocation = (row: number) => message('batch.taskRow', { file: tasks, row });
  return { base, formatLocation, entries: readCsv(readText(tasks, signal), formatLocation, requirements) };
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch (cause) {
    throw createReadError(path, cause);
  }
}

async function* enumerateTasks(tasks: Exclude<Tasks, string>): TaskSource['entries'] {
  let position = 0;
  for await (const fields of tasks) yield { position: ++position, readRow: () => ({ fields }) };
}
