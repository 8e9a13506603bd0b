import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Mailbox } from '@llmorch/transport-file';
import { corruptText, createMutantFactory, overrideMembers } from './mutant.ts';

const createTransportMutant = createMutantFactory<typeof import('@llmorch/transport-file')>('transport-file');

const createMailboxMutant = (name: string, caughtBy: string, getOverrides: (mailbox: Mailbox) => Partial<Mailbox>) =>
  createTransportMutant(
    name,
    `mailbox/${caughtBy}`,
    'openMailbox',
    (open) =>
      (...args) =>
        open(...args).then((original) => overrideMembers(original, getOverrides(original))),
  );

/** Makes `shared.write` write to the joined path without checking for traversal or symlinks. */
const bypassPathChecks = ({ path, shared }: Mailbox): Partial<Mailbox> => ({
  shared: overrideMembers(shared, {
    async write(name, content) {
      const file = join(path, 'shared', name);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, String(content));
      return shared.write('safe', content);
    },
  }),
});

export const mailbox = [
  createMailboxMutant('messages-are-corrupted', 'round-trip-between-processes', ({ inbox }) => ({
    inbox: overrideMembers(inbox, {
      send: (draft) => inbox.send({ ...draft, content: `${corruptText(draft.content ?? '')} ` }),
    }),
  })),
  createMailboxMutant('messages-sort-by-name', 'orders-to-the-nanosecond', ({ inbox }) => ({
    inbox: overrideMembers(inbox, { list: async () => (await inbox.list()).sort((a, b) => a.id.localeCompare(b.id)) }),
  })),
  createMailboxMutant('a-repeated-id-overwrites', 'rejects-a-duplicate-id', ({ path, inbox }) => ({
    inbox: overrideMembers(inbox, {
      send(draft) {
        rmSync(join(path, 'inbox', `${draft.id}.json`), { force: true });
        return inbox.send(draft);
      },
    }),
  })),
  createMailboxMutant('claims-are-not-held', 'holds-a-claim-until-the-consumer-exits', ({ inbox }) => ({
    inbox: overrideMembers(inbox, {
      claim: (options) => inbox.claim(options).then((claim) => claim.release().then(() => claim)),
    }),
  })),
  createTransportMutant(
    'corrupt-files-go-unreported',
    'mailbox/reports-a-corrupt-file',
    'openMailbox',
    (open) => (directory) => open(directory, { onCorrupt() {} }),
  ),
  createMailboxMutant('path-traversal-is-allowed', 'rejects-path-traversal', bypassPathChecks),
  createMailboxMutant('symlinks-are-followed', 'follows-no-symlink', bypassPathChecks),
  createMailboxMutant('directory-is-world-readable', 'is-private', ({ path }) => {
    chmodSync(path, 0o755);
    return {};
  }),
];
