import { defineMessages } from '@llmorch/protocol';

export const message = defineMessages({
  'flag.listen': 'Also listen on TCP. Callers need the token in LLMORCH_TOKEN.',
  'flag.cap': 'The maximum permission level for callers over TCP or MCP. Default: read.',
  'flag.history': 'The file in which results are stored.',
  'flag.server': 'A running server: "local", or its URL. Default: LLMORCH_SERVER.',
  'serve.socket': 'Serving {providers} on {socket}\nUse it with: llmorch run --server local\nHistory: {history}',
  'serve.tcp': 'Listening on {url} for callers with the token, at up to "{permissions}", in: {folders}',
  'serve.draining': 'Waiting for the accepted tasks to finish. Press Ctrl-C again to exit immediately.',
  'status.providers': 'Providers:',
  'status.tasks': 'Tasks: {count}',
  'status.load': 'busy: {busy} · processes: {agents}',
  'status.paused': 'paused until {until}',
  'status.waiting': 'waiting',
});
