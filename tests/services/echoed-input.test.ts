import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createOrchestrator } from '@llmorch/orchestrator';
import { script, setUpCli, startModelServer } from '@llmorch/testkit';
import { expect, it } from 'vitest';
import { realClis } from '../../tooling/real-clis.ts';

it.each(realClis.slice(0, 2))('$name is not paused by a 400 that echoes the prompt', async ({ recipe, create }) => {
  await using server = await startModelServer();
  await using cli = setUpCli(recipe, server);
  await using agents = createOrchestrator({ providers: [create(cli.options)] });
  const cwd = mkdtempSync(join(tmpdir(), 'echo-'));
  for (const input of ['usage limit reached', 'invalid API key', 'invalid x-api-key']) {
    const message = `messages.0.content: Input should be a valid list, got "Explain: ${input}"`;
    const body = { type: 'error', error: { type: 'invalid_request_error', message } };
    await expect(agents.run(script({ refuse: { status: 400, body } }), { cwd }), input).rejects.toMatchObject({
      code: 'invalid_input',
    });
  }
  expect((await agents.run(script('Still serving.'), { cwd })).text).toBe('Still serving.');
});
