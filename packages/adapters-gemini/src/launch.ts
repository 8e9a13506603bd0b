import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Launch, type LaunchContext, mirrorHome } from '@llmorch/adapter-base';
import { toNodeOptions } from '@llmorch/adapters-acp';
import { LlmorchError } from '@llmorch/protocol';
import { API_KEY_METHOD, createNotLoggedInMessage, resolveAuthMethod } from './account.ts';
import { configureFinishReasonLog } from './finish-reason.ts';
import { readProjectRules, readUserRules, toPolicyFiles } from './rules.ts';
import { getUserDirectory, readUserSettings, readUserVariables } from './user-home.ts';

const PRELOAD_URL = new URL('../dist/gemini-preload.js', import.meta.url).href;
// The CLI's default, `auto`, makes an unreported model call to route each prompt.
const DEFAULT_MODEL = 'flash';
const CREDENTIAL_FILES = ['oauth_creds.json', 'gemini-credentials.json', 'google_accounts.json', 'installation_id'];

export const getDebugLogPath = (tempDirectory: string) => join(tempDirectory, 'debug.log');

/** Uses the temp directory as the CLI's home, with the user's credentials, model and limits but no allow rules. */
export function prepareLaunch({ provider, env: inheritedEnv, settings, payer, scratch }: LaunchContext): Launch {
  const userVariables = readUserVariables(inheritedEnv);
  const env = { ...inheritedEnv, ...userVariables };
  const method = resolveAuthMethod(env, payer);
  if (!method) throw new LlmorchError('auth', createNotLoggedInMessage(provider));

  const { policyPaths: _, hooks, hooksConfig, ...userSettings } = readUserSettings(env);
  const finishReasonLog = configureFinishReasonLog(scratch, method);
  const cliSettings = {
    ...userSettings,
    model: { ...userSettings.model, name: userSettings.model?.name || DEFAULT_MODEL },
    general: {
      ...userSettings.general,
      enableAutoUpdate: false,
      plan: { enabled: false },
      sessionRetention: { enabled: false },
    },
    security: {
      ...userSettings.security,
      auth: { ...userSettings.security?.auth, selectedType: method, useExternal: true },
    },
    tools: { ...userSettings.tools, shell: { enableInteractiveShell: false } },
    advanced: { ...userSettings.advanced, ignoreLocalEnv: true },
    skills: { enabled: settings.trustProject },
    experimental: { enableAgents: false },
    hooks: { ...(hooksConfig?.enabled !== false && hooks), ...finishReasonLog.hooks },
    hooksConfig: { disabled: hooksConfig?.disabled },
  };

  const home = join(scratch, '.gemini');
  const policies = toPolicyFiles(readUserRules(env), readProjectRules(settings.cwd));
  // The empty `.env` stops the CLI's upward search before it reaches the system temp directory.
  const written = { 'settings.json': cliSettings, '.env': '', ...policies };
  mirrorHome(home, { original: getUserDirectory(env), linked: CREDENTIAL_FILES, written });
  mkdirSync(join(home, 'tmp'));

  return {
    args: ['--acp', '--approval-mode', 'default', ...finishReasonLog.args],
    // A loaded session uses the settings of the process's initial working directory.
    cwd: settings.trustProject ? settings.cwd : scratch,
    env: {
      NODE_COMPILE_CACHE: inheritedEnv.NODE_COMPILE_CACHE ?? join(getUserDirectory(env), 'llmorch/compile-cache'),
      NODE_OPTIONS: toNodeOptions(inheritedEnv, PRELOAD_URL),
      ...userVariables,
      // The API key is sent over stdin instead, so that hooks and MCP servers cannot read it.
      ...(method === API_KEY_METHOD && { GEMINI_API_KEY: undefined }),
      ...(method !== API_KEY_METHOD && payer?.kind === 'login' && { GEMINI_DEBUG_LOG_FILE: getDebugLogPath(scratch) }),
      GEMINI_CLI_HOME: scratch,
      GEMINI_CLI_NO_RELAUNCH: 'true',
      // In an untrusted workspace, the CLI loads neither GEMINI.md nor MCP servers.
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
      GEMINI_CLI_IDE_WORKSPACE_PATH: undefined,
      // In its container sandbox, the CLI reads all of stdin as a prompt.
      GEMINI_SANDBOX: 'false',
      NO_BROWSER: 'true',
    },
  };
}
