import { basename, join } from 'node:path';
import { parseEnv } from 'node:util';
import { getHomeDirectory, readSettings, readText } from '@llmorch/adapter-base';
import type { Environment } from '@llmorch/protocol';
import * as z from 'zod';

const passthrough = z.unknown().optional();
const stringList = z.array(z.string()).optional();
export const restrictionsSchema = z.object({ exclude: stringList, confirmationRequired: stringList });

/** The user settings that are copied to the CLI's temporary home. All other keys are dropped. */
const settingsSchema = z
  .object({
    model: z.looseObject({ name: z.string().optional() }),
    modelConfigs: passthrough,
    billing: passthrough,
    privacy: passthrough,
    telemetry: passthrough,
    general: z.object({ maxAttempts: passthrough, retryFetchErrors: passthrough }),
    advanced: z.object({ dnsResolutionOrder: passthrough }),
    context: z.object({
      fileName: z.union([z.string(), z.array(z.string())]).optional(),
      fileFiltering: passthrough,
      importFormat: passthrough,
      includeDirectoryTree: passthrough,
      memoryBoundaryMarkers: passthrough,
    }),
    security: z.object({
      auth: z.looseObject({ selectedType: z.string().optional() }).optional(),
      environmentVariableRedaction: passthrough,
    }),
    tools: restrictionsSchema.extend({
      core: passthrough,
      useRipgrep: passthrough,
      truncateToolOutputThreshold: passthrough,
    }),
    policyPaths: z.array(z.string()),
    hooks: z.object({ BeforeTool: passthrough }),
    hooksConfig: z.object({ enabled: z.boolean().optional(), disabled: passthrough }),
  })
  .partial();

/** Returns the path of the user's `.gemini` directory. */
export function getUserDirectory(env: Environment): string {
  return join(env.GEMINI_CLI_HOME || getHomeDirectory(env), '.gemini');
}

export function readUserSettings(env: Environment) {
  return readSettings(join(getUserDirectory(env), 'settings.json'), settingsSchema);
}

export function getInstructionFileNames(env: Environment): string[] {
  return ['GEMINI.md', readUserSettings(env).context?.fileName ?? []].flat().map((name) => basename(name));
}

/** Reads the account, endpoint and model variables from the user's `.env`. As in the CLI, `env` takes precedence. */
export function readUserVariables(env: Environment): Environment {
  const directory = getUserDirectory(env);
  const text = readTextIfExists(join(directory, '.env')) ?? readTextIfExists(join(directory, '..', '.env')) ?? '';
  const namePattern = /^(GEMINI_|GOOGLE_|CODE_ASSIST_|(HTTPS?|NO)_PROXY$)/i;
  return Object.fromEntries(Object.entries(parseEnv(text)).filter(([name]) => namePattern.test(name) && !env[name]));
}

export function readTextIfExists(path: string): string | undefined {
  try {
    return readText(path);
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'EISDIR'].includes(Object(error).code)) return undefined;
    throw error;
  }
}
