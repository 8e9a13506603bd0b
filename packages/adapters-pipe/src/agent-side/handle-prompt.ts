import { randomUUID } from 'node:crypto';
import { type Attachment, getErrorMessage, type PipeMessage, permissionLevels, type Usage } from '@llmorch/protocol';
import type { Mailbox } from '@llmorch/transport-file';
import type { Channel, Correlator } from '@llmorch/transport-pipe';
import { receivePayload, sendPayload } from '../payload.ts';
import { createPipeMessage, exceedsInlineLimit, formatAttachmentList, usageKeys } from '../wire.ts';
import type { AgentTurn, Handler } from './agent-turn.ts';

export interface ParentConnection {
  readonly channel: Channel;
  readonly handler: Handler;
  readonly decisions: Correlator<boolean>;
  /** Keyed by conversation id. */
  readonly conversationStates: Map<string, Map<string, unknown>>;
  getMailbox(): Promise<Mailbox>;
}

/** Runs the handler on `prompt`, and sends exactly one final message: a response or an error. */
export async function handlePrompt(parent: ParentConnection, prompt: PipeMessage, signal: AbortSignal): Promise<void> {
  const id = prompt.request_id || randomUUID();
  try {
    const reply = await parent.handler(await toTurn(parent, id, prompt, signal));
    const { text: content = '', artifacts: files = [] } = typeof reply === 'string' ? { text: reply } : (reply ?? {});
    if (files.length === 0 && !exceedsInlineLimit(content))
      return parent.channel.post(createPipeMessage('response', id, { done: true }, { content }));
    await sendPayload(await parent.getMailbox(), 'outbox', id, { content, files });
    parent.channel.post(createPipeMessage('response', id, { done: true, mailbox: id }));
  } catch (thrown) {
    const { code, retryAt } = Object(thrown);
    const retryAfterSeconds = retryAt instanceof Date ? Math.max(0, retryAt.getTime() - Date.now()) / 1000 : undefined;
    const fields = { code, retry_after: retryAfterSeconds };
    parent.channel.post(createPipeMessage('error', id, fields, { error: getErrorMessage(thrown) }));
  }
}

async function toTurn(
  parent: ParentConnection,
  id: string,
  prompt: PipeMessage,
  signal: AbortSignal,
): Promise<AgentTurn> {
  const { channel, decisions, conversationStates } = parent;
  const fields = prompt.metadata ?? {};
  const { content, files } = fields.mailbox
    ? await receivePayload(await parent.getMailbox(), 'inbox', fields.mailbox)
    : readInlinePrompt(prompt);
  const state = fields.conversation ? conversationStates.getOrInsert(fields.conversation, new Map()) : new Map();

  return {
    prompt: content,
    attachments: files,
    conversation: { id: fields.conversation ?? id, resumed: fields.resume === 'true', state },
    cwd: fields.cwd ?? process.cwd(),
    permissions: permissionLevels.find((level) => level === fields.permissions) ?? 'read',
    trustProject: fields.trust_project === 'true',
    model: fields.model,
    systemPrompt: fields.system_prompt,
    mcpServers: JSON.parse(fields.mcp_servers ?? '{}'),
    signal,
    // A closed pipe aborts `signal`. The error is ignored so that an unawaited write cannot crash the process.
    write: (text) =>
      channel.send(createPipeMessage('response', id, { done: false }, { content: text })).catch(() => {}),
    heartbeat: () => channel.post(createPipeMessage('heartbeat', id)),
    used(usage) {
      const usageEntries = Object.entries(usageKeys).map(([field, key]) => [key, usage[field as keyof Usage]]);
      channel.post(createPipeMessage('heartbeat', id, Object.fromEntries(usageEntries)));
    },
    async tool({ paths, input, ...call }, callback) {
      const toolId = randomUUID();
      const requestFields = { ...call, tool_id: toolId, paths: JSON.stringify(paths), input: JSON.stringify(input) };
      if (!(await decisions.request(toolId, createPipeMessage('permission', id, requestFields), signal)))
        return { allowed: false };
      let ok = false;
      try {
        const result = await callback();
        ok = true;
        return { allowed: true, result };
      } finally {
        channel.post(createPipeMessage('tool_end', id, { tool_id: toolId, ok }));
      }
    },
  };
}

/** An agent that starts slowly receives its first prompt inline, before it has announced the `mailbox` ability. */
function readInlinePrompt({ content, metadata }: PipeMessage): { content: string; files: Attachment[] } {
  const files: Attachment[] = JSON.parse(metadata?.attachments ?? '[]');
  const text = content ?? '';
  return { content: text.slice(0, text.length - formatAttachmentList(files).length), files };
}
