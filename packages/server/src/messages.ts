import { defineMessages } from '@llmorch/protocol';

export const message = defineMessages({
  'server.task': 'The task',
  'server.tooDeep': 'The task is nested more than {limit} levels deep.',
  'server.notJson': 'The body is not JSON. Send one object with a "prompt".',
  'server.tooLarge': 'The body exceeds {limit} bytes. Put long content in a file, and attach it.',
  'server.keyReused': 'This Idempotency-Key was used for another task. Use a unique key for each task.',
  'server.full': 'The server is at capacity. Try again later. Unfinished tasks: {count}',
  'server.stopping': 'The server is shutting down, and accepts no more tasks.',
  'server.stopped': 'The server was stopped before this task finished. Submit it again.',
  'server.interrupted': 'The task was interrupted, because the server was killed before it finished. Submit it again.',
  'server.unknownTask': 'There is no task with this id. Only the most recent tasks are retained.',
  'server.unknownRoute': 'There is no such route. /openapi.json lists them.',
  'server.badEventId': 'Last-Event-ID must be the number of an event.',
  'server.foreignHost': "The Host header is not allowed. Add the name to server.hosts in the server's config.",
  'server.foreignOrigin': 'The server does not accept requests from web pages.',
  'server.badToken': "The token is missing or invalid. Send the server's LLMORCH_TOKEN as a Bearer token.",
  'server.noToken': 'To listen on TCP, the server needs a token. Set LLMORCH_TOKEN to a long random string.',
  'server.badAddress': 'The address must be HOST:PORT, such as 127.0.0.1:8080.',
  'server.cannotListen': 'Cannot listen on {address}: {detail}',
  'server.alreadyRunning': 'Another server is writing to {file}. Use that server, or pass a different --history.',
  'server.notPrivate':
    '{folder} is not a directory that only your user can access, so its socket is not secure. Remove it.',
  'server.unreachable': 'Cannot reach the server at {address}: {detail}. Check that "llmorch serve" is running.',
  'mcp.tooDeep': 'Tasks may be delegated only {limit} levels deep. Do this one yourself.',
});
