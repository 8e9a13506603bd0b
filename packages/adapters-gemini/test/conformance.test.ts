import { createOrchestrator } from '@llmorch/orchestrator';
import { describeConformance, geminiRecipe } from '@llmorch/testkit';
import { afterAll, describe, it } from 'vitest';
import { gemini } from '../src/index.ts';

describeConformance({
  describe,
  it,
  afterAll,
  recipe: geminiRecipe,
  createProvider: gemini,
  createRunner: (providers) => createOrchestrator({ providers }),
});
