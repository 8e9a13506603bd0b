// This module loads neither a schema library nor `fetch`, to keep the CLI's startup time low.
import { addAbortListener, once } from 'node:events';
import type { IncomingMessage, RequestOptions } from 'node:http';
import { dirname } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Task } from '@llmorch/jobs';
import { createAbortError, getErrorMessage, LlmorchError } from '@llmorch/protocol';
import { rejectUnknownKeys } from '@llmorch/runtime';
import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { assertPrivateDirectory, getDefaultHistoryPath, getSocketPath, parseAddress } from './addresses.ts';
import type { ServerEvent, ServerStatus, TaskResult, TaskView } from './contract.ts';
import { message } from './messages.ts';

export type { RunningTask, ServerEvent, ServerStatus, TaskResult, TaskView } from './contract.ts';

/** The delay before each reconnection attempt of `events`, which throws when they are exhausted. */
const RECONNECT_DELAYS_MS = [0, 100, 400, 1500, 3000, 5000];

export interface ClientOptions {
  /** A URL, `HOST:PORT` or a socket path. Default: `local`, the socket of the current user's default server. */
  address?: string;
  /** The bearer token. Required over TCP. */
  token?: string;
}

export interface ClientRunOptions {
  onEvent?(event: ServerEvent): void;
  /** Cancels the task. `run` then resolves with the cancelled task's result. */
  signal?: AbortSignal;
}

/** Methods reject with the server's `LlmorchError` on an HTTP error. A failed task is a result with `ok: false`. */
export interface Client {
  /** Runs `task` and resolves with its result. The task is cancelled if the connection closes. */
  run(task: Task, options?: ClientRunOptions): Promise<TaskResult>;
  /** Starts a detached task, and resolves with its id. */
  submit(task: Task, options?: { idempotencyKey?: string }): Promise<string>;
  get(id: string): Promise<TaskView>;
  /** Yields every event of task `id`, from the first to `result`. Reconnects if the connection drops. */
  events(id: string, options?: { signal?: AbortSignal }): AsyncIterable<ServerEvent>;
  cancel(id: string): Promise<TaskResult>;
  status(): Promise<ServerStatus>;
}

export function createClient(options: ClientOptions = {}): Client {
  const { address = 'local', token } = rejectUnknownKeys(options, { address: true, token: true }, 'createClient');
  const isSocket = address === 'local' || /^[./\\]/.test(address);
  const socketPath = address === 'local' ? getSocketPath(getDefaultHistoryPath()) : address;
  const { url, host, port } = isSocket ? { url: undefined, host: undefined, port: undefined } : parseAddress(address);
  function throwUnreachableError(cause: unknown): never {
    const params = { address: url?.host ?? socketPath, detail: getErrorMessage(cause) };
    throw new LlmorchError('internal', message('server.unreachable', params), { cause });
  }
  const getTaskPath = (id: string) => `/v1/tasks/${encodeURIComponent(id)}`;

  async function sendRequest(method: string, path: string, { headers, signal }: RequestOptions = {}, body?: object) {
    if (address === 'local') assertPrivateDirectory(dirname(socketPath));
    // An `import` would also load Node's WebSocket client, which takes longer than the request.
    const { request } = process.getBuiltinModule(url?.protocol === 'https:' ? 'node:https' : 'node:http');
    // An empty `servername` skips Node's slow check of whether the host is an IPv6 address.
    const target = url
      ? { host, port, path: url.pathname.replace(/\/$/, '') + path }
      : { socketPath, path, servername: '' };
    const authorization = url && token ? { authorization: `Bearer ${token.trim()}` } : {};
    const clientRequest = request({
      ...target,
      method,
      signal,
      headers: { 'content-type': 'application/json', ...authorization, ...headers },
    });
    // Errors after the response has started are reported on the response stream.
    clientRequest.on('error', () => {}).end(body && JSON.stringify(body));
    const [response] = (await once(clientRequest, 'response').catch(throwUnreachableError)) as [IncomingMessage];
    if (Number(response.statusCode) < 300) return response;
    const { error } = Object(await json(response).catch(() => {}));
    if (error?.messageId) throw LlmorchError.fromJSON(error);
    return throwUnreachableError(`HTTP ${response.statusCode}`);
  }

  async function requestJson<Body>(...args: Parameters<typeof sendRequest>): Promise<Body> {
    return (await json(await sendRequest(...args)).catch(throwUnreachableError)) as Body;
  }

  async function* readEvents(response: IncomingMessage): AsyncGenerator<{ id?: string; event: ServerEvent }> {
    const sseMessages: EventSourceMessage[] = [];
    const parser = createParser({ onEvent: (sseMessage) => sseMessages.push(sseMessage) });
    try {
      for await (const chunk of response.setEncoding('utf8')) {
        parser.feed(chunk);
        for (const { id, data } of sseMessages.splice(0)) yield { id, event: deserializeEvent(JSON.parse(data)) };
      }
    } catch (cause) {
      throwUnreachableError(cause);
    }
  }

  return {
    async run(task, rawOptions = {}) {
      const { onEvent, signal } = rejectUnknownKeys(rawOptions, { onEvent: true, signal: true }, 'run');
      if (signal?.aborted) throw createAbortError(signal);
      const response = await sendRequest('POST', '/v1/run', { headers: { accept: 'text/event-stream' } }, task);
      const cancelTask = () =>
        void requestJson('DELETE', String(response.headers.location)).catch(() => response.destroy());
      using _abortListener = signal && addAbortListener(signal, cancelTask);
      let result: TaskResult | undefined;
      // Consume the whole stream, so that the connection can be reused.
      for await (const { event } of readEvents(response)) {
        onEvent?.(event);
        if (event.type === 'result') result = event.result;
      }
      return result ?? throwUnreachableError('ECONNRESET');
    },
    async submit(task, rawOptions = {}) {
      const { idempotencyKey } = rejectUnknownKeys(rawOptions, { idempotencyKey: true }, 'submit');
      const headers = idempotencyKey === undefined ? {} : { 'idempotency-key': idempotencyKey };
      return (await requestJson<{ id: string }>('POST', '/v1/tasks', { headers }, task)).id;
    },
    async *events(id, rawOptions = {}) {
      const { signal } = rejectUnknownKeys(rawOptions, { signal: true }, 'events');
      for (let lastEventId = '0', failureCount = 0; ;) {
        try {
          const headers = { 'last-event-id': lastEventId };
          const response = await sendRequest('GET', `${getTaskPath(id)}/events`, { headers, signal });
          for await (const received of readEvents(response)) {
            [lastEventId, failureCount] = [received.id ?? lastEventId, 0];
            yield received.event;
            if (received.event.type === 'result') return;
          }
          throwUnreachableError('ECONNRESET');
        } catch (error) {
          if (signal?.aborted) throw createAbortError(signal);
          const delay = RECONNECT_DELAYS_MS[failureCount++];
          if (delay === undefined || (error as LlmorchError).code !== 'internal') throw error;
          await sleep(delay);
        }
      }
    },
    get: (id) => requestJson('GET', getTaskPath(id)),
    cancel: (id) => requestJson('DELETE', getTaskPath(id)),
    status: () => requestJson('GET', '/v1/status'),
  };
}

/** Restores `event.error` to an `LlmorchError` and `event.until` to a `Date` after JSON parsing. */
function deserializeEvent(event: ServerEvent): ServerEvent {
  const { error, until } = Object(event);
  return { ...event, ...(error && { error: LlmorchError.fromJSON(error) }), ...(until && { until: new Date(until) }) };
}
