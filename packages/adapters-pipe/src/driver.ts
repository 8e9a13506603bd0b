import { type AgentContext, type Driver, readWire } from '@llmorch/adapter-base';
import { type PipeMessage, pipeMessageSchema } from '@llmorch/protocol';
import { type Mailbox, openMailbox } from '@llmorch/transport-file';
import { createCorrelator } from '@llmorch/transport-pipe';
import type { PipeConnection, PipeProviderState } from './connection.ts';
import { openConversation } from './conversation.ts';
import { createPipeMessage } from './wire.ts';

export async function createDriver(context: AgentContext, providerState: PipeProviderState): Promise<Driver> {
  const { channel } = context;
  const { abilities } = providerState;
  const pings = createCorrelator<PipeMessage>(channel);
  let pingCount = 0;
  let mailbox: Promise<Mailbox> | undefined;
  const getMailbox = () => (mailbox ??= openMailbox(context.scratch));
  const connection: PipeConnection = { ...providerState, context, getMailbox };
  const { promise: firstMessage, resolve: onMessage } = Promise.withResolvers<void>();

  channel.listen((raw) => {
    onMessage();
    const { data: received } = pipeMessageSchema.safeParse(raw);
    if (received) abilities.onMessage(received);
    if (received && pings.respond(received.request_id, received)) return;
    if (connection.request && raw.request_id === connection.request.id)
      connection.request.receive(raw, received ?? readWire(pipeMessageSchema, raw));
    else if (received?.type === 'heartbeat') {
      if (!received.request_id) connection.request?.turn.emit({ type: 'progress' });
    } else if (raw.request_id) {
      // This may be a late message of an earlier task, so omit its content to avoid leaking it into the current one.
      context.diagnostic(JSON.stringify({ type: raw.type, request_id: raw.request_id }));
    } else context.diagnostic(JSON.stringify(raw), raw);
  });
  await abilities.waitForStartup(firstMessage, channel.closed);

  return {
    open: async (settings) => openConversation(connection, settings),
    async ping() {
      const id = `ping-${++pingCount}`;
      if (await abilities.waitForAbility('heartbeat')) await pings.request(id, createPipeMessage('heartbeat', id));
    },
    farewell: () => channel.post(createPipeMessage('shutdown')),
  };
}
