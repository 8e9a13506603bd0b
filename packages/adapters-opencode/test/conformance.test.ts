import { createOrchestrator } from '@llmorch/orchestrator';
import { describeConformance, opencodeRecipe } from '@llmorch/testkit';
import { afterAll, describe, it } from 'vitest';
import { opencode } from '../src/index.ts';

describeConformance({
  describe,
  it,
  afterAll,
  recipe: opencodeRecipe,
  createProvider: opencode,
  createRunner: (providers) => createOrchestrator({ providers }),
});
