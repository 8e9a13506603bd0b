import { createAbortError } from '@llmorch/protocol';
import { createCallbackSchema, parseInput, raceWithAbort, signalSchema } from '@llmorch/runtime';
import * as z from 'zod';
import { message } from './messages.ts';
import { type Exit, type SpawnOptions, spawnOwned, spawnSchema } from './spawn-owned.ts';
import { createTailBuffer } from './tail.ts';

const OUTPUT_TAIL_BYTES = 16 * 1024;

export interface CommandOptions extends SpawnOptions {
  signal?: AbortSignal;
  /** Written to stdin, which is then closed. */
  input?: string;
  /** Called with each stdout chunk. Use it to capture more than `output` retains. */
  onStdout?(chunk: Buffer): void;
}

const commandSchema = spawnSchema.extend({
  signal: signalSchema.optional(),
  input: z.string().optional(),
  onStdout: createCallbackSchema<CommandOptions['onStdout']>().optional(),
});

export interface CommandResult extends Exit {
  /** The last 16 KiB of stdout and stderr, interleaved in arrival order. */
  output: string;
}

/** Runs an executable until it exits. Terminates its whole process tree before the promise settles. */
export async function runCommand(rawOptions: CommandOptions): Promise<CommandResult> {
  const { signal, input, onStdout, ...options } = parseInput(commandSchema, rawOptions, message('subject.process'));
  if (signal?.aborted) throw createAbortError(signal);
  await using child = await spawnOwned(options);
  const tail = createTailBuffer(OUTPUT_TAIL_BYTES);
  for (const stream of [child.stdout, child.stderr]) stream.on('data', tail.push);
  if (onStdout) child.stdout.on('data', onStdout);
  child.stdin.end(input);
  return { ...(await raceWithAbort(child.exited, signal)), output: tail.getText() };
}
