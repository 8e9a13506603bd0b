import { randomUUID } from 'node:crypto';
import type { DriverConversation, TurnInput } from '@llmorch/adapter-base';
import { canWrite } from '@llmorch/permissions';
import { type ConversationSettings, LlmorchError, type PipeMessage } from '@llmorch/protocol';
import type { PipeConnection } from './connection.ts';
import { message } from './messages.ts';
import { sendPayload } from './payload.ts';
import { sendPrompt } from './request.ts';
import { createPipeMessage, exceedsInlineLimit, formatAttachmentList, type MetadataFields } from './wire.ts';

export function openConversation(connection: PipeConnection, settings: ConversationSettings): DriverConversation {
  const { channel, provider, retire } = connection.context;
  const { abilities, supportsResume } = connection;
  const conversation = settings.resume ?? randomUUID();
  const fields = toFields(conversation, settings);
  const requestIdsWithFiles: string[] = [];

  async function toPrompt(id: string, { text, attachments }: TurnInput): Promise<PipeMessage> {
    if ((attachments.length > 0 || exceedsInlineLimit(text)) && (await abilities.waitForAbility('mailbox'))) {
      requestIdsWithFiles.push(id);
      await sendPayload(await connection.getMailbox(), 'inbox', id, { content: text, files: attachments });
      return createPipeMessage('prompt', id, { ...fields, mailbox: id });
    }
    const attachmentsJson = attachments.length > 0 ? JSON.stringify(attachments) : undefined;
    const image = attachments.find(({ mimeType }) => mimeType.startsWith('image/'));
    const body = { content: text + formatAttachmentList(attachments), image_path: image?.path };
    return createPipeMessage('prompt', id, { ...fields, attachments: attachmentsJson }, body);
  }

  return {
    id: supportsResume ? conversation : undefined,
    async turn(input, turn) {
      const id = randomUUID();
      const prompt = await toPrompt(id, input);
      const hasUnreportedEffects =
        canWrite({ ...settings, onPermission: undefined }) && !(await abilities.waitForAbility('tools'));
      turn.signal.throwIfAborted();
      if (hasUnreportedEffects) {
        // The agent may edit files without reporting it. Record a side effect, so failover does not repeat the task.
        turn.emit({ type: 'tool_start', tool: { id, name: provider, kind: 'other' } });
        turn.emit({ type: 'tool_end', id, ok: true });
      }
      const { answer, hasText } = await sendPrompt(connection, id, prompt, turn);
      if (answer.artifacts?.length) requestIdsWithFiles.push(id);
      else if (hasUnreportedEffects && !hasText)
        throw new LlmorchError('empty_response', message('turn.empty', { provider }));
      return answer;
    },
    async close() {
      // Without the `conversations` ability, only a new process guarantees that no state of this conversation remains.
      if (!abilities.has('conversations')) return retire();
      channel.post(createPipeMessage('close', undefined, { conversation }));
      for (const id of requestIdsWithFiles) await (await connection.getMailbox()).shared.remove(id);
    },
  };
}

function toFields(conversation: string, settings: ConversationSettings): MetadataFields {
  const { cwd, permissions, model, systemPrompt, mcpServers, resume, trustProject } = settings;
  return {
    conversation,
    cwd,
    permissions,
    model,
    system_prompt: systemPrompt,
    mcp_servers: Object.keys(mcpServers).length > 0 ? JSON.stringify(mcpServers) : undefined,
    resume: resume === undefined ? undefined : true,
    trust_project: trustProject || undefined,
  };
}
