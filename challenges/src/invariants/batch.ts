import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runBatch } from '@llmorch/batch';
import { getOutcomeCode, type InvariantContext, type Invariants } from '../invariant-context.ts';

const createBatchOptions = (context: InvariantContext, prompt: string, env = {}) => ({
  runner: context.createOrchestrator([{ env }]),
  tasks: [{ prompt, cwd: context.directory }],
  out: join(context.directory, 'results.jsonl'),
});

export const batch: Invariants = {
  async 'batch/skips-successful-tasks'(context) {
    const getResultText = async (options = createBatchOptions(context, 'identity')) =>
      runBatch(options).then(() => JSON.parse(readFileSync(options.out, 'utf8')).text);
    assert.equal(await getResultText(), await getResultText());
  },

  async 'batch/rejects-an-unknown-option'(context) {
    assert.equal(
      await getOutcomeCode(runBatch({ ...createBatchOptions(context, 'identity'), ...{ budgetUsd: 2 } })),
      'invalid_input',
    );
  },

  async 'batch/retries-transient-errors'(context) {
    assert.equal(
      (await runBatch(createBatchOptions(context, 'identity', { FAIL_WITH: 'upstream', FAILURES: '2' }))).succeeded,
      1,
    );
  },
};
