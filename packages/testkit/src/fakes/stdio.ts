import { writeSync } from 'node:fs';
import type { Habit } from './acts.ts';

const MAX_LINE_LENGTH = 256 * 1024;
const sleepBuffer = new Int32Array(new SharedArrayBuffer(4));

export const habits = new Set<Habit>();
let outputBuffer = '';

/** Sends `message` as a JSON line. Messages sent in the same tick are batched into one write. */
export function sendMessage(message: object): void {
  writeBufferedText(`${JSON.stringify(message)}\n`);
}

export function writeBufferedText(text: string): void {
  if (!outputBuffer) process.nextTick(flushOutput);
  outputBuffer += text;
}

export function flushOutput(): void {
  const bytes = Buffer.from(outputBuffer);
  outputBuffer = '';
  if (!habits.has('writes-bytewise')) return writeAllBytes(1, bytes);
  for (const byte of bytes) {
    writeAllBytes(1, Buffer.of(byte));
    // Without a delay, the bytes of a multi-byte character would arrive in a single read.
    if (byte > 0x7f) Atomics.wait(sleepBuffer, 0, 0, 2);
  }
}

/** Writes synchronously: blocks while the pipe is full, and loses no data if the process exits next. */
export function writeAllBytes(descriptor: 1 | 2, bytes: Buffer): void {
  try {
    for (let offset = 0; offset < bytes.length;) offset += writeSync(descriptor, bytes, offset);
  } catch {
    onDisconnect();
  }
}

export function exitWithError(reason: string): never {
  writeAllBytes(2, Buffer.from(`${reason}\n`));
  process.exit(1);
}

export function readMessages(onMessage: (message: never) => void): void {
  let partialLine = '';
  process.stdin.setEncoding('utf8').on('end', onDisconnect);
  process.stdin.on('data', (chunk: string) => {
    const lines = chunk.split('\n');
    lines[0] = partialLine + lines[0];
    partialLine = lines.pop() ?? '';
    for (const line of lines) onMessage(JSON.parse(line) as never);
    if (partialLine.length <= MAX_LINE_LENGTH) return;
    if (habits.has('dies-on-long-lines')) exitWithError('fatal: the input is too long');
    if (habits.has('stops-reading-long-lines')) {
      process.stdin.pause();
      keepProcessAlive();
    }
  });
}

/** Keeps the process running for ten minutes, which is longer than any test, and then exits. */
export function keepProcessAlive(): void {
  setTimeout(() => process.exit(), 600_000);
}

export function onDisconnect(): void {
  if (!habits.has('never-exits')) process.exit();
}
