import { createOrchestrator } from '@llmorch/orchestrator';
import { codexRecipe, describeConformance } from '@llmorch/testkit';
import { afterAll, describe, it } from 'vitest';
import { codex } from '../src/index.ts';

describeConformance({
  describe,
  it,
  afterAll,
  recipe: codexRecipe,
  createProvider: codex,
  createRunner: (providers) => createOrchestrator({ providers }),
});
