import { readFile } from 'node:fs/promises';
import { type Attachment, createInputError, getErrorMessage, type TurnRequest } from '@llmorch/protocol';
import type { Adapter, DriverConversation, TurnInput } from '../adapter.ts';
import { message } from '../messages.ts';

const IMAGE_MIME_PATTERN = /^image\/(png|jpeg|gif|webp)$/;

/** Loads image attachments, and appends file paths and `schema` to the prompt unless the driver supports them. */
export async function toTurnInput(
  { prompt, attachments = [], schema }: TurnRequest,
  adapter: Adapter,
  conversation: DriverConversation,
): Promise<TurnInput> {
  const unhandledAttachments = adapter.takesAttachments ? [] : attachments;
  const files = unhandledAttachments.filter(({ mimeType }) => !IMAGE_MIME_PATTERN.test(mimeType));
  const enforcedSchema = schema && conversation.enforces?.(schema) ? schema : undefined;
  const parts = [prompt];
  if (files.length > 0) {
    parts.push(`Attached files, to read as needed:\n${files.map(({ path }) => JSON.stringify(path)).join('\n')}`);
  }
  if (schema && !enforcedSchema) {
    parts.push(`Make your final message only a JSON value that meets this JSON Schema:\n${JSON.stringify(schema)}`);
  }
  return {
    text: parts.join('\n\n'),
    images: await Promise.all(
      unhandledAttachments.filter(({ mimeType }) => IMAGE_MIME_PATTERN.test(mimeType)).map(loadImage),
    ),
    files: files.map(({ path }) => path),
    attachments: adapter.takesAttachments ? attachments : [],
    schema: enforcedSchema,
  };
}

async function loadImage({ path, mimeType }: Attachment): Promise<TurnInput['images'][number]> {
  try {
    return { mimeType, base64: await readFile(path, 'base64') };
  } catch (cause) {
    const errorMessage = message('attachment.unreadable', { path, detail: getErrorMessage(cause) });
    throw createInputError(errorMessage, { cause });
  }
}
