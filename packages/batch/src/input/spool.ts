import { randomUUID } from 'node:crypto';
import { closeSync, openSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readSpan, wrapFileErrors } from '@llmorch/jobs';

const BUFFER_BYTES = 256 * 1024;

export type Spool<T> = ReturnType<typeof createSpool<T>>;

/** Stores validated tasks in a temp file, to save memory and isolate them from later edits to the task file. */
export function createSpool<T>() {
  const path = join(tmpdir(), `llmorch-${randomUUID()}`);
  const descriptor = wrapFileErrors(path, () => openSync(path, 'ax+', 0o600));
  // The OS deletes an unlinked file when the process exits, even after a crash.
  unlinkSync(path);
  const writeData = (data: string | Buffer) => wrapFileErrors(path, () => writeFileSync(descriptor, data));
  const buffer = Buffer.alloc(BUFFER_BYTES);
  const endOffsets: number[] = [];
  let bufferedBytes = 0;

  function flushBuffer(): void {
    writeData(buffer.subarray(0, bufferedBytes));
    bufferedBytes = 0;
  }

  return {
    /** Appends `value`, and returns its zero-based index. */
    put(value: T) {
      const text = JSON.stringify(value);
      const length = Buffer.byteLength(text);
      if (bufferedBytes + length > BUFFER_BYTES) flushBuffer();
      if (length > BUFFER_BYTES) writeData(text);
      else bufferedBytes += buffer.write(text, bufferedBytes);
      return endOffsets.push((endOffsets.at(-1) ?? 0) + length) - 1;
    },
    /** Must be called between the last `put` and the first `get`. */
    flush: flushBuffer,
    get(index: number): T {
      const [offset = 0, end = 0] = [endOffsets[index - 1], endOffsets[index]];
      return JSON.parse(readSpan(descriptor, { offset, length: end - offset }).toString());
    },
    [Symbol.dispose]: () => closeSync(descriptor),
  };
}
