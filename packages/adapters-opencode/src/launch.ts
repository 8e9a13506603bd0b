import { randomBytes } from 'node:crypto';
import { realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Launch, LaunchContext } from '@llmorch/adapter-base';
import { forgets } from '@llmorch/adapters-acp';
import { MAX_TIMER_MS, type McpServer } from '@llmorch/protocol';
import { containsSecret } from '@llmorch/runtime';
import { getCredentials } from './credentials.ts';
import { getVariableName } from './fork.ts';
import { getEmptyProjectPath, getPrivateHome, getShellPaths, prepareHome } from './private-home.ts';
import { getVendor, type OpencodeUserConfig } from './user-config.ts';

const PLUGIN_URL = new URL('../dist/opencode-plugin.js', import.meta.url).href;

/**
 * Returns the CLI's project directory. The CLI imports a project's plugins regardless of its flags, and retains tens of
 * megabytes per directory. Untrusted tasks therefore share an empty directory, and their tool calls are redirected to
 * their `cwd`. A session is bound to its directory, so the shared one outlives the process.
 */
export function getProjectDirectory(user: OpencodeUserConfig, { settings }: LaunchContext): string {
  return settings.trustProject ? settings.cwd : realpathSync(getEmptyProjectPath(user));
}

export function prepareLaunch(
  user: OpencodeUserConfig,
  context: LaunchContext,
  providerModel: string | undefined,
): Launch {
  const { env, scratch, settings } = context;
  const { fork } = user;
  prepareHome(user, env);
  const configFile = join(scratch, 'opencode.json');
  const noProxy = [env.NO_PROXY ?? env.no_proxy ?? [], '127.0.0.1'].flat().join(',');

  const unprefixedEnv = {
    TEST_HOME: getPrivateHome(user),
    CONFIG: configFile,
    CONFIG_DIR: undefined,
    CONFIG_CONTENT: JSON.stringify({
      plugin: [PLUGIN_URL],
      share: 'disabled',
      autoupdate: false,
      shell: getShellPaths(user, env).wrapper,
    }),
    ...(forgets(settings) && { DB: ':memory:' }),
    PURE: undefined,
    PERMISSION: undefined,
    DISABLE_PROJECT_CONFIG: settings.trustProject ? undefined : '1',
    DISABLE_EXTERNAL_SKILLS: settings.trustProject ? undefined : '1',
    DISABLE_FFF: '1',
    EXPERIMENTAL: undefined,
    EXPERIMENTAL_CODE_MODE: undefined,
    EXPERIMENTAL_BACKGROUND_SUBAGENTS: undefined,
    EXPERIMENTAL_DISABLE_FILEWATCHER: '1',
    // The CLI serves its full API on a TCP port, which it also uses internally.
    SERVER_PASSWORD: randomBytes(24).toString('hex'),
  };
  const cliEnv = {
    ...fork.env,
    ...Object.fromEntries(Object.entries(unprefixedEnv).map(([name, value]) => [getVariableName(fork, name), value])),
  };
  // The CLI stops its upward project search at its own settings directory.
  const envOverrides = { ...cliEnv, XDG_CONFIG_HOME: getPrivateHome(user), NO_PROXY: noProxy, no_proxy: noProxy };
  const { keys, others = [] } = getCredentials(user, providerModel);
  const secretNames = [...keys, ...others].filter((name) => containsSecret(name, env[name] ?? ''));
  const toolEnv = Object.fromEntries([
    ...Object.keys(envOverrides).map((name) => [name, name in cliEnv ? null : (env[name] ?? null)]),
    ...secretNames.map((name) => [name, null]),
  ]);
  writeFileSync(configFile, JSON.stringify(toConfig(user, context, toolEnv)), { mode: 0o600 });

  return {
    args: ['acp', '--hostname', '127.0.0.1', ...(forgets(settings) ? ['--log-level', 'ERROR'] : [])],
    cwd: getProjectDirectory(user, context),
    env: { ...envOverrides, LLMORCH_TOOL_ENV: JSON.stringify({ ...toolEnv, LLMORCH_TOOL_ENV: null }) },
  };
}

function toConfig(user: OpencodeUserConfig, { env, settings }: LaunchContext, toolEnv: Record<string, string | null>) {
  const { model, provider = {}, disabled_providers: disabledProviders = [], instructions = [] } = user.settings;
  // The CLI falls back to its vendor's free hosted models if no other model is available.
  const { name: hostedVendor, withheldTools = [] } = user.fork;
  const usesHostedVendor =
    [model, settings.model].map(getVendor).includes(hostedVendor) ||
    hostedVendor in provider ||
    user.authenticatedVendors.includes(hostedVendor) ||
    env[getVariableName(user.fork, 'API_KEY')];
  const serverEnv = Object.fromEntries(Object.entries(toolEnv).map(([name, value]) => [name, value ?? '']));
  function toServer(server: McpServer): object {
    if ('url' in server) return { type: 'remote', ...server, oauth: false };
    const command = [server.command, ...(server.args ?? [])];
    return { type: 'local', command, cwd: settings.cwd, environment: { ...serverEnv, ...server.env } };
  }
  return {
    $schema: 'https://opencode.ai/config.json',
    ...user.settings,
    disabled_providers: usesHostedVendor ? disabledProviders : [...disabledProviders, hostedVendor],
    instructions: [join(user.directory, 'AGENTS.md'), ...instructions],
    mcp: Object.fromEntries(Object.entries(settings.mcpServers).map(([name, server]) => [name, toServer(server)])),
    snapshot: false,
    agent: { title: { disable: true } },
    // The CLI's permission check misses some commands and drops subagent requests. The plugin checks every call.
    permission: {
      read: 'allow',
      bash: 'allow',
      external_directory: 'allow',
      doom_loop: 'allow',
      question: 'deny',
      // Without project skills, the only remaining skill edits the CLI's own settings.
      ...(!settings.trustProject && { skill: 'deny' }),
    },
    tools: Object.fromEntries(withheldTools.map((name) => [name, false])),
    // Otherwise an MCP call with no output times out after one minute, regardless of the task's timeouts.
    experimental: { mcp_timeout: MAX_TIMER_MS },
  };
}
