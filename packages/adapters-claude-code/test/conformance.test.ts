import { createOrchestrator } from '@llmorch/orchestrator';
import { claudeCodeRecipe, describeConformance } from '@llmorch/testkit';
import { afterAll, describe, it } from 'vitest';
import { claudeCode } from '../src/index.ts';

describeConformance({
  describe,
  it,
  afterAll,
  recipe: claudeCodeRecipe,
  createProvider: claudeCode,
  createRunner: (providers) => createOrchestrator({ providers }),
});
