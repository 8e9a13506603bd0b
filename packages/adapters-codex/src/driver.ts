import { join } from 'node:path';
import { type Access, type AgentContext, type Driver, getHomeDirectory, readWire } from '@llmorch/adapter-base';
import { type ConversationSettings, LlmorchError } from '@llmorch/protocol';
import { ensureCredentials } from './account.ts';
import { connectAppServer, getChangeTime } from './app-server.ts';
import { INSTRUCTION_FILES, listConfigDirectories, readConfigFile } from './config-files.ts';
import { createConversation } from './conversation.ts';
import { getDeniedPaths } from './denied-paths.ts';
import { getBundledBinDirectory } from './launch.ts';
import { openThread, type Thread } from './open-thread.ts';
import { readRestrictedRules } from './rules.ts';
import { buildThreadParams } from './thread-params.ts';
import { toRequestError } from './to-error.ts';
import { type CodexConfig, configReadSchema } from './wire.ts';

/** The user configuration files that Codex reads when a thread starts, excluding rules files. */
const USER_FILES = ['config.toml', 'hooks.json', ...INSTRUCTION_FILES];

export async function connectCodex(context: AgentContext): Promise<Driver> {
  const server = await connectAppServer(context);
  const { rpc, codexHome } = server;
  const home = getHomeDirectory(context.env);
  // Codex lists these paths in the prompt, and the model accesses them with commands.
  const readablePaths = [
    getBundledBinDirectory(context.binary),
    join(codexHome, 'skills'),
    join(home, '.agents', 'skills'),
  ];
  let authentication: Promise<void> | undefined;
  let cachedConfig: { fingerprint: string; config: CodexConfig } | undefined;
  let prestarted: { key: string; thread: Promise<Thread | undefined> } | undefined;

  async function readUserConfig(): Promise<{ fingerprint: string; config: CodexConfig }> {
    const fingerprint = USER_FILES.map((name) => getChangeTime(join(codexHome, name))).join();
    if (cachedConfig?.fingerprint === fingerprint) return cachedConfig;
    const { config } = readWire(configReadSchema, await rpc.request('config/read', {}));
    authentication ??= ensureCredentials(context, rpc, config);
    await authentication;
    cachedConfig = { fingerprint, config };
    return cachedConfig;
  }

  function takePrestartedThread(key: string | undefined): Promise<Thread | undefined> | undefined {
    if (!prestarted || prestarted.key !== key) return undefined;
    const { thread } = prestarted;
    prestarted = undefined;
    return thread;
  }

  function prestartThread(key: string | undefined, startThread: () => Promise<Thread>): void {
    if (key === undefined || key === prestarted?.key) return;
    prestarted?.thread.then((thread) => thread?.close()).catch(context.retire);
    // Ignore the error: the next task calls `startThread` again and gets the same one.
    prestarted = { key, thread: startThread().catch(() => undefined) };
  }

  async function openConversation(settings: ConversationSettings, access: Access) {
    const { fingerprint, config } = await readUserConfig();
    const projectDirectories = listConfigDirectories(settings.cwd, config, codexHome);
    const layers = [config, ...(await Promise.all(projectDirectories.map(readConfigFile)))];
    access.protect(getDeniedPaths(layers, settings.cwd, home));
    for (const path of readablePaths) access.grant(path);

    const params = buildThreadParams(settings, access, config, context.env);
    const rules = readRestrictedRules([codexHome, ...projectDirectories], settings.onPermission !== undefined);
    const { resume, resumable, trustProject, mcpServers, systemPrompt } = settings;
    const canPrestart = resume === undefined && !trustProject && Object.keys(mcpServers).length === 0;
    // `params` also determine the hook's tool list, through `RESTRICTED_TOOL_SETTINGS`.
    const key = canPrestart ? JSON.stringify([params, rules, resumable === false, fingerprint]) : undefined;
    const startThread = () => openThread(server, { settings, userConfig: config, params, rules, projectDirectories });
    const thread = (await takePrestartedThread(key)) ?? (await startThread());
    // A resumed thread replays its history unchanged, including the original instructions, so append the new ones.
    const instructions = [access.briefing, systemPrompt].filter(Boolean).join('\n\n');
    if (resume !== undefined && instructions) await thread.addDeveloperMessage(instructions);
    return {
      ...createConversation({ server, thread, settings, access, approvalRequiredIds: new Set() }),
      close() {
        prestartThread(key, startThread);
        return thread.close();
      },
    };
  }

  return {
    version: server.version,
    open: (settings, access) =>
      openConversation(settings, access).catch((error: unknown) => {
        // Only a new process loads new credentials or repeats `account/read`.
        if (error instanceof LlmorchError && (error.code === 'auth' || !cachedConfig)) context.retire();
        throw toRequestError(context.provider, error);
      }),
    ping: async () => void (await rpc.request('thread/loaded/list', { limit: 1 })),
  };
}
