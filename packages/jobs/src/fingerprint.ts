import { canWrite } from '@llmorch/permissions';
import { permissionLevels } from '@llmorch/protocol';
import { hashJson } from './hash-json.ts';
import type { JournalEntry } from './journal/result.ts';
import type { Task } from './task.ts';

/**
 * Whether a field is part of the task's definition. The other fields are permissions, timeouts, retries and names, and
 * a change to them must not rerun a finished task.
 */
const IS_DEFINING_FIELD: Record<keyof Task, boolean> = {
  prompt: true,
  cwd: true,
  model: true,
  effort: true,
  providers: true,
  needs: true,
  systemPrompt: true,
  attachments: true,
  schema: true,
  mcpServers: true,
  resume: true,
  worktree: true,
  base: true,
  setup: true,
  verify: true,
  protect: true,

  permissions: false,
  allowCommands: false,
  allowNetwork: false,
  allowRead: false,
  allowWrite: false,
  sandbox: false,
  passEnv: false,
  trustProject: false,

  id: false,
  timeouts: false,
  prefer: false,
  repairs: false,
  escalate: false,
  resumable: false,
  branch: false,
  commitMessage: false,
  meta: false,
};

function getDefinition(task: Task): Partial<Task> {
  const fields = (Object.keys(IS_DEFINING_FIELD) as (keyof Task)[]).filter((field) => IS_DEFINING_FIELD[field]);
  return Object.fromEntries(fields.filter((field) => task[field] !== undefined).map((field) => [field, task[field]]));
}

/** Hashes a task line without its timeout, routing and repair options. It is the default id of the line. */
export function computeContentId(task: Task): string {
  const { id, timeouts, prefer, repairs, ...rest } = task;
  return hashJson(rest);
}

/** Returns `DEFINITION_HASH.CONTENT_ID`. Results of earlier releases have only the content id. */
export function computeFingerprint(task: Task): string {
  return `${hashJson(getDefinition(task))}.${computeContentId(task)}`;
}

/** Returns the content id of a fingerprint in either format. */
export function extractContentId(fingerprint: string): string {
  return fingerprint.slice(fingerprint.indexOf('.') + 1);
}

type StoredResult = Pick<JournalEntry, 'ok' | 'fingerprint' | 'denied' | 'permissions'>;

/** Whether `stored` is a success with the same definition as `task`, so that `task` need not run again. */
export function isResultReusable(stored: StoredResult, task: Task): boolean {
  if (!stored.ok) return false;
  // A read-only run that used a worktree or had denied calls was meant to write, so it is incomplete. Only the
  // levels are compared, because a result does not record `allowWrite`.
  const lackedWriteAccess = (level: Task['permissions']) =>
    canWrite({ permissions: task.permissions }) &&
    !canWrite({ permissions: level }) &&
    Boolean(task.worktree || stored.denied);
  const definition = getDefinition(task);
  const { fingerprint, permissions = task.permissions } = stored;
  if (fingerprint.includes('.')) return fingerprint.startsWith(hashJson(definition)) && !lackedWriteAccess(permissions);
  for (const grant of listEarlierGrants(task)) {
    if (hashJson({ ...definition, ...grant }) === fingerprint) return !lackedWriteAccess(grant.permissions);
  }
  return false;
}

/** The old fingerprint format hashes the permissions too. Lists the permissions that `task` may have had before. */
function* listEarlierGrants(task: Task): Iterable<Partial<Task>> {
  const { permissions: level, allowCommands: commands, trustProject: trust } = task;
  const subsets = (commands ?? []).flatMap((_, index, list) => [list.slice(0, index), list.toSpliced(index, 1)]);
  for (const allowCommands of new Set([commands, undefined, ...subsets])) {
    for (const permissions of new Set([level, undefined, ...permissionLevels])) {
      for (const trustProject of new Set([trust, undefined])) yield { permissions, allowCommands, trustProject };
    }
  }
}
