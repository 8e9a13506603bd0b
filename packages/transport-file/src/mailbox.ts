import type { LlmorchError } from '@llmorch/protocol';
import { rejectUnknownKeys } from '@llmorch/runtime';
import { Box } from './box.ts';
import { SessionDirectory } from './session-directory.ts';
import { SharedDirectory } from './shared.ts';

export interface MailboxOptions {
  /** Called for each file moved to `corrupt/`. If unset, only the call that read the file rejects. */
  onCorrupt?: (error: LlmorchError) => void;
}

export interface Mailbox extends AsyncDisposable {
  /** The absolute path of the session directory. */
  readonly path: string;
  readonly inbox: Omit<Box, 'releaseAllClaims'>;
  readonly outbox: Omit<Box, 'releaseAllClaims'>;
  readonly shared: SharedDirectory;
  /** Rejects pending `claim` calls and releases active claims. Deletes no files. */
  close(): Promise<void>;
  /** Closes the mailbox and deletes its files, and the session directory if it is then empty. */
  destroy(): Promise<void>;
}

/** Opens the mailbox in `directory`, and creates missing subdirectories. Multiple processes may open it at once. */
export async function openMailbox(directory: string, options: MailboxOptions = {}): Promise<Mailbox> {
  const { onCorrupt } = rejectUnknownKeys(options, { onCorrupt: true }, 'openMailbox');
  const session = await SessionDirectory.open(directory);
  const inbox = new Box({ session, box: 'inbox', onCorrupt });
  const outbox = new Box({ session, box: 'outbox', onCorrupt });
  const closeMailbox = async () => {
    session.close();
    await Promise.all([inbox.releaseAllClaims(), outbox.releaseAllClaims()]);
  };
  return {
    path: session.root,
    inbox,
    outbox,
    shared: new SharedDirectory(session),
    close: closeMailbox,
    destroy: () => closeMailbox().finally(() => session.remove()),
    [Symbol.asyncDispose]: closeMailbox,
  };
}
