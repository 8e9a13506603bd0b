import { randomBytes } from 'node:crypto';
import { resolve } from 'node:path';
import { admit, type Caps, hashJson, resolvePaths, type Task, taskSchema } from '@llmorch/jobs';
import { createInputError, limits } from '@llmorch/protocol';
import { isTooDeep, isWithin, parseInput } from '@llmorch/runtime';
import { message } from './messages.ts';

/** The owner is unrestricted. A guest is limited by `caps`, and can access only tasks that guests submitted. */
export type Caller = 'owner' | { readonly caps: Caps };

export type AcceptedTask = Task & { cwd: string };

const GUEST_TASK_ID_PATTERN = /g[0-9a-f]{16}$/;

/** Validates the task `line`, resolves its paths, and checks it against the `caps` of a guest `caller`. */
export function acceptTask(line: unknown, caller: Caller): AcceptedTask {
  if (isTooDeep(line)) throw createInputError(message('server.tooDeep', { limit: limits.depth }));
  const parsedTask = parseInput(taskSchema, line, message('server.task'));
  const baseDirectory = getDefaultDirectory(caller);
  const cwd = resolve(baseDirectory, parsedTask.cwd ?? '.');
  const task = resolvePaths({ ...parsedTask, cwd }, cwd);
  return (caller === 'owner' ? task : admit(task, baseDirectory, caller.caps, 'server')) as AcceptedTask;
}

/** Returns `process.cwd()`, or the first of `caps.folders` if none of them contains it. */
function getDefaultDirectory(caller: Caller): string {
  const cwd = process.cwd();
  const directories = caller === 'owner' ? [] : Object.keys(caller.caps.folders);
  return directories.some((directory) => isWithin(directory, cwd)) ? cwd : (directories[0] ?? cwd);
}

/** With an `idempotencyKey` the id is deterministic, also across restarts, so keys need no lookup table. */
export function createTaskId(task: Task, caller: Caller, idempotencyKey: string | undefined): string {
  const callerTag = caller === 'owner' ? 't' : 'g';
  if (idempotencyKey !== undefined) return callerTag + hashJson(idempotencyKey);
  const uniqueId = callerTag + randomBytes(8).toString('hex');
  const words = String(task.id ?? '').match(/\w+/g);
  return words ? `${words.join('-').slice(-40)}-${uniqueId}` : uniqueId;
}

export function canAccessTask(caller: Caller, id: string): boolean {
  return caller === 'owner' || GUEST_TASK_ID_PATTERN.test(id);
}
