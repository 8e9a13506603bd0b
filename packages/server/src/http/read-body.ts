import type { IncomingMessage } from 'node:http';
import { createInputError, limits } from '@llmorch/protocol';
import { message } from '../messages.ts';

/** Parses the body as JSON. Throws above `limits.lineBytes`, and leaves the connection open for the error response. */
export async function readBody(incoming: IncomingMessage): Promise<unknown> {
  const limit = limits.lineBytes;
  const createTooLargeError = () => createInputError(message('server.tooLarge', { limit }), { reason: 'too_large' });
  if (Number(incoming.headers['content-length']) > limit) throw createTooLargeError();
  const chunks: Buffer[] = [];
  let byteCount = 0;
  for await (const chunk of incoming.iterator({ destroyOnReturn: false })) {
    byteCount += chunk.length;
    if (byteCount > limit) throw createTooLargeError();
    chunks.push(chunk);
  }
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks)));
  } catch {
    // The `SyntaxError` is discarded because its message quotes the body.
    throw createInputError(message('server.notJson'));
  }
}
