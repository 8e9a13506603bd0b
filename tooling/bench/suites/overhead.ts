import assert from 'node:assert/strict';
import { acp } from '@llmorch/adapters-acp';
import { claudeCode } from '@llmorch/adapters-claude-code';
import { codex } from '@llmorch/adapters-codex';
import { setUpFake } from '@llmorch/testkit';
import { createBareClient } from '../contenders/bare.ts';
import { createLibraryClient } from '../contenders/llmorch.ts';
import type { Contender } from '../harness.ts';
import { measureDuration, sampleInterleaved } from '../measure.ts';
import { formatNumber, formatSummary, type Table } from '../table.ts';

const TASKS_PER_SAMPLE = 50;
const factories = { 'claude-code': claudeCode, codex, acp };

/** Measures llmorch's overhead per task on fake agents, whose latency is negligible. */
export async function benchmarkOverhead(): Promise<Table> {
  const rows = [['Wire', 'llmorch, ms', 'Bare driver, ms', 'Difference, ms']];
  for (const wire of ['claude-code', 'codex', 'acp'] as const) {
    const { options, home } = setUpFake(wire);
    const contenders = {
      llmorch: createLibraryClient(factories[wire](options)),
      baseline: createBareClient(wire, { file: options.command, args: options.args ?? [], env: options.env }, home),
    };
    const createSampler = (contender: Contender) => async () => {
      const durationMs = await measureDuration(async () => {
        for (let count = 0; count < TASKS_PER_SAMPLE; count++)
          assert.equal(await contender.runPrompt(`${count}`, home), `echo: ${count}`);
      });
      return durationMs / TASKS_PER_SAMPLE;
    };
    const samplers = { llmorch: createSampler(contenders.llmorch), baseline: createSampler(contenders.baseline) };
    const { llmorch, baseline } = await sampleInterleaved(samplers, { rounds: 21, warmUps: 4 });
    await Promise.all(Object.values(contenders).map((contender) => contender.close?.()));
    rows.push([wire, formatSummary(llmorch), formatSummary(baseline), formatNumber(llmorch.median - baseline.median)]);
  }
  return rows;
}
