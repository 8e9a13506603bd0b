import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { createTempDirectory } from '@llmorch/process';
import { realClis, usePinnedAgents } from '../real-clis.ts';
import { drawChart } from './chart.ts';
import { measureDuration, sampleInterleaved } from './measure.ts';
import { installPeers } from './peers.ts';
import { benchmarkScaling } from './suites/scaling.ts';
import type { Workload } from './suites/tasks.ts';
import { type Table, toMarkdown } from './table.ts';

const docsDirectory = new URL('../../docs/', import.meta.url);
const options = { write: { type: 'boolean' }, cli: { type: 'string', multiple: true } } as const;
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const clis = realClis.filter(({ name }) => values.cli?.includes(name) ?? true);

usePinnedAgents();
installPeers();

const createTaskSuite = (workload: Workload) => async () => {
  const { compareTasks, toComparisonTable } = await import('./suites/tasks.ts');
  const comparisons = [];
  for (const cli of clis) comparisons.push(await compareTasks(cli, workload));
  if (values.write && workload === 'idle')
    writeFileSync(new URL('performance.svg', docsDirectory), drawChart(comparisons));
  return toComparisonTable(comparisons);
};

const suites: Record<string, () => Promise<Table>> = {
  warm: createTaskSuite('idle'),
  'back-to-back': createTaskSuite('back-to-back'),
  'new-folder': createTaskSuite('new-folder'),
  memory: async () => (await import('./suites/concurrency.ts')).benchmarkMemoryGrowth(clis),
  'at-once': async () => (await import('./suites/concurrency.ts')).benchmarkConcurrency(clis),
  outage: async () => (await import('./suites/outage.ts')).benchmarkOutage(clis),
  cold: async () => (await import('./suites/cold.ts')).benchmarkColdStart(clis),
  serving: async () => (await import('./suites/serving.ts')).benchmarkServer(clis),
  http: async () => (await import('./suites/serving.ts')).benchmarkHttpOverhead(),
  billed: async () => (await import('./suites/billed.ts')).benchmarkBilledBytes(clis),
  checkouts: async () => (await import('./suites/checkouts.ts')).benchmarkCheckouts(),
  stalls: async () => (await import('./suites/checkouts.ts')).benchmarkEventLoopDelay(),
  overhead: async () => (await import('./suites/overhead.ts')).benchmarkOverhead(),
  leases: async () => (await import('./suites/pool.ts')).benchmarkLeases(),
  waiting: async () => (await import('./suites/pool.ts')).benchmarkIdleCpu(),
  lines: async () => (await import('./suites/lines.ts')).benchmarkJsonLines(),
  features: async () => benchmarkScaling((await import('./suites/features.ts')).featureCases),
  batches: async () => benchmarkScaling((await import('./suites/batches.ts')).batchCases),
  requests: async () => benchmarkScaling((await import('./suites/requests.ts')).requestCases),
  'long-file': async () => (await import('./suites/batches.ts')).benchmarkLongTaskFile(),
  sandbox: async () => (await import('./suites/sandbox.ts')).benchmarkSandbox(),
};

/** Replaces the lines from `<!-- name -->` to the next blank line in performance.md with `text`. */
function updateDocsSection(name: string, text: string): void {
  const page = new URL('performance.md', docsDirectory);
  const section = new RegExp(`(<!-- ${name} -->\n)(.+\n)*`);
  writeFileSync(
    page,
    readFileSync(page, 'utf8').replace(section, (_, marker) => `${marker}${text}\n`),
  );
}

const unknownSuite = positionals.find((name) => !(name in suites));
if (unknownSuite || clis.length === 0 || (values.write && values.cli)) {
  console.error(`Usage: npm run bench -- [${Object.keys(suites).join(' | ')}]... [--cli NAME... | --write]`);
  process.exit(2);
}

const tempDirectory = createTempDirectory();
process.env.TMPDIR = tempDirectory.path;
// Node's startup time is a baseline: machines with the same CPU model can differ in speed by a factor of two.
const measureNodeStartup = () => measureDuration(() => execFileSync(process.execPath, ['--eval', '']));
const { node } = await sampleInterleaved({ node: measureNodeStartup }, { rounds: 11 });
const machineDescription = `${cpus().length} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Linux, Node ${process.versions.node}. An empty Node program takes ${Math.round(node.median)} ms there.`;
console.log(machineDescription);
if (values.write) updateDocsSection('machine', machineDescription);
try {
  for (const [name, runSuite] of Object.entries(suites)) {
    if (positionals.length > 0 && !positionals.includes(name)) continue;
    const table = toMarkdown(await runSuite());
    console.log(`\n${name}\n${table}`);
    if (values.write) updateDocsSection(name, table);
  }
} finally {
  await tempDirectory.remove();
}
