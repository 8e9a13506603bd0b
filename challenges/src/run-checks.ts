import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pinnedBin } from '../../tooling/pinned.ts';

export interface InvariantResult {
  name: string;
  /** `violated` is a failed assertion. `errored` is any other failure, which proves nothing about the invariant. */
  outcome: 'held' | 'violated' | 'errored';
  detail?: string;
}

export function matchesPrefixes(name: string, prefixes: readonly string[]): boolean {
  return prefixes.length === 0 || prefixes.some((prefix) => name.startsWith(prefix));
}

/** Checks the packages under `root` in a child process with a temp HOME and none of the user's CLIs or credentials. */
export async function runChecks(
  root: string,
  prefixes: readonly string[],
  onResult = (_result: InvariantResult) => {},
) {
  const home = mkdtempSync(join(tmpdir(), 'challenge-'));
  const bin = join(home, 'bin');
  mkdirSync(bin);
  symlinkSync(process.execPath, join(bin, 'node'));
  const env = { HOME: home, TMPDIR: home, LANG: 'C.UTF-8', PATH: [pinnedBin, bin, '/usr/bin', '/bin'].join(delimiter) };
  const child = fork(join(root, 'challenges/src/check.ts'), prefixes, { cwd: home, env });

  const results: InvariantResult[] = [];
  const recordResult = (result: InvariantResult) => {
    results.push(result);
    onResult(result);
  };
  const [code, signal] = await once(child.on('message', recordResult), 'close');
  if (code !== 0)
    recordResult({ name: 'runner', outcome: 'errored', detail: `The check process exited with ${signal ?? code}.` });
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  return results;
}
