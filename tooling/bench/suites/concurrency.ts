import { setUpCli } from '@llmorch/testkit';
import type { RealCli } from '../../real-clis.ts';
import { createOneShotClient, createTunedCli } from '../contenders/command-line.ts';
import { createLibraryClient } from '../contenders/llmorch.ts';
import { type Contender, createProject, runTask, startModel } from '../harness.ts';
import { measureDuration } from '../measure.ts';
import { measureDescendantsMb, measurePeakMb } from '../memory.ts';
import { formatNumber, formatRatio, type Table } from '../table.ts';

const CONCURRENCY = 16;

export async function benchmarkConcurrency(clis: readonly RealCli[]): Promise<Table> {
  const rows = [['CLI', 'llmorch, s', 'A process each, s', 'Ratio', 'llmorch, MB', 'A process each, MB', 'Ratio']];
  await using server = await startModel({ delay: 1000 });
  for (const cli of clis.filter(({ name }) => name !== 'claude-code')) {
    const { options } = setUpCli(cli.recipe, server);
    const llmorch = await measureBurst(
      cli,
      createLibraryClient(cli.create({ ...options, maxConcurrent: CONCURRENCY })),
    );
    const peer = await measureBurst(cli, createOneShotClient(createTunedCli(cli.name, setUpCli(cli.recipe, server))));
    const formatCells = (metric: 'seconds' | 'mb') => [
      formatNumber(llmorch[metric]),
      formatNumber(peer[metric]),
      formatRatio(peer[metric], llmorch[metric]),
    ];
    rows.push([cli.name, ...formatCells('seconds'), ...formatCells('mb')]);
  }
  return rows;
}

async function measureBurst(cli: RealCli, contender: Contender): Promise<{ seconds: number; mb: number }> {
  await runTask(contender, createProject(cli));
  const projectDirectories = Array.from({ length: CONCURRENCY }, () => createProject(cli));
  let durationMs = 0;
  const mb = await measurePeakMb(async () => {
    durationMs = await measureDuration(() => Promise.all(projectDirectories.map((cwd) => runTask(contender, cwd))));
  });
  await contender.close?.();
  return { seconds: durationMs / 1000, mb };
}

/** Measures the memory of the agent processes after each of `taskCounts` tasks. Each task uses a new directory. */
export async function benchmarkMemoryGrowth(clis: readonly RealCli[]): Promise<Table> {
  const taskCounts = [10, 50, 100, 200];
  const rows = [['CLI', ...taskCounts.map((taskCount) => `MB after ${taskCount}`)]];
  await using server = await startModel();
  for (const cli of clis) {
    const llmorch = createLibraryClient(cli.create(setUpCli(cli.recipe, server).options));
    const formatCells = [];
    for (let count = 1; count <= Math.max(...taskCounts); count++) {
      await runTask(llmorch, createProject(cli));
      if (taskCounts.includes(count)) formatCells.push(formatNumber(measureDescendantsMb()));
    }
    await llmorch.close?.();
    rows.push([cli.name, ...formatCells]);
  }
  return rows;
}
