import { constants } from 'node:fs';
import { open } from 'node:fs/promises';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createInputError, limits, type MailboxFile, type Message, mailboxFileSchema } from '@llmorch/protocol';
import { describeValidationError, detectTextEncoding } from '@llmorch/runtime';
import { message } from './messages.ts';

export interface SharedFile {
  /** Relative to the `shared` directory. */
  path: string;
  name: string;
  mimeType: string;
  size: number;
}

export interface MailboxMessage {
  id: string;
  /** By convention `instruction`, `result` or `artifact`. */
  type: string;
  content: string;
  attachments: SharedFile[];
  metadata: Record<string, string>;
  /** An RFC 3339 string, because a `Date` has no nanosecond precision. */
  createdAt: string;
}

/** `id` defaults to a random UUID, and `createdAt` to the current time. */
export type NewMessage = Partial<MailboxMessage> & { type: string };

type InvalidFile = { problem: Message };

const MAX_ID_BYTES = 200;
// Some writers are not atomic, so a file with invalid JSON is read again until its mtime is this old.
const PARTIAL_WRITE_TIMEOUT_MS = 1000;
const createTooLargeMessage = () => message('mailbox.tooLarge', { limit: limits.lineBytes });

export function toFileName(id: string): string {
  if (typeof id === 'string' && /^[^/\\\0\p{Cs}]+$/u.test(id) && Buffer.byteLength(id) <= MAX_ID_BYTES)
    return `${id}.json`;
  throw createInputError(message('mailbox.badId', { id: JSON.stringify(id), limit: MAX_ID_BYTES }));
}

export function encodeMessage({ id, type, content, attachments, metadata, createdAt }: NewMessage): string {
  const file = {
    id,
    type: type ?? '',
    content,
    attachments: attachments?.map(({ path, mimeType, name, size }) => ({ path, mime_type: mimeType, name, size })),
    metadata,
    created_at: createdAt,
  };
  const createValidationError = (problem: Message) => createInputError(message('mailbox.badMessage', { problem }));
  const { error } = mailboxFileSchema.safeParse(file);
  if (error) throw createValidationError(describeValidationError(error, file));
  const json = JSON.stringify(file, null, 2);
  if (Buffer.byteLength(json) > limits.lineBytes) throw createValidationError(createTooLargeMessage());
  return json;
}

/** Returns the message at `path`, `{ problem }` if the file is invalid, or `undefined` if it does not exist. */
export async function readMessage(path: string): Promise<MailboxMessage | InvalidFile | undefined> {
  for (;;) {
    const file = await readRegularFile(path);
    if (!file || 'problem' in file) return file;
    let json: unknown;
    try {
      json = JSON.parse(new TextDecoder(detectTextEncoding(file.bytes)).decode(file.bytes));
    } catch {
      if (Math.abs(Date.now() - file.modifiedAt) >= PARTIAL_WRITE_TIMEOUT_MS)
        return { problem: message('mailbox.notJson') };
      await sleep(PARTIAL_WRITE_TIMEOUT_MS / 20);
      continue;
    }
    const { data, error } = mailboxFileSchema.safeParse(json);
    return error ? { problem: describeValidationError(error, json) } : decodeMessage(data, basename(path, '.json'));
  }
}

async function readRegularFile(path: string): Promise<{ bytes: Buffer; modifiedAt: number } | InvalidFile | undefined> {
  try {
    // Without O_NONBLOCK, opening a named pipe blocks until it has a writer.
    await using handle = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const stats = await handle.stat();
    if (!stats.isFile()) return { problem: message('mailbox.notFile') };
    if (stats.size > limits.lineBytes) return { problem: createTooLargeMessage() };
    const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(stats.size));
    return { bytes: buffer.subarray(0, bytesRead), modifiedAt: stats.mtimeMs };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return undefined;
    if (code === 'ELOOP' || code === 'ENXIO') return { problem: message('mailbox.notFile') };
    throw error;
  }
}

function decodeMessage(file: MailboxFile, fileId: string): MailboxMessage {
  return {
    id: file.id || fileId,
    type: file.type ?? '',
    content: file.content ?? '',
    attachments: (file.attachments ?? []).map(({ path, name, mime_type, size }) => ({
      path: path ?? '',
      name: name ?? '',
      mimeType: mime_type ?? '',
      size: size ?? 0,
    })),
    metadata: file.metadata ?? {},
    createdAt: file.created_at ?? '0001-01-01T00:00:00Z',
  };
}
