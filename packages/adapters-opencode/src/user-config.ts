import { dirname, join, resolve } from 'node:path';
import { getHomeDirectory, parseSettings, readSettings } from '@llmorch/adapter-base';
import { type Environment, mapStrings } from '@llmorch/protocol';
import { defu } from 'defu';
import * as z from 'zod';
import { type Fork, getSettingsDirectoryNames, getSettingsFileNames, getVariableName } from './fork.ts';
import { permissionSchema, rulesSchema } from './rules.ts';

const stringList = z.array(z.string());
const headers = z.record(z.string(), z.string());

/** The user settings that are copied. Others, such as agents and MCP servers, could extend a task's access. */
const settingsSchema = z
  .object({
    model: z.string(),
    provider: z.record(
      z.string(),
      z.looseObject({ env: stringList, options: z.looseObject({ apiKey: z.string(), headers }).partial() }).partial(),
    ),
    enabled_providers: stringList,
    disabled_providers: stringList,
    instructions: stringList,
    ...rulesSchema.shape,
    compaction: z.unknown(),
    shell: z.string(),
    // Keep authentication plugins, which by convention have "auth" in their name.
    plugin: z.array(z.unknown()).transform((plugins) => plugins.filter((entry) => /\bo?auth\b/.test(String(entry)))),
  })
  .partial();

export interface OpencodeUserConfig {
  readonly fork: Fork;
  readonly directory: string;
  /** The directory in which the CLI stores credentials and sessions. */
  readonly dataDirectory: string;
  readonly settings: z.output<typeof settingsSchema>;
  /** The vendors that have stored credentials. */
  readonly authenticatedVendors: readonly string[];
}

/** Returns the directory in which the CLI saves tool output that exceeds its length limit. */
export const getOutputDirectory = ({ dataDirectory }: OpencodeUserConfig) => join(dataDirectory, 'tool-output');
export const getVendor = (model: string | undefined) => model?.split('/')[0];

export function readUserConfig(fork: Fork, env: Environment): OpencodeUserConfig {
  const directory = join(env.XDG_CONFIG_HOME || join(getHomeDirectory(env), '.config'), fork.name);
  const dataDirectory = join(env.XDG_DATA_HOME || join(getHomeDirectory(env), '.local', 'share'), fork.name);
  const getSettingsPaths = (parent?: string) =>
    parent ? getSettingsFileNames(fork).map((name) => join(parent, name)) : [];
  const pathsByPrecedence = [
    getSettingsPaths(env[getVariableName(fork, 'CONFIG_DIR')]),
    getSettingsDirectoryNames(fork).flatMap((name) => getSettingsPaths(join(getHomeDirectory(env), name))),
    env[getVariableName(fork, 'CONFIG')] || [],
    getSettingsPaths(directory),
    join(directory, 'config.json'),
  ].flat();
  const parseVariable = <Schema extends z.ZodType>(name: string, schema: Schema) =>
    parseSettings(env[name] ?? '', schema, name);
  const inlineSettings = parseVariable(getVariableName(fork, 'CONFIG_CONTENT'), settingsSchema);
  const permission = parseVariable(getVariableName(fork, 'PERMISSION'), permissionSchema);
  const settings = defu({ permission }, inlineSettings, ...pathsByPrecedence.map(readSettingsFile));
  const authenticatedVendors = Object.keys(readStoredCredentials(dataDirectory));
  return { fork, directory, dataDirectory, settings, authenticatedVendors };
}

export function readStoredCredentials(dataDirectory: string) {
  const entrySchema = z.object({ expires: z.number().optional() }).catch({});
  return readSettings(join(dataDirectory, 'auth.json'), z.record(z.string(), entrySchema));
}

/** Resolves relative paths against the file's directory, because the settings are copied to another directory. */
function readSettingsFile(path: string): OpencodeUserConfig['settings'] {
  const relativePath = /(?<=\{file:)[^~}][^}]*|^\.\.?\/.*\.[jt]s$/g;
  return mapStrings(readSettings(path, settingsSchema), (text) =>
    text.replace(relativePath, (relative) => resolve(dirname(path), relative)),
  );
}
