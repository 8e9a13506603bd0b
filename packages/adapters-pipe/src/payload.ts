import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { type Attachment, LlmorchError } from '@llmorch/protocol';
import type { Mailbox, SharedContent } from '@llmorch/transport-file';
import { message } from './messages.ts';

/** A file to send, as either its `content` or the `path` of an existing file. */
export type OutgoingFile = { mimeType?: string } & (
  | { name: string; content: SharedContent }
  | { name?: string; path: string }
);

/** The part of a prompt or a response that is transferred through the mailbox. */
interface Payload<File> {
  content: string;
  files: readonly File[];
}

type BoxName = 'inbox' | 'outbox';

export async function sendPayload(
  mailbox: Mailbox,
  box: BoxName,
  id: string,
  { content, files }: Payload<OutgoingFile>,
) {
  const attachments = [];
  for (const [index, file] of files.entries()) {
    const name = basename('path' in file ? (file.name ?? file.path) : file.name);
    const bytes = 'path' in file ? readFileLazily(file.path) : file.content;
    attachments.push(await mailbox.shared.write(`${id}/${box}-${index}/${name}`, bytes, file.mimeType));
  }
  await mailbox[box].send({ id, type: box === 'inbox' ? 'instruction' : 'result', content, attachments });
}

export async function receivePayload(mailbox: Mailbox, box: BoxName, id: string): Promise<Payload<Attachment>> {
  const claim = await mailbox[box].tryClaim(id);
  if (!claim) throw new LlmorchError('protocol', message('pipe.missingMessage', { id: JSON.stringify(id) }));
  await claim.ack();
  const { content, attachments } = claim.message;
  const files = [];
  for (const { path, name, mimeType, size } of attachments.filter(({ path }) => path !== '')) {
    files.push({
      path: await mailbox.shared.locate(path),
      // Sanitize `name`, because the receiver may join it to a directory path.
      name: /^\.{0,2}$|[/\\\0]/.test(name) ? basename(path) : name,
      mimeType: mimeType || 'application/octet-stream',
      size,
    });
  }
  return { content, files };
}

/** Opens `path` on the first read, because a stream error with no listener would crash the process. */
async function* readFileLazily(path: string): AsyncIterable<Uint8Array> {
  yield* createReadStream(path);
}
