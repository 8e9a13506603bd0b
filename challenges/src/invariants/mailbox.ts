import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { type MailboxOptions, openMailbox } from '@llmorch/transport-file';
import { createLanguageInvariants } from '../fixtures.ts';
import { getOutcomeCode, type InvariantContext, type Invariants } from '../invariant-context.ts';

async function openTestMailbox(context: InvariantContext, options?: MailboxOptions) {
  const mailbox = await openMailbox(join(context.directory, 'session'), options);
  context.defer(() => mailbox.close());
  return mailbox;
}

const getContents = (messages: { content: string }[]) => messages.map(({ content }) => content);

export const mailbox: Invariants = {
  ...createLanguageInvariants(
    'mailbox/round-trip-between-processes',
    async ({ question, answer, fileName }, context) => {
      const { path, inbox, outbox, shared } = await openTestMailbox(context);
      const file = await shared.write(fileName, answer, 'text/plain');
      await inbox.send({ type: 'instruction', content: question, attachments: [file] });
      const [{ message }] = await Promise.all([outbox.claim(), context.startScript('consumer', path, 'echo')]);
      assert.deepEqual([message.content, message.attachments], [question, [file]]);
      assert.equal(await text(await shared.read(fileName)), answer);
      assert.deepEqual(await inbox.list(), []);
    },
  ),

  async 'mailbox/orders-to-the-nanosecond'(context) {
    const { inbox } = await openTestMailbox(context);
    await inbox.send({ id: 'a', type: 'note', content: 'second', createdAt: '2026-03-01T12:00:00.000000002Z' });
    await inbox.send({ id: 'b', type: 'note', content: 'first', createdAt: '2026-03-01T13:00:00.000000001+01:00' });
    assert.deepEqual(getContents(await inbox.list()), ['first', 'second']);
  },

  async 'mailbox/rejects-a-duplicate-id'(context) {
    const { inbox } = await openTestMailbox(context);
    await inbox.send({ id: 'a', type: 'note', content: 'kept' });
    assert.equal(await getOutcomeCode(inbox.send({ id: 'a', type: 'note', content: 'lost' })), 'invalid_input');
  },

  async 'mailbox/holds-a-claim-until-the-consumer-exits'(context) {
    const { path, inbox } = await openTestMailbox(context);
    await inbox.send({ type: 'note', content: 'once' });
    const consumer = await context.startScript('consumer', path, 'hold');
    assert.equal(await inbox.tryClaim(), undefined);
    await consumer.killProcess();
    assert.equal((await inbox.tryClaim())?.message.content, 'once');
  },

  async 'mailbox/reports-a-corrupt-file'(context) {
    const corruptPaths: string[] = [];
    const { path, inbox } = await openTestMailbox(context, {
      onCorrupt: ({ params }) => corruptPaths.push(String(params.path)),
    });
    writeFileSync(join(path, 'inbox/bad.json'), '[]');
    await inbox.send({ type: 'note', content: 'good' });
    assert.deepEqual(getContents(await inbox.list()), ['good']);
    assert.deepEqual(corruptPaths.map(existsSync), [true]);
  },

  async 'mailbox/rejects-path-traversal'(context) {
    const { inbox, shared } = await openTestMailbox(context);
    assert.equal(await getOutcomeCode(shared.write('../../escaped', 'x')), 'not_allowed');
    assert.equal(await getOutcomeCode(inbox.send({ id: '../../escaped', type: 'note' })), 'invalid_input');
    assert.deepEqual(readdirSync(context.directory), ['session']);
  },

  async 'mailbox/follows-no-symlink'(context) {
    const { path, shared } = await openTestMailbox(context);
    const outside = join(context.directory, 'outside');
    mkdirSync(outside);
    writeFileSync(join(outside, 'private'), 'x');
    symlinkSync(outside, join(path, 'shared/link'));
    const attempts = [shared.locate('link/private'), shared.write('link/new', 'x'), shared.remove('link/private')];
    assert.deepEqual(await Promise.all(attempts.map(getOutcomeCode)), ['not_allowed', 'not_allowed', 'not_allowed']);
  },

  async 'mailbox/is-private'(context) {
    const { path, inbox } = await openTestMailbox(context);
    await inbox.send({ id: 'a', type: 'note' });
    const modes = ['.', 'inbox', 'shared', 'inbox/a.json'].map((name) => statSync(join(path, name)).mode & 0o777);
    assert.deepEqual(modes, [0o700, 0o700, 0o700, 0o600]);
  },
};
