import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { type Credentials, getHomeDirectory, readSettings, readText } from '@llmorch/adapter-base';
import { type Environment, findSecrets } from '@llmorch/protocol';
import { expandHome } from '@llmorch/runtime';
import * as z from 'zod';
import { permissionsSchema } from './rules.ts';

const createPartialSchema = <Shape extends z.ZodRawShape>(shape: Shape) => z.object(shape).partial();
const createLooseSchema = <Shape extends z.ZodRawShape>(shape: Shape) => z.looseObject(shape).partial();
const passthrough = z.unknown();
const generationConfig = z.looseObject({});

/** The user settings that are copied. Others, such as allow rules and MCP servers, could extend a task's access. */
const settingsSchema = createPartialSchema({
  model: createLooseSchema({ name: z.string(), generationConfig }),
  modelProviders: z.record(
    z.string(),
    z.array(createLooseSchema({ id: z.string(), envKey: z.string(), generationConfig })),
  ),
  security: createPartialSchema({
    auth: createLooseSchema({ selectedType: z.string(), apiKey: z.string(), baseUrl: z.string() }),
  }),
  env: z.record(z.string(), z.coerce.string()),
  permissions: permissionsSchema,
  tools: createPartialSchema({ exclude: z.array(z.string()), disabled: z.array(z.string()) }),
  hooks: createPartialSchema({
    PreToolUse: z.array(createLooseSchema({ hooks: z.array(createLooseSchema({ command: z.string() })) })),
  }),
  disableAllHooks: z.boolean(),
  context: createPartialSchema({
    fileName: passthrough,
    fileFiltering: passthrough,
    autoCompactThreshold: passthrough,
  }),
  providerProtocol: passthrough,
  modelFallbacks: passthrough,
  compactionModel: passthrough,
  visionModel: passthrough,
  proxy: passthrough,
  privacy: passthrough,
  telemetry: passthrough,
});

/** The API key variable for each API type. */
const API_KEY_VARIABLES = new Map([
  ['openai', 'OPENAI_API_KEY'],
  ['openai-responses', 'OPENAI_API_KEY'],
  ['anthropic', 'ANTHROPIC_API_KEY'],
  ['gemini', 'GEMINI_API_KEY'],
  ['vertex-ai', 'GOOGLE_API_KEY'],
]);

export interface QwenUserConfig {
  readonly directory: string;
  readonly settings: z.output<typeof settingsSchema>;
  /** The variables in the user's settings and `.env` files. The CLI's login flow stores the API key there. */
  readonly storedEnv: Environment;
}

export function readUserConfig(env: Environment): QwenUserConfig {
  const home = getHomeDirectory(env);
  const directory = resolve(expandHome(env.QWEN_HOME || '~/.qwen', home));
  const settings = readSettings(join(directory, 'settings.json'), settingsSchema);
  const envFiles = [join(home, '.env'), join(directory, '.env')].filter(existsSync);
  const storedEnv = Object.assign({}, settings.env, ...envFiles.map((file) => parseEnv(readText(file))));
  return { directory, settings, storedEnv };
}

export const getConfiguredModels = ({ settings }: QwenUserConfig) =>
  Object.values(settings.modelProviders ?? {}).flat();

export function getCredentials(user: QwenUserConfig, env: Environment, model = user.settings.model?.name): Credentials {
  const { settings, storedEnv } = user;
  const { selectedType = '', apiKey } = settings.security?.auth ?? {};
  const models = getConfiguredModels(user);
  const configuredKey = models.find(({ id }) => id === model)?.envKey ?? API_KEY_VARIABLES.get(selectedType);
  const hasVariable = (name: string) => Boolean(env[name] ?? storedEnv[name]);
  // If no API type is selected, the CLI uses the first one whose model variable is set.
  const impliedKeys = [...new Set(API_KEY_VARIABLES.values())].filter((key) => hasVariable(toModelVariable(key)));
  const keys = configuredKey ? [configuredKey] : impliedKeys.length > 0 ? impliedKeys : ['OPENAI_API_KEY'];
  const referencedVariables = JSON.stringify(settings).match(/(?<=\$\{?)\w+/g) ?? [];
  const modelKeys = models.flatMap(({ envKey }) => envKey ?? []);
  const keyValues = [apiKey, ...modelKeys.flatMap((name) => [env[name], storedEnv[name]])];
  return {
    keys,
    others: [...modelKeys, ...referencedVariables].filter((name) => !keys.includes(name)),
    secrets: [...keyValues.flatMap((value) => value ?? []), ...findSecrets(storedEnv)],
    // A value such as "$MY_KEY" is a reference to an environment variable, not a stored key.
    hasLogin: [apiKey, ...keys.map((key) => storedEnv[key])].some((value) => value && !value.startsWith('$')),
  };
}

const toModelVariable = (key: string) => key.replace('API_KEY', 'MODEL');
