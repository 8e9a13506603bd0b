import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { type LaunchContext, reportedError } from '@llmorch/adapter-base';
import type { ConversationSettings } from '@llmorch/protocol';
import { toJsonLine } from '@llmorch/runtime';
import { getInstructionFileNames, getUserDirectory, readTextIfExists } from './user-home.ts';

const DAY_MS = 24 * 3_600_000;
const RETENTION_MS = 30 * DAY_MS;

export type SessionStore = ReturnType<typeof openSessionStore>;

/**
 * The CLI stores history and temporary files per project. Each session is registered as a separate project, and is
 * stored in the user's settings directory so that another process can resume it.
 */
export function openSessionStore({ provider, env, scratch }: LaunchContext) {
  const storeDirectory = join(getUserDirectory(env), 'llmorch/sessions');
  const home = join(scratch, '.gemini');
  const globalFiles = getInstructionFileNames(env);
  const getSessionDirectory = (id: string) => join(home, 'tmp', id);

  function persistSession(id: string): void {
    try {
      mkdirSync(join(storeDirectory, id), { recursive: true, mode: 0o700 });
    } catch {
      // With a read-only home directory, the session still works but cannot be resumed.
      return;
    }
    symlinkSync(join(storeDirectory, id), getSessionDirectory(id), 'junction');
    pruneSessions(storeDirectory).catch(() => {});
  }

  function createSession(cwd: string, resumable = true): string {
    const id = randomUUID();
    const now = new Date().toISOString();
    const header = { sessionId: id, projectHash: id, startTime: now, lastUpdated: now };
    if (resumable) persistSession(id);
    mkdirSync(join(getSessionDirectory(id), 'chats'), { recursive: true });
    writeFileSync(join(getSessionDirectory(id), '.project_root'), cwd);
    writeFileSync(join(getSessionDirectory(id), `chats/session-${id.slice(0, 8)}.jsonl`), toJsonLine(header));
    return id;
  }

  function reopenSession(id: string, cwd: string): string {
    if (!/^[\da-f-]{36}$/.test(id) || readTextIfExists(join(storeDirectory, id, '.project_root')) !== cwd) {
      throw reportedError('resume_failed', provider, id);
    }
    utimesSync(join(storeDirectory, id), new Date(), new Date());
    if (!existsSync(getSessionDirectory(id))) persistSession(id);
    return id;
  }

  return {
    /** Creates or reopens a session, and registers it as the next one for the CLI to load. Returns the session id. */
    prepare({ cwd, resume, resumable }: Pick<ConversationSettings, 'cwd' | 'resume' | 'resumable'>): string {
      const id = resume ? reopenSession(resume, cwd) : createSession(cwd, resumable);
      writeFileSync(join(home, 'projects.json'), JSON.stringify({ projects: { [cwd]: id } }));
      // Copy the file again for each session, because the agent can edit its global memory.
      for (const name of globalFiles)
        writeFileSync(join(home, name), readTextIfExists(join(getUserDirectory(env), name)) ?? '');
      return id;
    },
    /** Removes the session from the process's temp directory. Only a resumable session has a persistent copy. */
    release: (id: string) => rmSync(getSessionDirectory(id), { recursive: true, force: true }),
  };
}

/** Removes sessions that were unused for `RETENTION_MS`. Runs at most once a day across all agents. */
async function pruneSessions(storeDirectory: string): Promise<void> {
  const timestampFile = `${storeDirectory}.pruned`;
  if (Number(readTextIfExists(timestampFile)) > Date.now() - DAY_MS) return;
  writeFileSync(timestampFile, String(Date.now()));
  for (const id of await readdir(storeDirectory)) {
    const directory = join(storeDirectory, id);
    // Earlier releases recorded the last use in the mtime of the session's memory file.
    const stats = await Promise.allSettled([stat(directory), stat(join(directory, 'memory/MEMORY.md'))]);
    const isRecentlyUsed = stats.some(
      (result) => result.status === 'fulfilled' && result.value.mtimeMs > Date.now() - RETENTION_MS,
    );
    if (!isRecentlyUsed) await rm(directory, { recursive: true, force: true });
  }
}
