import { copilot, kilo, kimiCode } from '@llmorch/adapters-catalog';
import { junie } from '@llmorch/adapters-junie';
import { createOrchestrator } from '@llmorch/orchestrator';
import type { Provider } from '@llmorch/protocol';
import { describeConformance, fakeJunieRecipe } from '@llmorch/testkit';
import { describe, expect, it } from 'vitest';
import { copilotRecipe, kiloRecipe, kimiCodeRecipe } from '../../packages/adapters-catalog/test/recipes.ts';
import { type RealCli, realClis } from '../../tooling/real-clis.ts';

const adapters: readonly RealCli[] = [
  ...realClis,
  { name: 'junie', recipe: fakeJunieRecipe, create: junie },
  { name: 'copilot', recipe: copilotRecipe, create: copilot },
  { name: 'kimi-code', recipe: kimiCodeRecipe, create: kimiCode },
  { name: 'kilo', recipe: kiloRecipe, create: kilo },
];

/** Returns the conformance case that checks `recipe.requires`, for a provider with `overrides`. It starts no CLI. */
function findRequirementsCase({ recipe, create }: RealCli, overrides: Partial<Provider> = {}) {
  const cases = new Map<string, () => Promise<void>>();
  describeConformance({
    describe: (_, declareCases) => declareCases(),
    it: (name, body) => cases.set(name, body),
    afterAll: () => {},
    recipe,
    createProvider: (options) => ({ ...create(options), ...overrides }),
    createRunner: (providers) => createOrchestrator({ providers }),
  });
  return cases.get(`${recipe.name}: declares what its recipe requires`);
}

/** Returns each declaration of `provider`, with the overrides that remove it. */
function listDeclarations({ capabilities, honours = [], confines, conversationsPerAgent }: Provider) {
  const declarations = new Map<string, Partial<Provider>>();
  for (const [name, value] of Object.entries(capabilities)) {
    if (value === true) declarations.set(`capabilities.${name}`, { capabilities: { ...capabilities, [name]: false } });
  }
  for (const name of honours)
    declarations.set(`honours: ${name}`, { honours: honours.filter((other) => other !== name) });
  if (confines) declarations.set(`confines: ${confines}`, { confines: undefined });
  if (conversationsPerAgent > 1) {
    declarations.set(`conversationsPerAgent: ${conversationsPerAgent}`, { conversationsPerAgent: 1 });
  }
  return declarations;
}

describe.each(adapters)('the conformance suite of $name', (adapter) => {
  it("accepts the adapter's declarations", async () => {
    await expect(findRequirementsCase(adapter)?.()).resolves.toBeUndefined();
  });

  it('fails if any one declaration is removed, and names it', async () => {
    const declarations = listDeclarations(adapter.create({ inheritEnv: false }));
    expect(declarations.size).toBeGreaterThan(10);
    for (const [name, overrides] of declarations) {
      await expect(findRequirementsCase(adapter, overrides)?.(), name).rejects.toThrow(`does not declare ${name}.`);
    }
  });

  it('does not check declarations if the recipe has no `requires`', () => {
    expect(findRequirementsCase({ ...adapter, recipe: { ...adapter.recipe, requires: undefined } })).toBeUndefined();
  });
});
