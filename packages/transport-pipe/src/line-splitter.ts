import { LlmorchError } from '@llmorch/protocol';
import { message } from './messages.ts';

const NEWLINE = 0x0a;

/** Splits on the newline byte only, in linear time. `push` throws if a line exceeds `maxLineBytes`. */
export function createLineSplitter(maxLineBytes: number, onLine: (line: string) => void) {
  let partialChunks: Buffer[] = [];
  let partialBytes = 0;

  function completeLine(tail: Buffer): string {
    const lineBytes = partialChunks.length === 0 ? tail : Buffer.concat([...partialChunks, tail]);
    partialChunks = [];
    partialBytes = 0;
    return lineBytes.toString();
  }

  /** `slice` is at most `maxLineBytes` long, so only a line that started in an earlier slice can exceed the limit. */
  function pushSlice(slice: Buffer): void {
    const firstNewline = slice.indexOf(NEWLINE);
    if (partialBytes + (firstNewline < 0 ? slice.length : firstNewline) > maxLineBytes) {
      partialChunks = [];
      throw new LlmorchError('response_too_large', message('wire.lineTooLong', { limit: maxLineBytes }));
    }
    const lastNewline = firstNewline < 0 ? firstNewline : slice.lastIndexOf(NEWLINE);
    if (firstNewline >= 0) onLine(completeLine(slice.subarray(0, firstNewline)));
    // Decoding many short lines in one call is far cheaper than one call for each.
    if (lastNewline > firstNewline)
      for (const line of slice.toString('utf8', firstNewline + 1, lastNewline).split('\n')) onLine(line);
    if (lastNewline + 1 < slice.length) {
      partialChunks.push(slice.subarray(lastNewline + 1));
      partialBytes += slice.length - lastNewline - 1;
    }
  }

  return {
    push(chunk: Buffer): void {
      for (let start = 0; start < chunk.length; start += maxLineBytes)
        pushSlice(chunk.subarray(start, start + maxLineBytes));
    },
    /** Emits the final line if it has no trailing newline. */
    end() {
      if (partialChunks.length > 0) onLine(completeLine(Buffer.alloc(0)));
    },
  };
}
