import {
  closeSync,
  createReadStream,
  fdatasync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  openSync,
  readSync,
  writeFileSync,
} from 'node:fs';
import type { FileHandle } from 'node:fs/promises';
import { promisify } from 'node:util';
import { createInputError, getErrorMessage, LlmorchError } from '@llmorch/protocol';
import { message } from '../messages.ts';

export interface ByteSpan {
  offset: number;
  length: number;
}

export type LineFile = ReturnType<typeof openLineFile>;

/** Opens an append-only file of lines. */
export function openLineFile(path: string) {
  const descriptor = wrapFileErrors(path, () => openSync(path, 'a+'));
  let { size } = fstatSync(descriptor);
  let syncing: Promise<unknown> = Promise.resolve();
  let nextSync: Promise<void> | undefined;

  function truncateFile(newSize: number): void {
    wrapFileErrors(path, () => ftruncateSync(descriptor, newSize));
    size = newSize;
  }

  return {
    /** `line` ends in a newline. It survives a process crash after this returns, and a power failure after `sync`. */
    append(line: string): ByteSpan {
      try {
        writeFileSync(descriptor, line);
        const span = { offset: size, length: Buffer.byteLength(line) };
        size += span.length;
        return span;
      } catch (cause) {
        // A full disk can accept a partial line, which would corrupt the next one.
        truncateFile(size);
        throw toWriteError(path, cause);
      }
    },
    // Group commit: all lines appended during one fsync share the next.
    sync(): Promise<void> {
      nextSync ??= syncing.then(() => {
        nextSync = undefined;
        return promisify(fdatasync)(descriptor).catch((cause) => Promise.reject(toWriteError(path, cause)));
      });
      syncing = nextSync.catch(() => {});
      return nextSync;
    },
    read: (span: ByteSpan) => readSpan(descriptor, span),
    truncate: truncateFile,
    close: () => syncing.then(() => closeSync(descriptor)),
  };
}

/** Yields each line with its newline, which only the last line can lack. */
export async function* readLines(path: string, handle?: FileHandle): AsyncIterable<ByteSpan & { text: string }> {
  let offset = 0;
  let segments: Buffer[] = [];
  const completeLine = () => {
    const bytes = Buffer.concat(segments);
    segments = [];
    offset += bytes.length;
    return { offset: offset - bytes.length, length: bytes.length, text: bytes.toString() };
  };
  const chunks = handle?.createReadStream({ autoClose: false }) ?? createReadStream(path);
  for await (const chunk of chunks as AsyncIterable<Buffer>) {
    let start = 0;
    for (let end = chunk.indexOf('\n') + 1; end > 0; end = chunk.indexOf('\n', end) + 1) {
      segments.push(chunk.subarray(start, end));
      start = end;
      yield completeLine();
    }
    if (start < chunk.length) segments.push(chunk.subarray(start));
  }
  if (segments.length > 0) yield completeLine();
}

/** Returns the parsed `text`, or `undefined` if it is not JSON. */
export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function readSpan(descriptor: number, { offset, length }: ByteSpan): Buffer {
  const bytes = Buffer.alloc(length);
  readSync(descriptor, bytes, 0, length, offset);
  return bytes;
}

/** Makes the entries of `directory` durable. Windows neither supports nor needs it. */
export function syncDirectory(directory: string): void {
  if (process.platform === 'win32') return;
  const descriptor = openSync(directory, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Runs `action`, and converts its exception to an error that names `file`. */
export function wrapFileErrors<T>(file: string, action: () => T): T {
  try {
    return action();
  } catch (cause) {
    throw toWriteError(file, cause);
  }
}

export function toWriteError(file: string, cause: unknown): LlmorchError {
  if (cause instanceof LlmorchError) return cause;
  if (['ENOSPC', 'EDQUOT', 'EFBIG'].includes(Object(cause).code)) {
    return new LlmorchError('internal', message('batch.diskFull', { file }), { cause });
  }
  return createInputError(message('batch.unwritable', { file, detail: getErrorMessage(cause) }), { cause });
}
