import { once } from 'node:events';
import { createInputError, pipeMessageSchema } from '@llmorch/protocol';
import { type Mailbox, openMailbox } from '@llmorch/transport-file';
import { createCorrelator, openChannel } from '@llmorch/transport-pipe';
import { message } from '../messages.ts';
import { abilities, createPipeMessage, MAILBOX_VARIABLE } from '../wire.ts';
import type { Handler } from './agent-turn.ts';
import { handlePrompt, type ParentConnection } from './handle-prompt.ts';

/** Runs this process as a pipe agent on stdin and stdout. Resolves on `shutdown` or when stdin closes. */
export async function serve(handler: Handler): Promise<void> {
  const channel = openChannel({ input: process.stdin, output: process.stdout });
  const activeTurns = new Map<unknown, AbortController>();
  let mailbox: Promise<Mailbox> | undefined;
  const parent: ParentConnection = {
    channel,
    handler,
    decisions: createCorrelator(channel),
    conversationStates: new Map(),
    async getMailbox() {
      const directory = process.env[MAILBOX_VARIABLE];
      if (!directory) throw createInputError(message('pipe.noMailbox'));
      mailbox ??= openMailbox(directory);
      return mailbox;
    },
  };

  channel.post(createPipeMessage('heartbeat', undefined, { abilities: abilities.join(' ') }));
  channel.listen((raw) => {
    const { data: received } = pipeMessageSchema.safeParse(raw);
    if (!received) return;
    const { type, metadata } = received;
    const id = received.request_id ?? undefined;
    if (type === 'prompt') {
      const controller = new AbortController();
      activeTurns.set(id, controller);
      void handlePrompt(parent, received, controller.signal).then(() => activeTurns.delete(id));
    } else if (type === 'cancel') activeTurns.get(id)?.abort();
    else if (type === 'permission') parent.decisions.respond(metadata?.tool_id, metadata?.allowed === 'true');
    else if (type === 'close') parent.conversationStates.delete(metadata?.conversation ?? '');
    else if (type === 'heartbeat') channel.post(createPipeMessage('heartbeat', id));
    else if (type === 'shutdown') channel.close();
  });

  await once(channel.closed, 'abort');
  for (const controller of activeTurns.values()) controller.abort();
  process.stdin.destroy();
}
