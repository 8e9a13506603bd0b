import assert from 'node:assert/strict';
import { createOrchestrator } from '@llmorch/orchestrator';
import { createLanguageInvariants } from '../fixtures.ts';

const CLI_BY_LANGUAGE = { en: 'claude-code', sr: 'codex', ja: 'gemini', es: 'qwen-code', de: 'opencode' } as const;

export const realClis = createLanguageInvariants('real-cli/turn', async ({ language, question, answer }, context) => {
  // Imported lazily, so that runs of other invariants do not load these modules.
  const { script, setUpCli, startModelServer } = await import('@llmorch/testkit');
  const pinned = await import('../../../tooling/real-clis.ts');
  const cli = pinned.realClis.find(({ name }) => name === CLI_BY_LANGUAGE[language]);
  assert.ok(cli);
  const server = await startModelServer();
  context.defer(() => server.close());
  const providers = [cli.create(setUpCli(cli.recipe, server).options)];
  const orchestrator = createOrchestrator({ providers, timeouts: { start: '2m' } });
  context.defer(() => orchestrator.close());

  const { text } = await orchestrator.run(`${question} ${script(answer)}`, { cwd: context.directory });
  assert.equal(text, answer);
  assert.ok(
    server.requests.some(({ prompt }) => prompt.includes(question)),
    'No model request contains `question` unchanged.',
  );
});
