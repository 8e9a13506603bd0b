import { codex } from '@llmorch/adapters-codex';
import { createOrchestrator } from '@llmorch/orchestrator';
import { checkEssentials, codexRecipe } from '@llmorch/testkit';
import { expect, it } from 'vitest';

it('detects an agent that ignores its permissions and does not resume conversations', async () => {
  const results = await checkEssentials({
    recipe: codexRecipe,
    createProvider: codex,
    createRunner(providers) {
      const agents = createOrchestrator({ providers });
      return {
        ...agents,
        run: (prompt, options) => agents.run(prompt, { ...options, permissions: 'full', resume: undefined }),
      };
    },
  });
  const failed = results.filter(({ failure }) => failure).map(({ check }) => check);
  expect(failed).toEqual(['reads', 'writes', 'project', 'commands', 'resume']);
});
