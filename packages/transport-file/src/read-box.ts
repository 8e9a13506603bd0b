import { randomUUID } from 'node:crypto';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { LlmorchError, type Message } from '@llmorch/protocol';
import { type MailboxMessage, readMessage } from './message-file.ts';
import { message } from './messages.ts';
import { ignoreErrorCodes, type SessionDirectory } from './session-directory.ts';
import { toEpochNanoseconds } from './time.ts';

export interface BoxContext {
  readonly session: SessionDirectory;
  readonly box: 'inbox' | 'outbox';
  readonly onCorrupt?: (error: LlmorchError) => void;
}

const MAX_CONCURRENT_READS = 16;

/** Returns `mapMessage` of each message in `names`, oldest first. Reports invalid files, moved to `corrupt/`. */
export async function readBox<Item>(
  { session, box, onCorrupt }: BoxContext,
  names: readonly string[],
  mapMessage: (mailboxMessage: MailboxMessage, name: string) => Item,
): Promise<Item[]> {
  const directory = await session.resolvePath(box);
  const pendingNames = names.filter((name) => name.endsWith('.json'));
  const entries: { timestamp: bigint; name: string; item: Item }[] = [];
  const corruptFiles: { path: string; problem: Message }[] = [];

  async function readPendingFiles(): Promise<void> {
    for (let name = pendingNames.pop(); name !== undefined; name = pendingNames.pop()) {
      const parsed = await readMessage(join(directory, name));
      if (parsed && 'problem' in parsed) {
        const path = join(await session.createDirectory(box, 'corrupt', randomUUID()), name);
        const wasMoved = await rename(join(directory, name), path).then(() => true, ignoreErrorCodes('ENOENT'));
        if (wasMoved) corruptFiles.push({ path, problem: parsed.problem });
      } else if (parsed)
        entries.push({ timestamp: toEpochNanoseconds(parsed.createdAt), name, item: mapMessage(parsed, name) });
    }
  }
  await Promise.all(pendingNames.slice(0, MAX_CONCURRENT_READS).map(readPendingFiles));

  for (const file of corruptFiles) {
    const count = onCorrupt ? 1 : corruptFiles.length;
    const error = new LlmorchError('protocol', message('mailbox.corrupt', { ...file, count }));
    if (!onCorrupt) throw error;
    onCorrupt(error);
  }
  return entries
    .sort((a, b) => Number(a.timestamp - b.timestamp) || (a.name < b.name ? -1 : 1))
    .map(({ item }) => item);
}
