import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Launch, type LaunchContext, quoteShellWords, reportedError } from '@llmorch/adapter-base';
import type { ConversationSettings, Environment } from '@llmorch/protocol';
import { containsSecret } from '@llmorch/runtime';
import { CLI_ONLY_VARIABLES, getCloudSecretVariables, KEY_VARIABLES } from './credentials.ts';
import { copyInstructions, getInstructionsDirectory, listAncestors } from './instructions.ts';
import { toNativeSchema } from './native-schema.ts';
import { getEnabledTools } from './tools.ts';
import { getMirrorEnvironment, mirrorUserConfig, readUserConfig } from './user-config.ts';

const PROTOCOL_ARGS = ['-p', '--input-format=stream-json', '--output-format=stream-json', '--verbose'];
const USER_ONLY_ARGS = ['--setting-sources=user', '--strict-mcp-config'];
const SESSION_ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** The CLI can start in a directory whose path contains these characters, but `set_cwd` rejects the path. */
const UNUSUAL_PATH = /[\p{C}\p{DI}\u2800]|(?! )\p{Z}/u;

const FEATURE_ENV = {
  // The state of these features would persist across `/clear`.
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
  CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
  CLAUDE_CODE_DISABLE_CRON: '1',
  CLAUDE_CODE_WEBFETCH_CACHE_TTL_MS: '1',
  // Permission checks assume that every command runs in `cwd`.
  CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR: '1',
  // The project's instruction files are loaded from an `--add-dir` directory.
  CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: '1',
  // Auxiliary requests and features that tasks cannot use.
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  CLAUDE_CODE_DISABLE_BUNDLED_SKILLS: '1',
  CLAUDE_CODE_DISABLE_WORKFLOWS: '1',
  ENABLE_CLAUDEAI_MCP_SERVERS: 'false',
  // These would disable the instruction files, the stored credentials or the transcript.
  CLAUDE_CODE_SIMPLE: undefined,
  CLAUDE_CODE_SAFE_MODE: undefined,
  CLAUDE_CODE_SKIP_PROMPT_HISTORY: undefined,
};

/** Returns the subset of `settings` that is fixed for the lifetime of a process. */
export function getProcessSettings(settings: ConversationSettings) {
  const { model, systemPrompt, resume, trustProject: trusted, cwd } = settings;
  return {
    model,
    systemPrompt,
    resume,
    trusted,
    tools: [...getEnabledTools(settings), ...(trusted ? ['Skill'] : [])],
    isSandboxed: settings.permissions !== 'full' && settings.sandbox !== false,
    persistsTranscripts: settings.resumable !== false || resume !== undefined,
    schema: toNativeSchema(settings.schema),
    cwd: trusted || resume || UNUSUAL_PATH.test(cwd) ? cwd : undefined,
  };
}

/** A project's variables cannot be unset, and a stdio MCP server's children are indistinguishable from the CLI's. */
export function requiresDedicatedProcess({ resume, trustProject, mcpServers }: ConversationSettings): boolean {
  return resume !== undefined || trustProject || Object.values(mcpServers).some((server) => 'command' in server);
}

export function prepareLaunch({ provider, env, settings, payer, scratch: tempDirectory }: LaunchContext): Launch {
  const { model, resume, trusted, tools, persistsTranscripts, isSandboxed } = getProcessSettings(settings);
  // The CLI would interpret any other `resume` value as a title to search for or a file to load.
  if (resume !== undefined && !SESSION_ID.test(resume)) throw reportedError('resume_failed', provider, resume);

  const userConfig = readUserConfig(env);
  const envOverrides = {
    ...FEATURE_ENV,
    ...getMirrorEnvironment(env, tempDirectory),
    CLAUDE_CODE_TMPDIR: tempDirectory,
    CLAUDE_ENV_FILE: join(tempDirectory, 'tool-env.sh'),
  };
  const overriddenVariables = [...Object.keys(envOverrides), ...(payer?.kind === 'key' ? KEY_VARIABLES : [])];
  // The CLI looks up trust by the repository root, which may be any ancestor of `cwd`.
  const trustedDirectories = trusted ? [...listAncestors(settings.cwd), settings.cwd] : [];
  mirrorUserConfig(userConfig, tempDirectory, { overriddenVariables, trustedDirectories, persistsTranscripts });
  // Secrets from the settings file are repeated in the environment so that they are masked.
  const configuredSecrets = Object.entries(userConfig.settings.env).filter(
    ([name, value]) =>
      (CLI_ONLY_VARIABLES.includes(name) || containsSecret(name, value)) && !overriddenVariables.includes(name),
  );
  const cliEnv = { ...env, ...userConfig.settings.env };
  const secretVariables = [
    ...CLI_ONLY_VARIABLES,
    ...getCloudSecretVariables(cliEnv),
    ...configuredSecrets.map(([name]) => name),
  ];
  const prelude = buildShellPrelude(cliEnv, secretVariables, Object.keys(envOverrides));
  writeFileSync(envOverrides.CLAUDE_ENV_FILE, prelude, { mode: 0o600 });

  const settingsOverrides = {
    // Below `full`, commands run in llmorch's sandbox, which cannot be nested in the CLI's sandbox.
    sandbox: { autoAllowBashIfSandboxed: false, ...(isSandboxed && { enabled: false }) },
    // Disables the CLI's `git status` call until `connect` has verified that the version is safe.
    ...(!trusted && { includeGitInstructions: false }),
    crossSessionInbound: 'refuse',
  };
  // An agent may be prestarted with the settings of a task whose `cwd` has been deleted.
  const cwd = existsSync(settings.cwd) ? settings.cwd : tempDirectory;
  if (!trusted) copyInstructions(tempDirectory, cwd);
  return {
    cwd,
    env: { ...Object.fromEntries(configuredSecrets), ...envOverrides },
    args: [
      ...PROTOCOL_ARGS,
      '--include-partial-messages',
      '--permission-prompt-tool=stdio',
      '--permission-mode=manual',
      `--settings=${JSON.stringify(settingsOverrides)}`,
      `--tools=${tools}`,
      ...(trusted ? [] : [...USER_ONLY_ARGS, `--add-dir=${getInstructionsDirectory(tempDirectory)}`]),
      ...(persistsTranscripts ? [] : ['--no-session-persistence']),
      ...(model ? [`--model=${model}`] : []),
      ...(resume ? [`--resume=${resume}`, '--system-prompt-snapshot=off'] : []),
    ],
  };
}

/** Returns the script that runs before each command: it unsets `secretVariables` and restores `changedVariables`. */
function buildShellPrelude(env: Environment, secretVariables: string[], changedVariables: string[]): string {
  return [
    quoteShellWords(['unset', ...secretVariables, ...changedVariables]),
    ...changedVariables.flatMap((name) =>
      env[name] === undefined ? [] : `export ${name}=${quoteShellWords([env[name]])}`,
    ),
    ...(env.CLAUDE_ENV_FILE ? [quoteShellWords(['.', env.CLAUDE_ENV_FILE])] : []),
  ].join('\n');
}
