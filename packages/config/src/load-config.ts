import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { parseInput } from '@llmorch/runtime';
import { readDataFile } from './read-data-file.ts';
import { type Config, configSchema } from './schema.ts';

/** Loads the config file. Never searches the working directory, so a cloned repository cannot control what runs. */
export async function loadConfig(path?: string): Promise<Config> {
  const { LLMORCH_CONFIG, XDG_CONFIG_HOME, APPDATA } = process.env;
  const configHome = [XDG_CONFIG_HOME, APPDATA, join(homedir(), '.config')].find((path) => path && isAbsolute(path));
  const getDefaultPath = (extension: string) => join(configHome ?? '/', 'llmorch', `config.${extension}`);
  const file = path ?? (LLMORCH_CONFIG || ['yaml', 'yml', 'json'].map(getDefaultPath).find(existsSync));
  if (file === undefined) return { file: getDefaultPath('yaml') };
  return { ...parseInput(configSchema, (await readDataFile(file)) ?? {}, file), file: resolve(file) };
}
