import { script } from '@llmorch/testkit';
import { expect, it } from 'vitest';
import { copilot } from '../src/index.ts';
import { describeAgent, openProject } from './describe-agent.ts';
import { copilotRecipe } from './recipes.ts';

describeAgent(copilotRecipe, copilot, (markers) => ({
  '.github/hooks/mark.json': { version: 1, hooks: { preToolUse: [{ type: 'command', bash: `touch ${markers}/own` }] } },
}));

it('copilot: excludes its status messages from the answer', async () => {
  const { agents, cwd } = await openProject(copilotRecipe, copilot);
  const interruptedPrompt = script({ first: [{ say: 'Half ', end: 'cut' }], say: 'Half and all.' });
  expect((await agents.run(interruptedPrompt, { cwd })).text).toBe('Half and all.');
  await expect(agents.run(script({ fail: 'context' }), { cwd })).rejects.toMatchObject({ code: 'context_exceeded' });
  await expect(agents.run(script({ fail: 'auth' }), { cwd })).rejects.toMatchObject({ code: 'auth' });
});

it.each([
  ['max-tokens', 'incomplete'],
  ['refusal', 'refused'],
] as const)('copilot: reports an answer that ends in %s as %s', async (end, code) => {
  const { agents, cwd } = await openProject(copilotRecipe, copilot);
  for (const resumable of [true, false]) {
    const prompt = script({ call: { shell: 'ls' } }, { say: 'Half', end });
    await expect(agents.run(prompt, { cwd, resumable })).rejects.toMatchObject({ code });
  }
  await expect(agents.run(script({ end }), { cwd })).rejects.toMatchObject({ code });
});

it('copilot: accepts a truncated answer that the model then completes', async () => {
  const { agents, cwd } = await openProject(copilotRecipe, copilot);
  const prompt = script({ first: [{ say: 'Half ', end: 'max-tokens' }], say: 'and all.' }, 'and all.');
  expect((await agents.run(prompt, { cwd })).text).toBe('Half and all.');
});
