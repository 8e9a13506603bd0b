import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readWire, reportedError } from '@llmorch/adapter-base';
import { type ConversationSettings, createInputError } from '@llmorch/protocol';
import { RpcError } from '@llmorch/transport-pipe';
import type { AppServer } from './app-server.ts';
import { createCommandScripts } from './command-scripts.ts';
import { getRootMarkers } from './config-files.ts';
import { buildHookSettings } from './hooks.ts';
import { message } from './messages.ts';
import { ensureStartDirectory, getRuleCopyPath, linkProject, ROOT_MARKER } from './start-directory.ts';
import { buildMcpConfig, isUnrestricted, type ThreadParams } from './thread-params.ts';
import { type CodexConfig, threadOpenedSchema } from './wire.ts';

const THREAD_ID = /^[\da-f-]{36}$/;
const RELEASE_TIMEOUT_MS = 5000;
const POLL_MS = 50;

interface ThreadOptions {
  readonly settings: ConversationSettings;
  readonly userConfig: CodexConfig;
  readonly params: ThreadParams;
  /** The user's and the project's rules: the path of each `file`, and its restricted `text`. */
  readonly rules: readonly { readonly file: string; readonly text: string }[];
  /** The project's `.codex` directories. Codex loads them only if the task sets `trustProject`. */
  readonly projectDirectories: readonly string[];
}

export type Thread = Awaited<ReturnType<typeof openThread>>;

/** Starts a new thread, or loads the thread `settings.resume`. */
export async function openThread(server: AppServer, options: ThreadOptions) {
  const { rpc, context } = server;
  const { settings, userConfig, rules, projectDirectories } = options;
  const markers = getRootMarkers(userConfig);
  const startDirectory = ensureStartDirectory(context.scratch, rules);
  await using resources = new AsyncDisposableStack();
  const mirrors = settings.trustProject ? linkProject(startDirectory, projectDirectories.map(dirname), markers) : [];
  if (mirrors[0]) resources.adopt(mirrors[0], (path) => rm(path, { recursive: true }));
  const scripts = resources.use(createCommandScripts(context.scratch));
  const { config: mcp_servers, names: serverNames } = buildMcpConfig(settings, userConfig);

  const config = {
    ...options.params.config,
    mcp_servers,
    project_root_markers: [...markers, ROOT_MARKER],
    // Codex would add any directory that is not listed here to the user's `config.toml`.
    projects: Object.fromEntries([startDirectory, ...mirrors].map((path) => [path, { trust_level: 'trusted' }])),
    ...(await buildHookSettings(server, {
      execPrefix: scripts.execPrefix,
      unrestricted: isUnrestricted(settings),
      trustedDirectories: mirrors.map((path) => join(path, '.codex')),
    })),
  };
  const params = { ...options.params, config, cwd: mirrors.at(-1) ?? startDirectory };
  const response = await (settings.resume === undefined
    ? // The default `historyMode` indexes every item, which delays the turn.
      rpc.request('thread/start', { ...params, historyMode: 'legacy', ephemeral: settings.resumable === false })
    : resumeThread(server, settings.resume, params));
  const threadId = readWire(threadOpenedSchema, response).thread.id;
  resources.defer(() => unloadThread(server, threadId));

  // Codex ignores all rules if one file is invalid, which would let a project disable the user's rules.
  for (const [index, { file }] of rules.entries()) {
    if ([file, getRuleCopyPath(startDirectory, index)].some(server.isInvalidRulesFile))
      throw createInputError(message('agent.badRules', { provider: context.provider, file }));
  }
  const threadResources = resources.move();
  const closeThread = () => threadResources.disposeAsync();
  return {
    id: threadId,
    /** Maps the name of each MCP server in Codex to its name in the task. */
    serverNames,
    scripts,
    /** Appends a message with the `developer` role to the history. */
    async addDeveloperMessage(text: string): Promise<void> {
      const items = [{ type: 'message', role: 'developer', content: [{ type: 'input_text', text }] }];
      await rpc.request('thread/inject_items', { threadId, items });
    },
    close: closeThread,
    [Symbol.asyncDispose]: closeThread,
  };
}

/** Resolves when Codex has unloaded the thread, which terminates its commands and MCP servers. */
async function unloadThread({ rpc, listeners }: AppServer, threadId: string): Promise<void> {
  const unloaded = Promise.withResolvers<void>();
  listeners.set(threadId, { onNotification: (method) => method === 'thread/closed' && unloaded.resolve() });
  await rpc.request('thread/unsubscribe', { threadId });
  await unloaded.promise;
  listeners.delete(threadId);
}

/** Retries for `RELEASE_TIMEOUT_MS`, because the previous task may have replied but not yet released the thread. */
async function resumeThread({ rpc, listeners, context }: AppServer, threadId: string, params: object) {
  // Codex accepts other formats of the same id, which would bypass the `listeners.has` check below.
  if (!THREAD_ID.test(threadId))
    throw reportedError('resume_failed', context.provider, `invalid thread id: ${threadId}`);
  let reason = 'already has an active writer';
  for (const deadline = performance.now() + RELEASE_TIMEOUT_MS; performance.now() < deadline; await sleep(POLL_MS)) {
    // Codex would attach a second task to a loaded thread, with the settings of the first task.
    if (listeners.has(threadId)) continue;
    listeners.set(threadId, {});
    try {
      const response = await rpc.request('thread/resume', { ...params, threadId, excludeTurns: true });
      const { thread } = readWire(threadOpenedSchema, response);
      if (thread.id === threadId) return response;
      context.retire();
      throw reportedError('resume_failed', context.provider, JSON.stringify({ thread }));
    } catch (error) {
      listeners.delete(threadId);
      if (!(error instanceof RpcError)) throw error;
      reason = error.message;
      if (!reason.includes('active writer')) break;
    }
  }
  throw reportedError('resume_failed', context.provider, reason);
}
