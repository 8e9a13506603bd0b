import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Creates one temp directory for the test run and removes it at teardown, so tests need no cleanup. */
export default function setUpTestRun(): () => void {
  const tempDirectory = realpathSync(mkdtempSync(join(tmpdir(), 'llmorch-')));
  process.env.LLMORCH_TEST_SCRATCH = tempDirectory;
  return () => rmSync(tempDirectory, { recursive: true, force: true, maxRetries: 5 });
}
