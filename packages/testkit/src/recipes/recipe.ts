import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { basicSettings, type Capabilities, type OptionalSetting, type ProviderOptions } from '@llmorch/protocol';

/** The dummy API key of every recipe. It is long enough to be masked as a secret. */
export const dummyKey = 'dummy-key-for-the-scripted-model';

/** File contents by relative path. An object other than a `Uint8Array` is written as JSON. */
export type Files = Readonly<Record<string, string | object>>;

/** What a recipe adds to an empty HOME and environment. */
export interface Configuration {
  /** The user's settings files, which must not be modified. */
  readonly files?: Files;
  /** State files, which the CLI may modify. */
  readonly state?: Files | undefined;
  readonly env?: Readonly<Record<string, string>>;
  /** Any other options for the adapter's factory, such as `model` or `command`. */
  readonly options?: ProviderOptions;
}

export interface RecipeContext {
  /** The model server's URL. */
  readonly url: string;
  readonly home: string;
  readonly user: User;
  /** The directory in which the permissive user's hooks and MCP servers create a marker file when they run. */
  readonly markers: string;
}

/** `permissive` has settings that allow everything, with hooks and an MCP server named `users`. */
export type User = 'plain' | 'permissive' | 'logged-out';

/**
 * Optional features in addition to the provider's capabilities: token counts, a price for the recipe's model, a web
 * tool, MCP servers, and classification of model errors with retries of transient ones.
 */
export type Feature = 'usage' | 'cost' | 'web' | 'mcp' | 'model-faults';

/** The minimum that an adapter must declare. The conformance suite fails if it declares less. */
export interface Requirements {
  readonly capabilities?: readonly Exclude<keyof Capabilities, 'contextSize'>[];
  readonly honours?: readonly OptionalSetting[];
  readonly confines?: 'commands' | 'process';
  readonly conversationsPerAgent?: number;
}

/** Configures one CLI to use a model server. The optional fields select the conformance cases that run. */
export interface Recipe {
  readonly name: string;
  configure(context: RecipeContext): Configuration;
  readonly requires?: Requirements;
  readonly features?: readonly Feature[];
  /** The user types that `configure` supports in addition to `plain`. */
  readonly users?: readonly Exclude<User, 'plain'>[];
  /** A second model. `option` is the task's `model` value, and `requested` is the name in the model request. */
  readonly otherModel?: { readonly option: string; readonly requested: string };
  /** The project file whose content the CLI sends to the model as instructions. */
  readonly instructionFile?: string;
  /** A file in a project that configures the CLI. */
  readonly settingsFile?: string;
  /** Environment variables from which the CLI detects that it runs inside another agent. */
  readonly nestingMarkers?: readonly string[];
  /** Returns project files that allow everything. Their hooks, plugins and MCP server `projects` write to `markers`. */
  hostileProject?(markers: string): Files;
}

/** The `features` and `users` of a CLI that supports everything except `cost`. */
export const fullFeatured = {
  features: ['usage', 'web', 'mcp', 'model-faults'],
  users: ['permissive', 'logged-out'],
} as const;

/** Returns what the adapter of every fully supported CLI must declare, with the additional `capabilities`. */
export function requireFullSupport({ capabilities = [], conversationsPerAgent }: Requirements): Requirements {
  return {
    capabilities: ['vision', 'streaming', 'tools', 'resume', ...capabilities],
    honours: [...basicSettings, 'allowNetwork', 'allowRead', 'allowWrite', 'passEnv', 'effort', 'tools'],
    confines: 'commands',
    conversationsPerAgent,
  };
}

export interface CliSetup extends AsyncDisposable {
  /** Options for the adapter's factory. `env` is also sufficient to run the CLI directly. */
  readonly options: ProviderOptions & { env: Record<string, string> };
  readonly home: string;
  readonly markers: string;
  /** The settings files that were written, as absolute paths. */
  readonly files: readonly string[];
  remove(): Promise<void>;
}

/** Creates a temporary HOME in which the recipe's CLI connects only to `server`. */
export function setUpCli(recipe: Recipe, server: { readonly url: string }, user: User = 'plain'): CliSetup {
  const root = realpathSync(mkdtempSync(join(tmpdir(), `${recipe.name}-`)));
  const [home, markers] = [join(root, 'home'), join(root, 'markers')];
  for (const directory of [home, markers]) mkdirSync(directory);
  const { url } = server;
  const { files = {}, state = {}, env, options } = recipe.configure({ url, home, user, markers });
  writeFiles(home, state);
  // The server rejects proxy requests, so a CLI cannot connect to its real vendor.
  const proxyVariables = { HTTPS_PROXY: url, NO_PROXY: '127.0.0.1,localhost' };
  const baseVariables = { HOME: home, PATH: process.env.PATH ?? '', LANG: 'C.UTF-8', ...proxyVariables };
  const removeRoot = () => rm(root, { recursive: true, force: true, maxRetries: 5 });
  return {
    options: { ...options, inheritEnv: false, env: { ...baseVariables, ...env } },
    home,
    markers,
    files: writeFiles(home, files),
    remove: removeRoot,
    [Symbol.asyncDispose]: removeRoot,
  };
}

/** Writes `files` under `directory`, and returns their absolute paths. */
export function writeFiles(directory: string, files: Files): string[] {
  return Object.entries(files).map(([name, content]) => {
    const path = join(directory, name);
    mkdirSync(dirname(path), { recursive: true });
    const isSerialized = typeof content === 'string' || content instanceof Uint8Array;
    writeFileSync(path, isSerialized ? content : `${JSON.stringify(content, null, 2)}\n`);
    return path;
  });
}
