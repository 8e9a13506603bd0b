import { createOrchestrator } from '@llmorch/orchestrator';
import { describeConformance, fakeJunieRecipe } from '@llmorch/testkit';
import { afterAll, describe, it } from 'vitest';
import { junie } from '../src/index.ts';

describeConformance({
  describe,
  it,
  afterAll,
  recipe: fakeJunieRecipe,
  createProvider: (options) => junie({ ...options, lateTextMs: 0 }),
  createRunner: (providers) => createOrchestrator({ providers }),
});
