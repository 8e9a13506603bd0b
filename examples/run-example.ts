import { join } from 'node:path';
import type { CliSetup } from '@llmorch/testkit';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';

/**
 * Test helper that runs the example `file` in a child process, in the temporary HOME of a CLI with a scripted model.
 */
export function runExample(file: string, { home, options }: CliSetup, args: string[] = []) {
  const child = execa(process.execPath, [join(import.meta.dirname, file), ...args], {
    cwd: home,
    env: options.env,
    reject: false,
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  return child;
}
