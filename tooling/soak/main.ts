// `npm run soak -- [--short] [--seed TEXT] [fakes] [outages] [real] [queue] [server]`. See docs/soak.md.
import { parseArgs } from 'node:util';
import { createTempDirectory } from '@llmorch/process';
import { runFakesSoak } from './fakes.ts';
import { runOutageSoak } from './outages.ts';
import { runQueueSoak } from './queue.ts';
import { runRealCliSoak } from './real-clis.ts';
import { runServerSoak } from './server.ts';
import type { SoakCheck } from './soak.ts';

const { values, positionals } = parseArgs({
  options: { short: { type: 'boolean' }, seed: { type: 'string', default: '1' } },
  allowPositionals: true,
});
const { short, seed } = values;

const scenarios: Record<string, () => Promise<SoakCheck[]>> = {
  fakes: () => runFakesSoak(short ? 3000 : 100_000, seed),
  outages: () => runOutageSoak(short ? 4000 : 20_000, seed),
  real: () => runRealCliSoak(short ? 40 : 1000, seed),
  queue: () => runQueueSoak(short ? 10_000 : 50_000),
  server: () => runServerSoak(short ? 2000 : 10_000, 200, seed),
};
const unknownName = positionals.find((name) => !Object.hasOwn(scenarios, name));
if (unknownName) {
  console.error(`Unknown soak scenario "${unknownName}". Expected one of: ${Object.keys(scenarios).join(', ')}.`);
  process.exit(2);
}

// All temporary files go in this directory, which is also removed on SIGINT.
const tempDirectory = createTempDirectory();
process.env.TMPDIR = tempDirectory.path;
const checks: SoakCheck[] = [];
for (const [name, runScenario] of Object.entries(scenarios)) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  console.log(`\n${name}`);
  for (const check of await runScenario()) {
    console.log(`  ${check.passed ? 'ok  ' : 'FAIL'} ${check.description}: ${check.actual}`);
    checks.push(check);
  }
}
await tempDirectory.remove();

const failedCount = checks.filter(({ passed }) => !passed).length;
console.log(`\n${checks.length - failedCount} passed, ${failedCount} failed`);
process.exitCode = failedCount > 0 ? 1 : 0;
