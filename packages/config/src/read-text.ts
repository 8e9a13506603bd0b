import type { Readable } from 'node:stream';
import { createInputError } from '@llmorch/protocol';
import { detectTextEncoding } from '@llmorch/runtime';
import { message } from './messages.ts';

/** Reads `source` and decodes it as text. Throws `sizeError` as soon as it exceeds `maxBytes`. */
export async function readText(source: Readable, file: string, maxBytes: number, sizeError: Error): Promise<string> {
  const chunks: Buffer[] = [];
  let byteCount = 0;
  for await (const chunk of source) {
    byteCount += chunk.length;
    if (byteCount > maxBytes) throw sizeError;
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  try {
    const text = new TextDecoder(detectTextEncoding(bytes), { fatal: true }).decode(bytes);
    if (!text.includes('\0')) return text;
  } catch {
    // Invalid encoding is reported below, as is UTF-16 without a BOM, which decodes to NUL characters.
  }
  throw createInputError(message('input.notText', { file }));
}
