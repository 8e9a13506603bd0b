import { readdirSync } from 'node:fs';
import { script } from '@llmorch/testkit';
import { expect, it } from 'vitest';
import { kimiCode } from '../src/index.ts';
import { describeAgent, openProject } from './describe-agent.ts';
import { kimiCodeRecipe } from './recipes.ts';

describeAgent(kimiCodeRecipe, kimiCode);

it("kimi-code: denies calls that match the user's deny and ask rules", async () => {
  const formatRule = (decision: string, name: string) =>
    `[[permission.rules]]\ndecision = "${decision}"\npattern = "Bash(touch ${name})"\n`;
  const settings = { '.kimi-code/config.toml': formatRule('deny', 'denied') + formatRule('ask', 'asked') };
  const { agents, cwd } = await openProject(kimiCodeRecipe, kimiCode, settings);
  const steps = ['denied', 'asked', 'fine'].map((name) => ({ call: { shell: `touch ${name}` } }));
  await agents.run(script(...steps), { cwd, permissions: 'full' });
  expect(readdirSync(cwd)).toEqual(['.git', 'fine']);
});
