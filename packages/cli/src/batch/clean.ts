import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { clearKept, readResults } from '@llmorch/jobs';
import { toLlmorchError } from '@llmorch/protocol';
import type { CliCommand } from '../command.ts';
import { reportFailure } from '../report-failure.ts';
import { message } from './messages.ts';

export const clean: CliCommand = {
  operand: 'RESULTS.jsonl|DIR',
  flags: {},
  async execute({ operand = '.' }, output) {
    const isDirectory = statSync(operand, { throwIfNoEntry: false })?.isDirectory();
    let [commitCount, exitCode] = [0, 0];
    for (const directory of isDirectory ? [resolve(operand)] : await readTaskDirectories(operand)) {
      try {
        commitCount += await clearKept(directory);
      } catch (thrown) {
        exitCode = reportFailure(toLlmorchError(thrown), false, output);
      }
    }
    output.logMessage(message('clean.done', { number: commitCount }));
    return exitCode;
  },
};

async function readTaskDirectories(resultsFile: string): Promise<Set<string>> {
  const directories = new Set<string>();
  // Include successful worktree tasks, which may have a retained commit from an earlier run.
  for await (const { cwd, base, before } of readResults(resultsFile)) if (cwd && (base || before)) directories.add(cwd);
  return directories;
}
