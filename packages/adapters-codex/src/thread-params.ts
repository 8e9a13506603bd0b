import { type Access, listExcludedInstructions } from '@llmorch/adapter-base';
import type { ConversationSettings, Environment, McpServer } from '@llmorch/protocol';
import { getConfiguredModelProvider, getCredentialVariables, readDotenvSecrets } from './account.ts';
import { INSTRUCTION_FILES } from './config-files.ts';
import { getGitStatusRestoredEnv } from './git-status.ts';
import type { CodexConfig } from './wire.ts';

// With Codex's backoff, these take about as long as its default request retries and stream retries combined.
const DEFAULT_STREAM_RETRIES = 7;
// One day, so that the task's timeouts expire first.
const MCP_TIMEOUT_SECONDS = 86_400;

/** Features that would bypass permission checks, outlive the turn, or share state between tasks. */
const DISABLED_FEATURES = [
  'browser_use',
  'computer_use',
  'config_tools',
  'goals',
  'image_generation',
  'mcp_connection_sharing',
  'memories',
  'multi_agent_v2',
  'request_permissions_tool',
  'shell_snapshot',
  'skill_mcp_dependency_install',
  'tool_suggest',
];

const THREAD_SETTINGS = {
  ...Object.fromEntries(DISABLED_FEATURES.map((feature) => [`features.${feature}`, false])),
  // A subagent is a separate thread, which would keep running after the turn that started it.
  'agents.enabled': false,
  'tools.experimental_request_user_input.enabled': false,
  // A login shell's profile would overwrite PATH and restore the removed secrets.
  allow_login_shell: false,
  notify: [],
};

// Disabling the TTY prevents the model from writing to the stdin of an approved command.
const RESTRICTED_TOOL_SETTINGS = { 'features.view_image': false, 'features.unified_exec_tty': false };

export type ThreadParams = ReturnType<typeof buildThreadParams>;

/** Whether the tools for which Codex never requests approval are enabled. */
export const isUnrestricted = ({ permissions, onPermission }: ConversationSettings) =>
  permissions === 'full' && !onPermission;

/** Returns the parameters of `thread/start` and `thread/resume`, except for directories, hooks and MCP servers. */
export function buildThreadParams(
  settings: ConversationSettings,
  { briefing }: Access,
  userConfig: CodexConfig,
  env: Environment,
) {
  const { cwd, model, systemPrompt, onPermission, trustProject, allowNetwork } = settings;
  const unrestricted = isUnrestricted(settings);
  const instructionFiles = [...INSTRUCTION_FILES, ...(userConfig.project_doc_fallback_filenames ?? [])];
  // Codex would send any symlink target to the model, and cannot exclude a single instruction file.
  const skipsInstructions = !trustProject && listExcludedInstructions(cwd, instructionFiles).length > 0;
  const { keys, others } = getCredentialVariables(userConfig);
  const clearedVariables = Object.fromEntries(
    [...keys, ...others, ...Object.keys(readDotenvSecrets(env))].map((name) => [name, '']),
  );
  const { id, providerConfig } = getModelProviderOverride(userConfig);
  return {
    model,
    modelProvider: id,
    developerInstructions:
      [briefing, userConfig.developer_instructions, systemPrompt].filter(Boolean).join('\n\n') || null,
    // `untrusted` requires approval for every command and patch. Codex's sandbox is off: it blocks loopback servers and
    // Node's `execSync`, and a command that fails in it may be rerun unsandboxed.
    approvalPolicy: 'untrusted',
    approvalsReviewer: 'user',
    sandbox: 'danger-full-access',
    config: {
      ...THREAD_SETTINGS,
      ...(providerConfig && { model_providers: { [id]: providerConfig } }),
      ...(unrestricted ? {} : RESTRICTED_TOOL_SETTINGS),
      ...(unrestricted || (allowNetwork && !onPermission) ? {} : { web_search: 'disabled' }),
      ...(skipsInstructions && { project_doc_max_bytes: 0 }),
      // Use `set`, because an `exclude` list would replace the user's list.
      shell_environment_policy: { set: { ...clearedVariables, ...getGitStatusRestoredEnv(env) } },
    },
  };
}

/** Replaces request retries, which Codex does not report, with stream retries, which emit notifications. */
function getModelProviderOverride(userConfig: CodexConfig): { id: string; providerConfig?: object } {
  const id = userConfig.model_provider ?? 'openai';
  const baseUrl = userConfig.openai_base_url;
  const configured = getConfiguredModelProvider(userConfig);
  const retries = {
    request_max_retries: 0,
    stream_max_retries: configured?.stream_max_retries ?? DEFAULT_STREAM_RETRIES,
  };
  if (configured && !id.startsWith('amazon-bedrock')) return { id, providerConfig: retries };
  // Built-in providers cannot be overridden. The default endpoint uses WebSocket, where all retries are reported.
  if (id !== 'openai' || !baseUrl) return { id };
  const env_http_headers = { 'OpenAI-Organization': 'OPENAI_ORGANIZATION', 'OpenAI-Project': 'OPENAI_PROJECT' };
  const openAiCopy = { name: 'OpenAI', base_url: baseUrl, requires_openai_auth: true, env_http_headers };
  return { id: 'llmorch-openai', providerConfig: { ...openAiCopy, ...retries } };
}

/** Enables the task's MCP servers and disables the user's. `names` maps each alias in Codex to the task's name. */
export function buildMcpConfig({ mcpServers: taskServers, cwd }: ConversationSettings, userConfig: CodexConfig) {
  const config = new Map<string, object>(
    Object.keys(userConfig.mcp_servers ?? {}).map((name) => [name, { enabled: false }]),
  );
  const names = new Map<string, string>();
  for (const [name, server] of Object.entries(taskServers)) {
    // Codex would merge two servers that have the same name.
    let alias = name;
    while (config.has(alias)) alias = `task_${alias}`;
    config.set(alias, toMcpServerConfig(server, cwd));
    names.set(alias, name);
  }
  return { config: Object.fromEntries(config), names };
}

function toMcpServerConfig(server: McpServer, cwd: string): object {
  return {
    ...('url' in server ? { url: server.url, http_headers: server.headers } : { ...server, cwd }),
    required: true,
    default_tools_approval_mode: 'prompt',
    startup_timeout_sec: MCP_TIMEOUT_SECONDS,
    tool_timeout_sec: MCP_TIMEOUT_SECONDS,
  };
}
