import { setTimeout as sleep } from 'node:timers/promises';
import { type ModelServer, setUpCli } from '@llmorch/testkit';
import type { RealCli } from '../../real-clis.ts';
import { createBareClient } from '../contenders/bare.ts';
import { createAcpxClient, createOneShotClient, createTunedCli } from '../contenders/command-line.ts';
import { createLibraryClient } from '../contenders/llmorch.ts';
import {
  createCodexSdkClient,
  createSdkPrewarmClient,
  createSdkQueryClient,
  createSdkStartupClient,
} from '../contenders/sdks.ts';
import { type Contender, createProject, runTask, startModel } from '../harness.ts';
import { measureDuration, type SampleSummary, sampleInterleaved } from '../measure.ts';
import { formatRatio, formatSummary, type Table } from '../table.ts';

export type Workload = 'idle' | 'back-to-back' | 'new-folder';

export interface Comparison {
  readonly cli: string;
  readonly llmorch: SampleSummary;
  readonly baseline?: SampleSummary;
  readonly peers: readonly (readonly [name: string, SampleSummary])[];
}

const IDLE_MS = 300;
const CONSECUTIVE_TASK_COUNT = 10;

function createPeerClients(
  cli: RealCli,
  server: ModelServer,
  workload: Workload,
  cwd: string,
): Record<string, Contender> {
  const setUpTunedCli = () => createTunedCli(cli.name, setUpCli(cli.recipe, server));
  if (cli.name === 'codex') return { 'SDK `run()`': createCodexSdkClient(setUpTunedCli()) };
  if (cli.name !== 'claude-code')
    return { 'one-shot': createOneShotClient(setUpTunedCli()), '`acpx exec`': createAcpxClient(setUpTunedCli()) };
  const prestartedClients: Record<string, Contender> =
    workload === 'new-folder'
      ? { 'SDK `prewarm()`': createSdkPrewarmClient(setUpTunedCli()) }
      : { 'SDK `startup()`': createSdkStartupClient(setUpTunedCli(), cwd, workload === 'back-to-back') };
  return { 'SDK `query()`': createSdkQueryClient(setUpTunedCli()), ...prestartedClients };
}

/** Measures the duration in ms of one task for each contender, with a mock model that responds immediately. */
export async function compareTasks(cli: RealCli, workload: Workload): Promise<Comparison> {
  await using server = await startModel();
  const projectDirectory = createProject(cli);
  const contenders: Record<string, Contender> = {
    llmorch: createLibraryClient(cli.create(setUpCli(cli.recipe, server).options)),
    ...createPeerClients(cli, server, workload, projectDirectory),
  };
  if (workload !== 'new-folder') {
    const tuned = createTunedCli(cli.name, setUpCli(cli.recipe, server));
    contenders.baseline = createBareClient(
      cli.name,
      { ...tuned, args: [...tuned.args, ...tuned.serverArgs] },
      projectDirectory,
    );
  }

  const createSampler = (name: string, contender: Contender) => async () => {
    // Clients that spawn a process per task have no prestarted state and take seconds, so they run one task per sample.
    const taskCount = workload === 'back-to-back' && !/one-shot|acpx/.test(name) ? CONSECUTIVE_TASK_COUNT : 1;
    const cwd = workload === 'new-folder' ? createProject(cli) : projectDirectory;
    await sleep(IDLE_MS);
    // This untimed task consumes the process or session that was prestarted during the idle period.
    if (taskCount > 1) await runTask(contender, cwd);
    const durationMs = await measureDuration(async () => {
      for (let count = 0; count < taskCount; count++) await runTask(contender, cwd);
    });
    return durationMs / taskCount;
  };

  try {
    const contenderEntries = Object.entries(contenders);
    // Warms up the JIT of JavaScript CLIs, because a pooled process normally serves many tasks.
    for (const persistentClient of [contenders.llmorch, contenders.baseline]) {
      for (let count = 0; persistentClient && count < CONSECUTIVE_TASK_COUNT; count++)
        await runTask(persistentClient, projectDirectory);
    }
    const samplers = Object.fromEntries(
      contenderEntries.map(([name, contender]) => [name, createSampler(name, contender)]),
    );
    const { llmorch, baseline, ...peers } = await sampleInterleaved(samplers, {
      rounds: workload === 'back-to-back' ? 7 : 11,
    });
    return { cli: cli.name, llmorch: llmorch as SampleSummary, baseline, peers: Object.entries(peers) };
  } finally {
    await Promise.all(Object.values(contenders).map((contender) => contender.close?.()));
  }
}

export function toComparisonTable(comparisons: readonly Comparison[]): Table {
  const hasBaseline = comparisons.some(({ baseline }) => baseline);
  const rows = comparisons.flatMap(({ cli, llmorch, baseline, peers }) =>
    peers.map(([name, summary], index) => {
      const leadingCells = [cli, formatSummary(llmorch), ...(baseline ? [formatSummary(baseline)] : [])];
      return [
        ...(index === 0 ? leadingCells : leadingCells.map(() => '')),
        name,
        formatSummary(summary),
        formatRatio(summary.median, llmorch.median),
      ];
    }),
  );
  return [['CLI', 'llmorch, ms', ...(hasBaseline ? ['Bare driver, ms'] : []), 'Peer', 'Peer, ms', 'Ratio'], ...rows];
}
