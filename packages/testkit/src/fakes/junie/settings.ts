import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

type RuleKind = 'fileEditing' | 'executables' | 'mcpTools' | 'readOutsideProject';

export interface ModelProfile {
  id: string;
  baseUrl: string;
}

export interface ServerCommand {
  command: string;
  args: string[];
}

interface Allowlist {
  rules: Partial<Record<RuleKind, { rules: { pattern: string; action: 'allow' | 'ask' }[] }>>;
}

export const home = process.env.JUNIE_HOME ?? join(homedir(), '.junie');
export const flags = parseArgs({ strict: false }).values;

export function readJson<Content>(path: string): Partial<Content> {
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
}

/** Returns the search paths for `kind`, lowest precedence first: home, project, then the `--KIND-location` flag. */
function getSearchPaths(kind: string, name: string): string[] {
  const defaults = flags[`${kind}-default-locations`] === 'false' ? [] : [home, join(process.cwd(), '.junie')];
  const flagValue = flags[`${kind}-location`];
  return [...defaults.map((directory) => join(directory, name)), ...(typeof flagValue === 'string' ? [flagValue] : [])];
}

export function readConfig(): { model?: string; brave?: boolean } {
  return Object.assign({}, ...[join(home, 'settings.json'), ...getSearchPaths('config', 'config.json')].map(readJson));
}

export function readProfile(model: string): ModelProfile | undefined {
  const name = `${model.replace('custom:', '')}.json`;
  const files = getSearchPaths('model', 'models').map((directory) => join(directory, name));
  const file = files.findLast(existsSync);
  return file === undefined ? undefined : (readJson(file) as ModelProfile);
}

export function readServers(): Record<string, ServerCommand> {
  const files = getSearchPaths('mcp', 'mcp/mcp.json').map(readJson<{ mcpServers: object }>);
  return Object.assign({}, ...files.map(({ mcpServers }) => mcpServers));
}

/** Returns the action of the allowlist's `**` rule for `kind`. Narrower patterns are not implemented. */
export function getWildcardAction(kind: RuleKind): 'allow' | 'ask' | undefined {
  const { rules } = readJson<Allowlist>(join(home, 'allowlist.json'));
  return rules?.[kind]?.rules.find(({ pattern }) => pattern === '**')?.action;
}
