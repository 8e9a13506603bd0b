import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { LaunchContext } from '@llmorch/adapter-base';
import { type ConversationSettings, createInputError } from '@llmorch/protocol';
import { type JsonRpc, RpcError } from '@llmorch/transport-pipe';
import { message } from './messages.ts';
import type { SessionStore } from './session-store.ts';
import { getUserDirectory } from './user-home.ts';

/**
 * Project settings are ignored only because `session/load` does not read them, which a later CLI version might change.
 * Before the first project with settings, the guard verifies this by loading a session that has an invalid settings
 * file.
 */
export function createProjectSettingsGuard({ provider, env, scratch }: LaunchContext, store: SessionStore) {
  let isVerified = false;

  function findSettingsDirectory(directory: string): string | undefined {
    const path = join(directory, '.gemini');
    if (path !== getUserDirectory(env) && existsSync(path)) return path;
    return dirname(directory) === directory ? undefined : findSettingsDirectory(dirname(directory));
  }

  return async (settings: ConversationSettings, rpc: JsonRpc): Promise<void> => {
    const path = isVerified || settings.trustProject ? undefined : findSettingsDirectory(settings.cwd);
    if (!path) return;
    const cwd = join(scratch, 'probe');
    mkdirSync(join(cwd, '.gemini'), { recursive: true });
    writeFileSync(join(cwd, '.gemini/settings.json'), 'unreadable');
    const sessionId = store.prepare({ cwd, resumable: false });
    try {
      await rpc.request('session/load', { sessionId, cwd, mcpServers: [] });
      isVerified = true;
    } catch (error) {
      if (!(error instanceof RpcError && JSON.stringify([error.message, error.data]).includes('settings.json')))
        throw error;
      throw createInputError(message('agent.projectSettings', { provider, path }));
    } finally {
      store.release(sessionId);
    }
  };
}
