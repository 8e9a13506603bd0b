import { setImmediate as tick } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { runBatch } from '../src/index.ts';
import {
  createError,
  createFakeProvider,
  createResultsPath,
  createRunner,
  type FakeTurn,
  readResults,
} from './fixtures.ts';

const tasks = Array.from({ length: 40 }, (_, id) => ({ id, prompt: String(id) }));
const noCostOverrides = { capabilities: { ...createFakeProvider('a').capabilities, cost: false } };

describe('a budget', () => {
  it('is enforced across concurrent tasks and resumed runs, without serializing the tasks', async () => {
    let [running, maxRunning] = [0, 0];
    const runner = createRunner(
      createFakeProvider('a', async ({ spend }) => {
        maxRunning = Math.max(maxRunning, ++running);
        await tick();
        running--;
        spend({ costUsd: 0.1 });
      }),
    );
    const out = createResultsPath();
    for (const [usd, succeeded] of [
      [1.05, 10],
      [1.05, 10],
      [3, 30],
    ]) {
      const summary = await runBatch({ runner, tasks, out, budget: { usd } });
      expect(summary).toMatchObject({ succeeded, failed: [], stoppedBy: { code: 'budget_exceeded' } });
    }
    expect(maxRunning).toBeGreaterThan(1);
    expect(await runBatch({ runner, tasks, out, budget: { usd: 4 } })).toMatchObject({
      succeeded: 40,
      stoppedBy: undefined,
    });
  });

  it('counts failed attempts', async () => {
    const onTurn = ({ spend }: FakeTurn) => {
      spend({ inputTokens: 90, outputTokens: 10 });
      throw createError('incomplete');
    };
    const summary = await runBatch({
      runner: createRunner(createFakeProvider('a', onTurn)),
      tasks,
      out: createResultsPath(),
      budget: { tokens: 250 },
    });
    expect(summary).toMatchObject({ failed: [0, 1], spent: { inputTokens: 180, outputTokens: 20 } });
  });

  it('cancels a task that is still working when the budget is exhausted, but not one that has answered', async () => {
    const overspendBudget = async ({ spend, say }: FakeTurn) => {
      for (let step = 0; step < 3; step++) {
        say('thinking');
        await tick();
        spend({ costUsd: 1 });
      }
    };
    const [cancelledOut, completedOut] = [createResultsPath(), createResultsPath()];
    await runBatch({
      runner: createRunner(createFakeProvider('a', overspendBudget)),
      tasks,
      out: cancelledOut,
      budget: { usd: 1.5 },
    });
    await runBatch({
      runner: createRunner(createFakeProvider('a', overspendBudget)),
      tasks,
      out: completedOut,
      budget: { usd: 2.5 },
    });
    expect(readResults(cancelledOut)).toMatchObject([{ error: { code: 'budget_exceeded' }, usage: { costUsd: 2 } }]);
    expect(readResults(completedOut)).toMatchObject([{ ok: true, usage: { costUsd: 3 } }]);
  });

  it('in USD requires prices for a provider that reports no cost, and applies them to previous runs', async () => {
    const onTurn = ({ spend }: FakeTurn) => spend({ inputTokens: 1e6, cachedInputTokens: 5e5, outputTokens: 1e5 });
    const [out, unpricedRunner] = [createResultsPath(), createRunner(createFakeProvider('a', onTurn, noCostOverrides))];
    await expect(runBatch({ runner: unpricedRunner, tasks, out, budget: { usd: 9 } })).rejects.toThrow(
      'a reports no cost',
    );
    await runBatch({ runner: unpricedRunner, tasks: tasks.slice(0, 2), out });
    const runner = createRunner(
      createFakeProvider('a', onTurn, {
        ...noCostOverrides,
        metadata: { prices: { input: 2, cachedInput: 1, output: 5 } },
      }),
    );
    expect(await runBatch({ runner, tasks, out, budget: { usd: 9 } })).toMatchObject({
      succeeded: 4,
      spent: { costUsd: 8 },
    });
  });

  it('replaces the cost estimated from tokens with the reported cost', async () => {
    const onTurn = ({ spend }: FakeTurn) => [spend({ inputTokens: 1e6 }), spend({ costUsd: 1 })];
    const runner = createRunner(createFakeProvider('a', onTurn, { metadata: { prices: { input: 3, output: 3 } } }));
    expect(await runBatch({ runner, tasks, out: createResultsPath() })).toMatchObject({ spent: { costUsd: 40 } });
  });

  it('stops the batch when a provider reports no usage', async () => {
    const summary = await runBatch({
      runner: createRunner(createFakeProvider('a')),
      tasks,
      out: createResultsPath(),
      budget: { tokens: 100 },
    });
    expect([summary.succeeded, summary.stoppedBy?.messageId]).toEqual([1, 'batch.unmetered']);
  });
});
