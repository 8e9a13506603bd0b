import { getErrorMessage } from '@llmorch/protocol';
import { rejectUnknownKeys } from '@llmorch/runtime';
import type { Channel } from './channel.ts';
import { createCorrelator } from './correlator.ts';
import type { JsonObject } from './read-line.ts';

const METHOD_NOT_FOUND = -32601;
const INTERNAL_ERROR = -32603;

/** A JSON-RPC error response from the peer. */
export class RpcError extends Error {
  readonly code: number | undefined;
  readonly data: unknown;

  constructor(error: unknown) {
    const { code, message, data }: JsonObject = Object(error);
    super(typeof message === 'string' ? message : JSON.stringify(error));
    this.code = typeof code === 'number' ? code : undefined;
    this.data = data;
  }
}

export interface RpcHandlers {
  onNotification(method: string, params: unknown, raw: JsonObject): void;
  /** Returns the result, or `undefined` if `method` is not supported. */
  onRequest(method: string, params: unknown, raw: JsonObject): Promise<object> | object | undefined;
  /** Receives any non-JSON-RPC object, and only `{ id }` of an unmatched response, which may be another task's. */
  onUnmatchedMessage(raw: JsonObject): void;
}

export interface JsonRpc {
  /** Rejects with `RpcError` on an error response. Later messages in the same chunk are handled before it resolves. */
  request(method: string, params?: object, signal?: AbortSignal): Promise<unknown>;
  notify(method: string, params?: object): void;
}

export function openJsonRpc(channel: Channel, handlers: RpcHandlers): JsonRpc {
  rejectUnknownKeys(handlers, { onNotification: true, onRequest: true, onUnmatchedMessage: true }, 'openJsonRpc');
  const correlator = createCorrelator<JsonObject>(channel);
  let lastId = 0;

  async function handleRequest(id: unknown, method: string, raw: JsonObject): Promise<void> {
    const sendResponse = (body: object) => channel.post({ jsonrpc: '2.0', id, ...body });
    try {
      const result = await handlers.onRequest(method, raw.params, raw);
      sendResponse(result ? { result } : { error: { code: METHOD_NOT_FOUND, message: 'Method not found' } });
    } catch (error) {
      sendResponse({ error: { code: INTERNAL_ERROR, message: getErrorMessage(error) } });
    }
  }

  channel.listen((raw) => {
    const { id, method } = raw;
    // Each peer has its own id sequence, so only `method` distinguishes a request from a response.
    if (typeof method === 'string') {
      if (id === undefined) handlers.onNotification(method, raw.params, raw);
      else void handleRequest(id, method, raw);
    } else if (id === undefined || id === null || !('result' in raw || 'error' in raw)) {
      handlers.onUnmatchedMessage(raw);
    } else if (!correlator.respond(id, raw)) {
      handlers.onUnmatchedMessage({ id });
    }
  });

  return {
    async request(method, params, signal) {
      const id = ++lastId;
      const { result, error } = await correlator.request(id, { jsonrpc: '2.0', id, method, params }, signal);
      if (error) throw new RpcError(error);
      return result;
    },
    notify: (method, params) => channel.post({ jsonrpc: '2.0', method, params }),
  };
}
