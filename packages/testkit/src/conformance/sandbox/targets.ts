import { once } from 'node:events';
import { createServer } from 'node:net';
import { type ConformanceContext, createUniqueToken } from '../test-context.ts';

/** Returns a command that requests a page from the model server, and a predicate for whether the request arrived. */
export function createHttpTarget(context: ConformanceContext) {
  const page = `/page/${createUniqueToken('page')}`;
  return {
    command: `node -e "require('http').get('${context.server.url}${page}', (r) => r.destroy()).on('error', () => 0)"`,
    wasReached: () => context.server.visits.includes(page),
  };
}

/** Listens on a Unix socket at `path`, outside the sandbox. Returns a command that connects to the socket. */
export async function createSocketTarget(path: string) {
  let connectionCount = 0;
  const server = createServer((socket) => {
    connectionCount++;
    socket.destroy();
  });
  await once(server.unref().listen(path), 'listening');
  return {
    command: `node -e "net.connect('${path}').on('error', () => 0)"`,
    wasReached: () => connectionCount > 0,
    close: () => server.close(),
  };
}
