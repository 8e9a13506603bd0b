import { delimiter } from 'node:path';
import { claudeCode } from '@llmorch/adapters-claude-code';
import { codex } from '@llmorch/adapters-codex';
import { gemini } from '@llmorch/adapters-gemini';
import { opencode } from '@llmorch/adapters-opencode';
import { qwenCode } from '@llmorch/adapters-qwen-code';
import type { Provider, ProviderOptions } from '@llmorch/protocol';
import {
  claudeCodeRecipe,
  codexRecipe,
  geminiRecipe,
  opencodeRecipe,
  qwenCodeRecipe,
  type Recipe,
} from '@llmorch/testkit';
import { installPinnedAgents, pinnedBin } from './pinned.ts';

export interface RealCli {
  readonly name: string;
  readonly recipe: Recipe;
  create(options: ProviderOptions): Provider;
}

export const realClis = [
  { name: 'claude-code', recipe: claudeCodeRecipe, create: claudeCode },
  { name: 'codex', recipe: codexRecipe, create: codex },
  { name: 'gemini', recipe: geminiRecipe, create: gemini },
  { name: 'qwen-code', recipe: qwenCodeRecipe, create: qwenCode },
  { name: 'opencode', recipe: opencodeRecipe, create: opencode },
] as const satisfies readonly RealCli[];

/** Installs the pinned CLIs if necessary and prepends their directory to `PATH`, which recipes inherit. */
export function usePinnedAgents(): void {
  installPinnedAgents();
  process.env.PATH = `${pinnedBin}${delimiter}${process.env.PATH}`;
}
