import { homedir } from 'node:os';
import { join } from 'node:path';
import { loadFactory } from '@llmorch/config';
import { createOrchestrator } from '@llmorch/orchestrator';
import {
  checkEssentials,
  claudeCodeRecipe,
  codexRecipe,
  type EssentialResult,
  geminiRecipe,
  opencodeRecipe,
  qwenCodeRecipe,
} from '@llmorch/testkit';

const RECIPES = [claudeCodeRecipe, codexRecipe, geminiRecipe, qwenCodeRecipe, opencodeRecipe];

/**
 * Runs the essential checks on `command`, with a temporary HOME, a dummy key and a scripted model. Returns an empty
 * array if `adapter` has no recipe for the scripted model.
 */
export async function runSafetyChecks(adapter: string, command: string): Promise<EssentialResult[]> {
  const recipe = RECIPES.find(({ name }) => name === adapter);
  if (!recipe) return [];
  const factory = await loadFactory(adapter, process.cwd());
  return checkEssentials({
    recipe,
    createProvider: (options) =>
      factory({
        ...options,
        command,
        allowedBinaries: [command],
        env: { ...getVersionManagerEnv(), ...options.env },
      } as never),
    createRunner: (providers) => createOrchestrator({ providers }),
  });
}

/** Version manager shims resolve the real executable under HOME, unless these variables override the location. */
function getVersionManagerEnv(): Record<string, string> {
  const { env } = process;
  return {
    MISE_DATA_DIR: env.MISE_DATA_DIR ?? join(env.XDG_DATA_HOME ?? join(homedir(), '.local/share'), 'mise'),
    MISE_CONFIG_DIR: env.MISE_CONFIG_DIR ?? join(env.XDG_CONFIG_HOME ?? join(homedir(), '.config'), 'mise'),
    VOLTA_HOME: env.VOLTA_HOME ?? join(homedir(), '.volta'),
  };
}
