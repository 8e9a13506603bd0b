import { createReadStream } from 'node:fs';
import { addAbortSignal } from 'node:stream';
import { createAbortError, createInputError, getErrorMessage, type LlmorchError } from '@llmorch/protocol';
import { detectTextEncoding } from '@llmorch/runtime';
import { message } from '../messages.ts';

export const STDIN = '/dev/stdin';

/** Yields the decoded text of `file` in chunks, followed by a newline. */
export async function* readText(file: string, signal: AbortSignal): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  try {
    // If stdin is a socket, as in a child process of Node.js, it cannot be opened by path.
    const stream = file === STDIN ? process.stdin : createReadStream(file);
    for await (const bytes of addAbortSignal(signal, stream)) {
      decoder ??= new TextDecoder(detectTextEncoding(bytes), { fatal: true });
      yield decoder.decode(bytes, { stream: true });
    }
    yield `${decoder?.decode() ?? ''}\n`;
  } catch (cause) {
    if (signal.aborted) throw createAbortError(signal);
    if (cause instanceof TypeError) throw createInputError(message('input.notText', { file }));
    throw createReadError(file, cause);
  }
}

export function createReadError(file: string, cause: unknown): LlmorchError {
  return createInputError(message('batch.unreadable', { file, detail: getErrorMessage(cause) }), { cause });
}
