// Writes directly to Node's `ServerResponse`: a web `Response` and its streams cost more than the rest of a request.
import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import type { NumberedEvent } from '../event-log.ts';

/** Proxies and clients time out an idle stream. */
const HEARTBEAT_INTERVAL_MS = 15_000;

/** Calls `listener` if the client disconnects before the response is complete, or has already disconnected. */
export function onDisconnect(outgoing: ServerResponse, listener: () => void): void {
  if (outgoing.destroyed) listener();
  else outgoing.once('close', () => outgoing.writableEnded || listener());
}

export function sendJson(outgoing: ServerResponse, value: unknown, status = 200): Response {
  outgoing.statusCode = status;
  outgoing.setHeader('content-type', 'application/json').end(JSON.stringify(value));
  return RESPONSE_ALREADY_SENT;
}

/** Writes server-sent events to `outgoing`, with backpressure. */
export async function sendEvents(
  outgoing: ServerResponse,
  readEvents: (signal: AbortSignal) => AsyncIterable<NumberedEvent>,
): Promise<Response> {
  const disconnect = new AbortController();
  onDisconnect(outgoing, () => disconnect.abort());
  outgoing.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-cache' }).flushHeaders();
  const heartbeat = setInterval(() => outgoing.write(':\n\n'), HEARTBEAT_INTERVAL_MS);
  try {
    for await (const { number, json } of readEvents(disconnect.signal)) {
      if (!outgoing.write(`id: ${number}\ndata: ${json}\n\n`))
        await once(outgoing, 'drain', { signal: disconnect.signal });
    }
    outgoing.end();
  } catch {
    // The headers are already sent. A client that reconnects receives the error status.
    outgoing.destroy();
  } finally {
    clearInterval(heartbeat);
  }
  return RESPONSE_ALREADY_SENT;
}
