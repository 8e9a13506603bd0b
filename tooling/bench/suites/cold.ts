import { setUpCli } from '@llmorch/testkit';
import type { RealCli } from '../../real-clis.ts';
import { createOneShotClient, createTunedCli } from '../contenders/command-line.ts';
import { createCommandClient } from '../contenders/llmorch.ts';
import { type Contender, createProject, runTask, startModel } from '../harness.ts';
import { measureDuration, sampleInterleaved } from '../measure.ts';
import { formatSummary, type Table } from '../table.ts';

/** Measures the duration of each command from spawn to exit. */
export async function benchmarkColdStart(clis: readonly RealCli[]): Promise<Table> {
  const rows = [['CLI', '`llmorch run`, ms', 'One-shot, ms', 'Difference, ms']];
  await using server = await startModel();
  for (const cli of clis) {
    const cwd = createProject(cli);
    const createSampler = (contender: Contender) => () => measureDuration(() => runTask(contender, cwd));
    const samplers = {
      llmorch: createSampler(createCommandClient(cli.name, setUpCli(cli.recipe, server))),
      peer: createSampler(createOneShotClient(createTunedCli(cli.name, setUpCli(cli.recipe, server)))),
    };
    const { llmorch, peer } = await sampleInterleaved(samplers, { rounds: 9 });
    const difference = Math.round(llmorch.median - peer.median).toLocaleString('en', { signDisplay: 'always' });
    rows.push([cli.name, formatSummary(llmorch), formatSummary(peer), difference]);
  }
  return rows;
}
