import * as z from 'zod';

export const forkSchema = z.strictObject({
  /** The command name. Also the name of its directories and model vendor and, in upper case, its variable prefix. */
  name: z.string(),
  npmPackage: z.string(),
  /** The plugin SDK package, which the CLI would install into each settings directory. */
  pluginPackage: z.string(),
  versions: z.strictObject({ oldest: z.string(), newestTested: z.string() }),
  /** Other names under which the CLI reads settings, as `NAME.json` and `.NAME/`. */
  formerNames: z.array(z.string()).optional(),
  /** Fork-specific tools to disable for every task. */
  withheldTools: z.array(z.string()).optional(),
  /** Whether the CLI sends the working directory to the model from each message's `editorContext`. */
  hasEditorContext: z.boolean().optional(),
  /** Environment variables that disable features that tasks do not need. */
  env: z.record(z.string(), z.string()).optional(),
});

/** Describes OpenCode, or a fork of it with the same settings and plugin interface. */
export type Fork = z.infer<typeof forkSchema>;

export const getVariableName = ({ name }: Fork, suffix: string) => `${name.toUpperCase()}_${suffix}`;

/** Returns the names in descending order of precedence. */
export const getSettingsFileNames = ({ name, formerNames = [] }: Fork) =>
  [name, ...formerNames].flatMap((baseName) => [`${baseName}.jsonc`, `${baseName}.json`]);
export const getSettingsDirectoryNames = ({ name, formerNames = [] }: Fork) =>
  [name, ...formerNames].map((baseName) => `.${baseName}`);
