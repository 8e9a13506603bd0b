import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isSmallFile, readText } from '@llmorch/adapter-base';
import { type CodexConfig, configSchema } from './wire.ts';

export const INSTRUCTION_FILES = ['AGENTS.md', 'AGENTS.override.md'];

export function getRootMarkers(userConfig: CodexConfig): string[] {
  return userConfig.project_root_markers ?? ['.git'];
}

/** Returns the directories that Codex searches for settings, from the project root down to `cwd`. */
function listDirectoriesFromRoot(cwd: string, userConfig: CodexConfig): string[] {
  const isRoot = (directory: string) =>
    getRootMarkers(userConfig).some((marker) => existsSync(join(directory, marker)));
  const directories = [cwd];
  for (let directory = cwd; !isRoot(directory); directories.unshift(directory)) {
    if (directory === dirname(directory)) return [cwd];
    directory = dirname(directory);
  }
  return directories;
}

/** Returns the project's existing `.codex` directories, excluding `codexHome`. */
export function listConfigDirectories(cwd: string, userConfig: CodexConfig, codexHome: string): string[] {
  const directories = listDirectoriesFromRoot(cwd, userConfig).map((directory) => join(directory, '.codex'));
  return directories.filter((directory) => directory !== codexHome && existsSync(directory));
}

/** Reads `config.toml` in `directory`, such as `.codex`. Returns `{}` if the file is missing or invalid. */
export async function readConfigFile(directory: string): Promise<CodexConfig> {
  const path = join(directory, 'config.toml');
  if (!isSmallFile(path)) return {};
  const { parse } = await import('smol-toml');
  try {
    return configSchema.parse(parse(readText(path)));
  } catch {
    // Codex reports a more precise error for an invalid file.
    return {};
  }
}
