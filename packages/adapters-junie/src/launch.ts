import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Launch, type LaunchContext, readSettings, readText } from '@llmorch/adapter-base';
import { type AgentHome, createPrivateHome, listHiddenInstructions } from '@llmorch/adapters-acp';
import * as z from 'zod';

export const INSTRUCTION_FILES = ['AGENTS.md', '.junie/AGENTS.md', '.junie/guidelines.md'];

/** The model and credential fields of the user's config.json. */
const configSchema = z
  .object({ model: z.unknown(), provider: z.unknown(), byok: z.unknown(), proxies: z.unknown() })
  .partial();
/** Each flag makes Junie load configuration from the project in addition to its home directory. */
const DISCOVERY_FLAGS = ['config', 'mcp', 'model', 'skill']
  .map((kind) => `--${kind}-default-locations`)
  .concat('--agent-default-location', '--command-default-location');

const alwaysAskRules = { rules: ['**', '/**'].map((pattern) => ({ pattern, action: 'ask' })) };
const ALLOWLIST = {
  defaultBehavior: 'ask',
  allowReadonlyCommands: false,
  rules: {
    fileEditing: alwaysAskRules,
    executables: alwaysAskRules,
    mcpTools: alwaysAskRules,
    readOutsideProject: alwaysAskRules,
  },
};

/** The private copy has the user's credentials and models, but not their allowlist, hooks or MCP servers. */
export const JUNIE_HOME: AgentHome = {
  variable: 'JUNIE_HOME',
  folder: '.junie',
  linked: ['secure_credentials.json', 'models', 'AGENTS.md'],
  kept: ['sessions'],
  written: (original) => ({
    'config.json': readSettings(join(original, 'config.json'), configSchema),
    'allowlist.json': ALLOWLIST,
    // Copied, not symlinked, because Junie may persist a session's model or mode.
    ...(existsSync(join(original, 'settings.json')) && { 'settings.json': readText(join(original, 'settings.json')) }),
  }),
};

export function prepareLaunch(context: LaunchContext): Launch {
  const { env, settings, scratch } = context;
  const { directory: privateHome, ...homeLaunch } = createPrivateHome(JUNIE_HOME, context);
  const homeOnlyArgs = [
    ...DISCOVERY_FLAGS.map((flag) => `${flag}=false`),
    `--config-location=${join(privateHome, 'config.json')}`,
    ...(existsSync(join(privateHome, 'models')) ? [`--model-location=${join(privateHome, 'models')}`] : []),
  ];
  return {
    args: ['--acp=true', '--skip-update-check', ...(settings.trustProject ? [] : homeOnlyArgs)],
    ...homeLaunch,
    hidden: listHiddenInstructions(settings, INSTRUCTION_FILES, env),
    // Junie uses its working directory as the project. A prewarmed agent's `cwd` may have been deleted.
    cwd: existsSync(settings.cwd) ? settings.cwd : scratch,
  };
}
