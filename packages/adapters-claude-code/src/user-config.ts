import { isAbsolute, join, resolve, sep } from 'node:path';
import { getHomeDirectory, mirrorHome, readSettings } from '@llmorch/adapter-base';
import type { Environment } from '@llmorch/protocol';
import * as z from 'zod';
import { mergePermissionRules, parseRules } from './rules.ts';

const objectSchema = z.record(z.string(), z.unknown());
const settingsSchema = z.looseObject({
  env: z.record(z.string(), z.coerce.string()).default({}),
  hooks: z.object({ PreToolUse: z.unknown().optional() }).catch({}),
});

/** Settings that run user-defined commands. Of the hooks, `settingsSchema` retains only those that can deny a call. */
const COMMAND_SETTINGS = ['enabledPlugins', 'extraKnownMarketplaces', 'statusLine', 'fileSuggestion', 'agent'];
const LINKED_ENTRIES = ['CLAUDE.md', 'rules', 'output-styles', 'remote-settings.json', 'policy-limits.json'];

export const getMirrorDirectory = (tempDirectory: string) => join(tempDirectory, 'config');

export type UserConfig = ReturnType<typeof readUserConfig>;

export function readUserConfig(env: Environment) {
  const home = getHomeDirectory(env);
  const defaultDirectory = join(home, '.claude');
  const directory = resolve(env.CLAUDE_CONFIG_DIR || defaultDirectory);
  return {
    directory,
    /** The file in which the CLI stores a subscription's tokens if the system has no keychain. */
    credentialsFile: join(getCredentialsDirectory(env) || defaultDirectory, '.credentials.json'),
    settings: readSettings(join(directory, 'settings.json'), settingsSchema),
    /** The contents of `.claude.json`, which include the account and the user's MCP servers. */
    state: readSettings(join(env.CLAUDE_CONFIG_DIR ? directory : home, '.claude.json'), objectSchema),
  };
}

/** The exact string, including a trailing slash, identifies the keychain entry. An empty string means the default. */
function getCredentialsDirectory(env: Environment): string {
  const { CLAUDE_SECURESTORAGE_CONFIG_DIR: override, CLAUDE_CONFIG_DIR: directory = '' } = env;
  return override ?? (directory === '' || isAbsolute(directory) ? directory : resolve(directory));
}

interface MirrorOptions {
  /** Environment variables to remove from `env` in the user's settings. */
  readonly overriddenVariables: readonly string[];
  readonly trustedDirectories: readonly string[];
  readonly persistsTranscripts: boolean;
}

/** Returns the variables that make the CLI use the mirrored configuration with the original credentials. */
export function getMirrorEnvironment(env: Environment, tempDirectory: string): Environment {
  return {
    CLAUDE_CONFIG_DIR: getMirrorDirectory(tempDirectory),
    CLAUDE_SECURESTORAGE_CONFIG_DIR: getCredentialsDirectory(env),
  };
}

/**
 * Copies `userConfig` into `tempDirectory`, without settings that could extend a task's permissions. The CLI must not
 * use the original, because it marks every `set_cwd` directory as trusted. Transcripts are shared, for `resume`.
 */
export function mirrorUserConfig(userConfig: UserConfig, tempDirectory: string, options: MirrorOptions): void {
  const permissions = mergePermissionRules([parseRules(userConfig.settings, userConfig.directory)]);
  const env = omitKeys(userConfig.settings.env, options.overriddenVariables);
  const projects = Object.fromEntries(
    options.trustedDirectories.map((path) => [path, { hasTrustDialogAccepted: true }]),
  );
  mirrorHome(getMirrorDirectory(tempDirectory), {
    original: userConfig.directory,
    linked: LINKED_ENTRIES,
    kept: options.persistsTranscripts ? ['projects'] : [],
    written: {
      'settings.json': { ...omitKeys(userConfig.settings, COMMAND_SETTINGS), env, permissions },
      '.claude.json': { ...omitKeys(userConfig.state, ['mcpServers']), projects },
    },
  });
}

/** Returns the directory in which the CLI saves long tool results of `sessionId`, if `output` refers to it. */
export function findSavedOutputDirectory(output: string, tempDirectory: string, sessionId: string | undefined) {
  const transcriptsDirectory = join(getMirrorDirectory(tempDirectory), 'projects', sep);
  const project = /^[\w-]+/.exec(output.split(transcriptsDirectory, 2)[1] ?? '')?.[0];
  return project && sessionId && join(transcriptsDirectory, project, sessionId, 'tool-results');
}

function omitKeys(values: object, names: readonly string[]): object {
  return Object.fromEntries(Object.entries(values).filter(([name]) => !names.includes(name)));
}
