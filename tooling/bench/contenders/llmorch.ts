import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createOrchestrator } from '@llmorch/orchestrator';
import type { Provider } from '@llmorch/protocol';
import type { CliSetup } from '@llmorch/testkit';
import type { Contender } from '../harness.ts';
import { readCommandOutput } from './command-line.ts';

export const llmorchBin = join(import.meta.dirname, '../../../packages/cli/dist/bin.js');

export function createLibraryClient(...providers: Provider[]): Contender {
  const orchestrator = createOrchestrator({ providers });
  return {
    runPrompt: async (prompt, cwd) => (await orchestrator.run(prompt, { cwd })).text,
    close: () => orchestrator.close(),
  };
}

export function createCommandClient(adapter: string, { home, options }: CliSetup): Contender {
  const configPath = join(home, 'llmorch.json');
  writeFileSync(configPath, JSON.stringify({ providers: [{ adapter, ...options }] }));
  const env = { HOME: home, PATH: options.env.PATH };
  return {
    runPrompt: (prompt, cwd) =>
      readCommandOutput({ file: llmorchBin, args: ['run', '--config', configPath, prompt], env }, cwd),
  };
}
