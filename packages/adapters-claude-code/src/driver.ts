import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type AgentContext, compareVersions, type Driver, readWire, reportedError } from '@llmorch/adapter-base';
import { type ConversationSettings, LlmorchError, type McpServer } from '@llmorch/protocol';
import { HOOKS } from './approvals.ts';
import { openConnection } from './connection.ts';
import { API_KEY, CLI_ONLY_VARIABLES } from './credentials.ts';
import { copyInstructions, createNestedInstructionsReader } from './instructions.ts';
import { getProcessSettings, requiresDedicatedProcess } from './launch.ts';
import { message } from './messages.ts';
import { toNativeSchema } from './native-schema.ts';
import { getDeniedPaths, mergePermissionRules, parseRules, type RuleSet, readProjectRules } from './rules.ts';
import { runTurn } from './run-turn.ts';
import type { ClaudeCodeSession } from './session.ts';
import { trackTaskSettings } from './task-settings.ts';
import { isTokenRefreshPending, waitForTokenRefresh } from './token-refresh.ts';
import { readUserConfig } from './user-config.ts';
import * as wire from './wire.ts';

/** In earlier versions, the CLI's `git status` call runs a repository's filter commands outside the sandbox. */
const MIN_SAFE_GIT_VERSION = '2.1.332';
// One day, so that the task's timeouts expire first.
const MCP_TIMEOUT_MS = 86_400_000;
/** The delay doubles from 1 ms, so the retries end after about 8 s. */
const MAX_BUSY_DELAY_MS = 4096;

/** Creates the driver of one process, which has one conversation at a time and is cleared between conversations. */
export async function connectClaudeCode(context: AgentContext): Promise<Driver> {
  const { provider, scratch: tempDirectory, retire } = context;
  const { systemPrompt, schema, resume, trusted } = getProcessSettings(context.settings);
  const connection = openConnection(context);
  const { sendControlRequest } = connection;
  const taskSettings = trackTaskSettings(connection);
  const userConfig = readUserConfig(context.env);
  const usesStoredCredentials = context.payer?.kind === 'login';
  if (usesStoredCredentials) context.finishBeforeStop(() => waitForTokenRefresh(userConfig));
  let currentDirectory = existsSync(context.settings.cwd) ? context.settings.cwd : tempDirectory;

  /** Starts a new session and returns its id. The CLI reads no project files until the session's first prompt. */
  async function clearConversation(): Promise<string | undefined> {
    const reply = await connection.sendUserMessage(randomUUID(), { message: { role: 'user', content: '/clear' } });
    const { local_command, session_id, result = '' } = readWire(wire.result, reply);
    // If slash commands are disabled, the CLI reports success without clearing the history.
    if (local_command !== 'clear') throw reportedError('protocol', provider, `/clear: ${result}`);
    return session_id;
  }

  async function changeDirectory(path: string, retryDelayMs = 1): Promise<void> {
    // Trust is recorded only in the mirrored configuration, and project settings remain disabled.
    const request = { subtype: 'set_cwd', path, trust_accepted: true, trusted_directory: path };
    const { status, reason, message: errorText = status } = await sendControlRequest(request, wire.setCwdResponse);
    // The CLI responds to `/clear` shortly before it becomes idle.
    if (reason === 'busy') {
      if (retryDelayMs > MAX_BUSY_DELAY_MS) throw reportedError('protocol', provider, `set_cwd: ${errorText}`);
      await sleep(retryDelayMs);
      return changeDirectory(path, retryDelayMs * 2);
    }
    if (status !== 'ok') throw reportedError('invalid_input', provider, errorText);
    currentDirectory = path;
  }

  async function setMcpServers(mcpServers: ConversationSettings['mcpServers']): Promise<void> {
    const servers = Object.fromEntries(
      Object.entries(mcpServers).map(([name, server]) => [name, toServerConfig(server)]),
    );
    const { errors } = await sendControlRequest({ subtype: 'mcp_set_servers', servers }, wire.setServersResponse);
    const errorLines = Object.entries(errors).map(([name, error]) => `mcpServers.${name}: ${error}`);
    if (errorLines.length > 0) throw reportedError('invalid_input', provider, errorLines.join('\n'));
  }

  async function requestVersion(): Promise<string | undefined> {
    const { version } = await sendControlRequest({ subtype: 'get_binary_version' }, wire.binaryVersion);
    context.requireVersion(version);
    return version;
  }

  const initializeRequest = {
    subtype: 'initialize',
    appendSystemPrompt: systemPrompt,
    jsonSchema: schema,
    hooks: HOOKS,
  };
  const [{ account }, version, initialSessionId] = await Promise.all([
    sendControlRequest(initializeRequest, wire.initializeResponse),
    requestVersion(),
    // The CLI reads the project at startup. That data would be stale by the time a prestarted agent gets a task.
    resume ?? (trusted ? undefined : clearConversation()),
  ]);
  let sessionId = initialSessionId;
  const hasSafeGit = version !== undefined && compareVersions(version, MIN_SAFE_GIT_VERSION) >= 0;
  const baseSettings = trusted
    ? {}
    : { includeGitInstructions: hasSafeGit && userConfig.settings.includeGitInstructions !== false };
  await taskSettings.apply({ ...baseSettings, deny: [], ask: [] });
  const userRules = parseRules(userConfig.settings, userConfig.directory);

  async function prepareConversation(settings: ConversationSettings, rules: readonly RuleSet[]): Promise<void> {
    const { tokenSource, apiKeySource = 'none', apiProvider = 'firstParty' } = account;
    if (apiProvider === 'firstParty' && tokenSource === 'none' && apiKeySource === 'none') {
      const template = message('agent.notLoggedIn', { provider, login: 'claude auth login', variable: API_KEY });
      throw new LlmorchError('auth', template);
    }
    if (!trusted) copyInstructions(tempDirectory, settings.cwd);
    // `/clear` reruns a trusted project's hooks, so skip it if the process was started for these `settings`.
    else if (!resume && settings !== context.settings) sessionId = await clearConversation();
    if (settings.cwd !== currentDirectory) await changeDirectory(settings.cwd);
    await taskSettings.apply({ ...baseSettings, effort: settings.effort, ...mergePermissionRules(rules) });
    if (Object.keys(settings.mcpServers).length > 0) await setMcpServers(settings.mcpServers);
  }

  return {
    version,
    ping: async () => void (await requestVersion()),
    async open(settings, access) {
      const rules = readProjectRules(settings.cwd);
      const approvalRequiredIds = new Set<string>();
      access.protect({
        ...getDeniedPaths([userRules, ...rules], settings.cwd, Boolean(settings.onPermission)),
        asks: ({ id }) => approvalRequiredIds.has(id),
      });
      await prepareConversation(settings, rules).catch((error: unknown) => {
        retire();
        throw error;
      });
      const session: ClaudeCodeSession = {
        id: sessionId,
        settings,
        access,
        taskSettings,
        instructedAgentIds: new Set(),
        approvalRequiredIds,
        connection,
        context,
        readNestedInstructions: trusted ? undefined : createNestedInstructionsReader(settings.cwd),
        hasPermissionHook: trusted && rules.some(({ hooks }) => hooks.PermissionRequest),
        isTokenRefreshPending: () => usesStoredCredentials && isTokenRefreshPending(userConfig),
      };

      return {
        get id() {
          return session.id;
        },
        enforces: (requestedSchema) =>
          schema !== undefined && JSON.stringify(toNativeSchema(requestedSchema)) === JSON.stringify(schema),
        turn: (input, turn) => runTurn(session, input, turn),
        async steer(text) {
          if (!session.steer) throw reportedError('invalid_input', provider, 'no active turn');
          session.steer(text);
        },
        async close() {
          if (requiresDedicatedProcess(settings)) return;
          if (Object.keys(settings.mcpServers).length > 0) await setMcpServers({});
          sessionId = await clearConversation();
        },
      };
    },
  };
}

function toServerConfig(server: McpServer): object {
  if ('url' in server) return { type: 'http', ...server, timeout: MCP_TIMEOUT_MS };
  const env = { ...Object.fromEntries(CLI_ONLY_VARIABLES.map((name) => [name, ''])), ...server.env };
  return { type: 'stdio', ...server, env, timeout: MCP_TIMEOUT_MS };
}
