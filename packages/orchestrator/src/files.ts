import { closeSync, openSync, readSync, realpathSync, statSync } from 'node:fs';
import { basename, extname, resolve } from 'node:path';
import { type Attachment, createInputError, getErrorMessage, limits, type Message } from '@llmorch/protocol';
import { message } from './messages.ts';

// These calls are synchronous because they take microseconds, and tasks must reach the queue in submission order.

const IMAGE_SIGNATURES = {
  'image/png': /^\x89PNG\r\n/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/gif': /^GIF8[79]a/,
  'image/webp': /^RIFF.{4}WEBP/s,
};
const NO_ATTACHMENTS = Object.freeze([]);
const IMAGE_NAME = /\.(png|jpe?g|gif|webp)$/i;
const TYPES_BY_EXTENSION: Record<string, string> = {
  '.txt': 'text/plain',
  '.log': 'text/plain',
  '.md': 'text/markdown',
  '.csv': 'text/csv',
  '.html': 'text/html',
  '.json': 'application/json',
  '.pdf': 'application/pdf',
};

export function resolveDirectory(directory = '.'): string {
  const path = runOrThrowInputError(
    () => realpathSync.native(directory),
    (reason) => message('task.noFolder', { path: directory, reason }),
  );
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw createInputError(message('task.notFolder', { path }));
  return path;
}

export function resolvePath(path: string, cwd: string, option: string): string {
  return runOrThrowInputError(
    () => realpathSync.native(resolve(cwd, path)),
    (reason) => message('task.noPath', { option, path, reason }),
  );
}

export function resolveAttachments(names: readonly string[] | undefined, cwd: string): readonly Attachment[] {
  if (!names) return NO_ATTACHMENTS;
  const attachments = [...new Set(names.map((name) => resolve(cwd, name)))].map(toAttachment);
  if (attachments.filter(isImage).reduce((sum, { size }) => sum + size, 0) > limits.turnImageBytes) {
    throw createInputError(message('task.imagesTooLarge', { limit: limits.turnImageBytes }));
  }
  return attachments;
}

export function isImage({ mimeType }: Attachment): boolean {
  return mimeType in IMAGE_SIGNATURES;
}

function toAttachment(path: string): Attachment {
  const createUnreadableMessage = (reason: string) => message('task.noAttachment', { path, reason });
  const stats = runOrThrowInputError(() => statSync(path), createUnreadableMessage);
  if (!stats.isFile()) throw createInputError(message('task.notFile', { path }));
  // Model APIs reject an image whose declared type differs from its content, and a JPEG saved as .png is common.
  const header = runOrThrowInputError(() => readHeader(path), createUnreadableMessage);
  const [imageType] = Object.entries(IMAGE_SIGNATURES).find(([, signature]) => signature.test(header)) ?? [];
  if (!imageType && IMAGE_NAME.test(path)) throw createInputError(message('task.notImage', { path }));
  if (imageType && stats.size > limits.imageBytes) {
    throw createInputError(message('task.imageTooLarge', { path, limit: limits.imageBytes }));
  }
  const mimeType = imageType ?? TYPES_BY_EXTENSION[extname(path).toLowerCase()] ?? 'application/octet-stream';
  return { path, name: basename(path), mimeType, size: stats.size };
}

function readHeader(path: string): string {
  const header = Buffer.alloc(12);
  const fileDescriptor = openSync(path, 'r');
  try {
    return header.toString('latin1', 0, readSync(fileDescriptor, header));
  } finally {
    closeSync(fileDescriptor);
  }
}

function runOrThrowInputError<T>(operation: () => T, createMessage: (reason: string) => Message): T {
  try {
    return operation();
  } catch (cause) {
    throw createInputError(createMessage((cause as NodeJS.ErrnoException).code ?? getErrorMessage(cause)), { cause });
  }
}
