import { spawn } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep, setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { toJsonLine } from '@llmorch/runtime/json-line';
import { type FakeProcess, PROCESS_LOG, type ProcessAct } from './acts.ts';
import { exitWithError, flushOutput, habits, keepProcessAlive, writeAllBytes } from './stdio.ts';

const BURST_BYTES = 256 * 1024;
const MAX_TIMER_MS = 2 ** 31 - 1;

export function recordProcess(role: FakeProcess['role'], pid: number | undefined): void {
  appendFileSync(join(homedir(), PROCESS_LOG), toJsonLine({ role, pid }));
}

export async function runProcessAction(act: ProcessAct, signal?: AbortSignal): Promise<void> {
  flushOutput();
  if ('wait' in act) await sleep(act.wait === 'forever' ? MAX_TIMER_MS : act.wait, undefined, { signal });
  else if ('stdout' in act) await writeRepeatedText(1, act.stdout, act.times, signal);
  else if ('stderr' in act) await writeRepeatedText(2, act.stderr, act.times, signal);
  else if ('exit' in act) act.exit === 'SIGKILL' ? process.kill(process.pid, 'SIGKILL') : process.exit(act.exit);
  else if ('spawn' in act) {
    const stdout = act.spawn === 'holds-stdout' ? 'inherit' : 'ignore';
    const child = spawn('sleep', ['600'], { detached: act.spawn === 'new-group', stdio: ['ignore', stdout, 'ignore'] });
    recordProcess('child', child.pid);
  } else if ('habit' in act) {
    habits.add(act.habit);
    if (act.habit !== 'never-exits') return;
    process.on('SIGTERM', () => {});
    keepProcessAlive();
  } else exitWithError(`Unsupported process act: ${JSON.stringify(act)}.`);
}

/** Writes `text` `times` times. Yields to the event loop between bursts, so other conversations can proceed. */
export async function writeRepeatedText(
  descriptor: 1 | 2,
  text: string,
  times = 1,
  signal?: AbortSignal,
): Promise<void> {
  const byteLength = Buffer.byteLength(text);
  const repeatsPerBurst = Math.min(times, Math.ceil(BURST_BYTES / byteLength));
  const burst = Buffer.from(text.repeat(repeatsPerBurst));
  for (let remainingCount = times; remainingCount > 0; remainingCount -= repeatsPerBurst) {
    flushOutput();
    writeAllBytes(descriptor, burst.subarray(0, remainingCount * byteLength));
    if (remainingCount > repeatsPerBurst) await yieldToEventLoop(undefined, { signal });
  }
}
