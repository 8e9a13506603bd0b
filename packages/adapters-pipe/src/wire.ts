import type { Attachment, PipeMessage } from '@llmorch/protocol';

export const MAILBOX_VARIABLE = 'LLMORCH_MAILBOX';

/** The abilities that an agent may announce in a heartbeat. Until then it receives only prompts and `shutdown`. */
export const abilities = ['cancel', 'conversations', 'heartbeat', 'mailbox', 'tools'] as const;

/** The metadata key for each `Usage` field. */
export const usageKeys = {
  inputTokens: 'input_tokens',
  outputTokens: 'output_tokens',
  cachedInputTokens: 'cached_input_tokens',
  costUsd: 'cost_usd',
} as const;

const MAX_INLINE_BYTES = 64 * 1024;

export type MetadataFields = Record<string, string | number | boolean | undefined>;

export function exceedsInlineLimit(content: string): boolean {
  return Buffer.byteLength(content) > MAX_INLINE_BYTES;
}

/** Returns the text that is appended to the prompt if the agent has not announced the `mailbox` ability. */
export function formatAttachmentList(attachments: readonly Attachment[]): string {
  return attachments.map(({ name, mimeType, path }) => `\n[Attachment: ${name} (${mimeType}) at ${path}]`).join('');
}

/** Creates an outgoing message. `fields` are converted to strings, because readers reject other metadata values. */
export function createPipeMessage(
  type: string,
  requestId?: string,
  fields: MetadataFields = {},
  body: Pick<PipeMessage, 'content' | 'error' | 'image_path'> = {},
): PipeMessage {
  const entries = Object.entries(fields).flatMap(([key, value]) => (value === undefined ? [] : [[key, String(value)]]));
  const metadata = entries.length > 0 ? Object.fromEntries(entries) : undefined;
  return { type, ...body, metadata, timestamp: new Date().toISOString(), request_id: requestId };
}
