import { mkdirSync, mkdtempSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import * as fc from 'fast-check';

const { LLMORCH_TEST_SCRATCH = tmpdir(), LLMORCH_TEST_BIN, LLMORCH_FUZZ_RUNS, LLMORCH_FUZZ_SEED = '1' } = process.env;

fc.configureGlobal({ seed: Number(LLMORCH_FUZZ_SEED), numRuns: Number(LLMORCH_FUZZ_RUNS ?? 100) });

// Clears the environment for each test file, so tests cannot access the developer's CLIs, credentials or API keys.
const home = mkdtempSync(join(LLMORCH_TEST_SCRATCH, 'h'));
const nodeBinDirectory = join(home, '.bin');
mkdirSync(nodeBinDirectory);
symlinkSync(process.execPath, join(nodeBinDirectory, 'node'));

for (const name of Object.keys(process.env)) {
  if (!/^(VITEST|LLMORCH_(TEST|FUZZ)_|NODE_V8_COVERAGE$|__STRYKER)/.test(name)) delete process.env[name];
}
Object.assign(process.env, {
  HOME: home,
  TMPDIR: LLMORCH_TEST_SCRATCH,
  LANG: 'C.UTF-8',
  PATH: [LLMORCH_TEST_BIN, nodeBinDirectory, '/usr/bin', '/bin'].filter(Boolean).join(delimiter),
});
