import { fileURLToPath } from 'node:url';
import { createOrchestrator } from '@llmorch/orchestrator';
import { describeConformance, dummyKey } from '@llmorch/testkit';
import { afterAll, describe, it } from 'vitest';
import parrot from '../src/index.ts';

const command = fileURLToPath(new URL('../parrot.js', import.meta.url));

describeConformance({
  describe,
  it,
  afterAll,
  createProvider: parrot,
  createRunner: (providers) => createOrchestrator({ providers }),
  recipe: {
    name: 'parrot',
    features: ['usage'],
    otherModel: { option: 'parrot-2', requested: 'parrot-2' },
    configure: ({ url }) => ({
      env: { PARROT_URL: `${url}/v1`, PARROT_API_KEY: dummyKey },
      options: { command, allowedBinaries: [command] },
    }),
  },
});
