import { once } from 'node:events';
import { type IncomingMessage, type RequestOptions, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import {
  createDeferred,
  createDirectory,
  createFakeProvider,
  createResultsPath,
  createRunner,
  type FakeTurn,
} from '../../batch/test/fixtures.ts';
import { createClient } from '../src/client.ts';
import { type ServerOptions, startServer } from '../src/index.ts';

export const token = 'a-token-for-the-tests';

/** Starts a server whose agent echoes the prompt. For a "hold" prompt it emits "So far." and waits for `release`. */
export async function setUpServer(
  options: Partial<ServerOptions> = {},
  onTurn: (turn: FakeTurn) => unknown = () => {},
) {
  const [cwd, released] = [createDirectory(), createDeferred()];
  const prompts: string[] = [];
  const agent = createFakeProvider('agent', async (turn) => {
    prompts.push(turn.prompt);
    if (turn.prompt.startsWith('hold')) {
      turn.say('So far.');
      await released.promise;
    }
    return onTurn(turn);
  });
  const defaults = { history: createResultsPath(), listen: '127.0.0.1:0', token, caps: { folders: [cwd] } };
  const server = await startServer({ runner: createRunner(agent), ...defaults, ...options });
  onTestFinished(() => server.close());

  /** Sends a raw HTTP request as a guest. An array `body` is sent in chunks. */
  async function openRequest(method: string, path: string, body?: unknown, headers: RequestOptions['headers'] = {}) {
    const clientRequest = request(`${server.url}${path}`, {
      method,
      headers: { authorization: `Bearer ${token}`, ...headers },
    });
    clientRequest.on('error', () => {});
    if (Array.isArray(body)) for (const chunk of body) clientRequest.write(chunk);
    clientRequest.end(Array.isArray(body) ? undefined : typeof body === 'object' ? JSON.stringify(body) : body);
    return ((await once(clientRequest, 'response')) as [IncomingMessage])[0];
  }

  async function sendRequest(...args: Parameters<typeof openRequest>) {
    const response = await openRequest(...args);
    const body = await text(response);
    const { statusCode: status, headers } = response;
    return { status, headers, body, json: headers['content-type'] === 'application/json' && JSON.parse(body) };
  }

  const [owner, guest] = [createClient({ address: server.socket }), createClient({ address: server.url, token })];
  return { server, owner, guest, openRequest, sendRequest, cwd, prompts, release: released.resolve };
}

/** Parses the id and data of each server-sent event in `body`. */
export function parseEvents(body: string) {
  return body
    .split('\n\n')
    .filter((block) => block.includes('data: '))
    .map((block) => ({
      id: Number(/^id: (.*)/m.exec(block)?.[1]),
      ...JSON.parse(String(/^data: (.*)/m.exec(block)?.[1])),
    }));
}
