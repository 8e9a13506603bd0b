import { once } from 'node:events';
import { chmodSync, mkdirSync, rmSync } from 'node:fs';
import { createServer, type Server as HttpServer } from 'node:http';
import type { AddressInfo, ListenOptions } from 'node:net';
import { hostname } from 'node:os';
import { dirname, resolve } from 'node:path';
import { getRequestListener } from '@hono/node-server';
import type { Caps } from '@llmorch/jobs';
import type { Duration } from '@llmorch/protocol';
import { createInputError, durationOrZeroSchema, getErrorMessage, nonEmptyStringSchema } from '@llmorch/protocol';
import { parseInput, systemClock, waitWithTimeout } from '@llmorch/runtime';
import * as z from 'zod';
import { assertPrivateDirectory, getDefaultHistoryPath, getSocketPath, parseAddress } from './addresses.ts';
import { type App, createApp } from './http/app.ts';
import { message } from './messages.ts';
import { type CommonOptions, commonSchema } from './options.ts';
import { TaskService } from './task-service.ts';

/** The time that clients have to read their final events before connections are closed. */
const FLUSH_TIMEOUT_MS = 2000;

export interface ServerOptions extends CommonOptions {
  /** The path of the results file. Default: `llmorch/history.jsonl` in `$XDG_STATE_HOME` or `~/.local/state`. */
  history?: string;
  /** A `HOST:PORT` to listen on, in addition to the private socket. Requires `token`. */
  listen?: string;
  token?: string;
  /** Additional hostnames to allow in the Host header of requests to `listen`. */
  hosts?: readonly string[];
}

export interface Server extends AsyncDisposable {
  readonly socket: string;
  /** Defined only if `listen` is set. */
  readonly url: string | undefined;
  readonly history: string;
  /** The `caps` option with defaults applied. */
  readonly caps: Caps;
  /** Rejects new tasks, waits up to `deadline` (default: 0) for the others, cancels the rest, and stops listening. */
  close(options?: { deadline?: Duration }): Promise<void>;
}

const optionsSchema = commonSchema.extend({
  history: nonEmptyStringSchema.default(getDefaultHistoryPath).transform((path) => resolve(path)),
  listen: nonEmptyStringSchema.transform(parseAddress).optional(),
  token: z.string().optional(),
  hosts: z.array(nonEmptyStringSchema.toLowerCase()).default([]),
});
const closeSchema = z.strictObject({ deadline: durationOrZeroSchema.default(0) });

/** Serves `runner` on a socket that only the current user can access, and over TCP if `listen` is set. */
export async function startServer(rawOptions: ServerOptions): Promise<Server> {
  const { listen, token, hosts, caps, ...options } = parseInput(optionsSchema, rawOptions, 'startServer');
  if (listen && !token?.trim()) throw createInputError(message('server.noToken'));
  const service = await TaskService.open(options);
  const socket = getSocketPath(options.history);
  const httpServers: HttpServer[] = [];
  let stopped: Promise<void> | undefined;

  async function startHttpServer(app: App, listenOptions: ListenOptions, address: string): Promise<HttpServer> {
    const httpServer = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
    await once(httpServer.listen(listenOptions), 'listening').catch((cause) => {
      throw createInputError(message('server.cannotListen', { address, detail: getErrorMessage(cause) }), { cause });
    });
    httpServers.push(httpServer);
    return httpServer;
  }

  async function stopServers(): Promise<void> {
    const closed = Promise.all(httpServers.map((httpServer) => once(httpServer.close(), 'close')));
    const idleCloseTimer = setInterval(() => httpServers.map((httpServer) => httpServer.closeIdleConnections()), 20);
    await waitWithTimeout(FLUSH_TIMEOUT_MS, closed, systemClock);
    clearInterval(idleCloseTimer);
    for (const httpServer of httpServers) httpServer.closeAllConnections();
    await service[Symbol.asyncDispose]();
  }

  async function closeServer(closeOptions = {}): Promise<void> {
    await service.drain(parseInput(closeSchema, closeOptions, 'close').deadline);
    stopped ??= stopServers();
    await stopped;
  }

  try {
    removeStaleSocket(socket);
    await startHttpServer(createApp(service, 'owner'), { path: socket }, socket);
    if (process.platform !== 'win32') chmodSync(socket, 0o600);
    let url: string | undefined;
    if (listen && token) {
      const authConfig = { token: token.trim(), hosts: ['localhost', hostname().toLowerCase(), listen.host, ...hosts] };
      const guestApp = createApp(service, { caps }, authConfig);
      const httpServer = await startHttpServer(guestApp, { host: listen.host, port: listen.port }, listen.url.host);
      url = `http://${listen.url.hostname}:${(httpServer.address() as AddressInfo).port}`;
    }
    return { socket, url, history: options.history, caps, close: closeServer, [Symbol.asyncDispose]: closeServer };
  } catch (error) {
    await closeServer();
    throw error;
  }
}

/** This server holds the history lock, so an existing socket file belongs to a server that was killed. */
function removeStaleSocket(socket: string): void {
  if (process.platform === 'win32') return;
  mkdirSync(dirname(socket), { recursive: true, mode: 0o700 });
  assertPrivateDirectory(dirname(socket));
  rmSync(socket, { force: true });
}
