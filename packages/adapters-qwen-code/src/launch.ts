import { existsSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Launch, type LaunchContext, mirrorHome } from '@llmorch/adapter-base';
import { forgets, toNodeOptions } from '@llmorch/adapters-acp';
import { findBinary } from '@llmorch/process';
import { createInputError } from '@llmorch/protocol';
import { containsSecret } from '@llmorch/runtime';
import { message } from './messages.ts';
import { findEntryPoint } from './preload/find-entry-point.ts';
import type { PreloadOptions } from './qwen-code-preload.ts';
import { toCliSettings } from './settings.ts';
import { getConfiguredModels, getCredentials, type QwenUserConfig, readUserConfig } from './user-config.ts';

const PRELOAD_URL = new URL('../dist/qwen-code-preload.js', import.meta.url).href;
const SHARED_FILES = ['QWEN.md', 'AGENTS.md', 'output-language.md', '.env'];

export const getTempHome = (tempDirectory: string) => join(tempDirectory, 'home');

/** Returns the directory for transcripts and long output. Resumable sessions use one that outlives the process. */
export function getRuntimeDirectory({ env, settings, scratch }: LaunchContext, user: QwenUserConfig): string {
  return forgets(settings) ? getTempHome(scratch) : env.QWEN_RUNTIME_DIR || user.directory;
}

/** Uses a temporary settings directory, with the user's API key, models and limits but no allow rules. */
export function prepareLaunch(context: LaunchContext): Launch {
  const { binary, env, settings, scratch } = context;
  const { trustProject } = settings;
  const user = readUserConfig(env);
  assertModelConfigured(user, context);
  const home = getTempHome(scratch);

  const envOverrides = {
    QWEN_HOME: home,
    QWEN_RUNTIME_DIR: getRuntimeDirectory(context, user),
    QWEN_CODE_NO_RELAUNCH: 'true',
    QWEN_CODE_TRUSTED_FOLDERS_PATH: undefined,
    // Enabling any of these would disable the ask rules.
    QWEN_CODE_SAFE_MODE: 'false',
    QWEN_CODE_SIMPLE: 'false',
    QWEN_SANDBOX: 'false',
    // Otherwise sessions share an MCP server and its state, and the first prompt may be sent before it connects.
    QWEN_SERVE_NO_MCP_POOL: '1',
    QWEN_CODE_LEGACY_MCP_BLOCKING: '1',
    // Only the task's `tool` timeout applies.
    QWEN_CODE_MCP_TOOL_IDLE_TIMEOUT_MS: '0',
    NODE_OPTIONS: toNodeOptions(env, PRELOAD_URL),
    LLMORCH_PRELOAD: join(home, 'preload.json'),
  };
  const { keys, others = [] } = getCredentials(user, env, settings.model);
  const secretNames = Object.entries({ ...user.storedEnv, ...env }).flatMap(([name, value = '']) =>
    (others.includes(name) || name in user.storedEnv) && containsSecret(name, value) ? name : [],
  );
  const preloadOptions: PreloadOptions = {
    tempDirectory: scratch,
    args: settings.systemPrompt ? [`--append-system-prompt=${settings.systemPrompt}`] : [],
    nodeOptions: env.NODE_OPTIONS,
    hiddenVariables: [...keys, ...secretNames, ...Object.keys(envOverrides).filter((name) => name !== 'NODE_OPTIONS')],
    trustProject,
    userDirectory: user.directory,
  };
  const written = {
    'settings.json': toCliSettings(user, settings, hasRipgrep(context)),
    'trustedFolders.json': { [scratch]: 'TRUST_FOLDER' },
    'preload.json': preloadOptions,
  };
  mirrorHome(home, { original: user.directory, linked: SHARED_FILES, written });
  // The empty `.env` stops the CLI's upward search before it reaches the world-writable system temp directory.
  writeFileSync(join(scratch, '.env'), '');

  // The CLI starts a project's MCP servers only in `yolo` mode. `afterOpen` resets each session to `default`.
  const mode = trustProject ? 'yolo' : 'default';
  const args = ['--acp', `--approval-mode=${mode}`, ...(settings.model ? [`--model=${settings.model}`] : [])];
  const entryPoint = findEntryPoint(binary, user.directory);
  if (!entryPoint) return { args, env: envOverrides };
  return { file: 'node', args: ['--expose-gc', entryPoint, ...args], env: envOverrides };
}

/** For an unconfigured model, the CLI would send the request and the user's API key to its vendor's endpoint. */
function assertModelConfigured(user: QwenUserConfig, { provider, env, settings: { model } }: LaunchContext): void {
  const modelIds = getConfiguredModels(user).map(({ id }) => id);
  if (!model || modelIds.length === 0 || modelIds.includes(model) || user.settings.security?.auth?.baseUrl) return;
  if (['OPENAI_BASE_URL', 'ANTHROPIC_BASE_URL'].some((name) => name in env || name in user.storedEnv)) return;
  throw createInputError(message('agent.unknownModel', { provider, model, models: modelIds.join(', ') }));
}

/** npm may install the bundled ripgrep without execute permission. The CLI would then search for it every session. */
function hasRipgrep({ binary, env }: LaunchContext): boolean {
  const bundledPath = join(dirname(binary), 'vendor', 'ripgrep', `${process.arch}-${process.platform}`, 'rg');
  return !existsSync(bundledPath) || [bundledPath, 'rg'].some((command) => findBinary(command, env.PATH));
}
