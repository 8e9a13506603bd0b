import { createOrchestrator } from '@llmorch/orchestrator';
import { describeConformance, qwenCodeRecipe } from '@llmorch/testkit';
import { afterAll, describe, it } from 'vitest';
import { qwenCode } from '../src/index.ts';

describeConformance({
  describe,
  it,
  afterAll,
  recipe: qwenCodeRecipe,
  createProvider: qwenCode,
  createRunner: (providers) => createOrchestrator({ providers }),
});
