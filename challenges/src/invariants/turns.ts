import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createLanguageInvariants } from '../fixtures.ts';
import { getOutcomeCode, type Invariants } from '../invariant-context.ts';

export const turns: Invariants = {
  ...createLanguageInvariants(
    'turn/round-trips-large-text-and-files',
    async ({ question, answer, fileName }, context) => {
      writeFileSync(join(context.directory, fileName), answer);
      const prompt = question.repeat(2000);
      const { text, artifacts = [] } = await context
        .createOrchestrator()
        .run(prompt, { cwd: context.directory, attachments: [fileName] });
      assert.ok(text === prompt, 'The reply text differs from the prompt.');
      assert.deepEqual(
        artifacts.map(({ name, path }) => [name, readFileSync(path, 'utf8')]),
        [[fileName, answer]],
      );
    },
  ),

  async 'turn/conversations-share-no-history'(context) {
    const orchestrator = context.createOrchestrator();
    const lease = await orchestrator.acquire();
    const replies = [await lease.send('count'), await lease.send('count')];
    await lease.release();
    replies.push(await orchestrator.run('count'));
    assert.deepEqual(
      replies.map(({ text }) => text),
      ['1', '2', '1'],
    );
  },

  async 'turn/limits-reply-size'(context) {
    const orchestrator = context.createOrchestrator();
    assert.equal(await getOutcomeCode(orchestrator.run('fullsize')), 'ok');
    assert.equal(await getOutcomeCode(orchestrator.run('oversize')), 'response_too_large');
  },

  async 'turn/idle-timeout-is-a-stall'(context) {
    assert.equal(
      await getOutcomeCode(context.createOrchestrator().run('hang', { timeouts: { idle: '100ms' } })),
      'stalled',
    );
  },

  async 'turn/only-reads-by-default'(context) {
    const [orchestrator, cwd] = [context.createOrchestrator(), context.directory];
    const { denied } = await orchestrator.run('edit', { cwd });
    assert.deepEqual([denied.map(({ name }) => name), readdirSync(cwd)], [['append'], []]);
    await orchestrator.run('edit', { cwd, permissions: 'edit' });
    assert.deepEqual(readdirSync(cwd), ['edits.txt']);
  },
};
