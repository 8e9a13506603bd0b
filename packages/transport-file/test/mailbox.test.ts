import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { LlmorchError } from '@llmorch/protocol';
import * as fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { type MailboxOptions, openMailbox } from '../src/index.ts';

const vectors = new URL('vectors/', import.meta.url);
const createTempDirectory = () => fs.mkdtempSync(join(tmpdir(), 'mailbox-'));
const getIds = (messages: { id: string }[]) => messages.map(({ id }) => id);

async function openTestMailbox(directory = createTempDirectory(), options?: MailboxOptions) {
  const mailbox = await openMailbox(directory, options);
  onTestFinished(() => mailbox.close());
  return mailbox;
}

describe('the files of the Go module', () => {
  const openVectors = () => {
    const directory = createTempDirectory();
    fs.cpSync(new URL('mailbox', vectors), directory, { recursive: true });
    return openTestMailbox(directory);
  };

  it('are listed in order to the nanosecond, across time zones', async () => {
    const { inbox, outbox, shared } = await openVectors();
    const listed = {
      inbox: getIds(await inbox.list()),
      outbox: getIds(await outbox.list()),
      shared: await shared.list(),
    };
    expect(listed).toEqual(JSON.parse(fs.readFileSync(new URL('mailbox-order.json', vectors), 'utf8')));
    expect(await buffer(await shared.read('data/波.bin'))).toHaveLength(5);
    expect((await inbox.claim()).message).toMatchObject({ id: 'c-ja', content: '潮位を確認' });
  });

  it('are written back with the same fields', async () => {
    const [source, copy] = [await openVectors(), await openTestMailbox()];
    for (const box of ['inbox', 'outbox'] as const) {
      for (const message of await source[box].list()) {
        await copy[box].send(message);
        const readMessageJson = (root: string) =>
          JSON.parse(fs.readFileSync(join(root, box, `${message.id}.json`), 'utf8'));
        expect(readMessageJson(copy.path)).toEqual({
          content: '',
          attachments: [],
          metadata: {},
          ...readMessageJson(source.path),
        });
      }
    }
  });

  it.each([
    { metadata: { count: 1 } },
    { createdAt: '2026-03-01T12:00:00' },
    { createdAt: '2026-03-01T12:00Z' },
    { createdAt: '2026-02-30T12:00:00Z' },
    { createdAt: '2026-03-01t12:00:00z' },
    { attachments: [{ size: 1.5 }] },
    { id: '' },
    { id: '../up' },
  ])('never include %j, which its reader rejects', async (fields) => {
    const { inbox } = await openTestMailbox();
    await expect(inbox.send({ type: 'result', ...(fields as object) })).rejects.toMatchObject({
      code: 'invalid_input',
    });
  });

  it('are read completely even if written non-atomically', async () => {
    const { inbox, path } = await openTestMailbox();
    fs.writeFileSync(join(path, 'inbox/slow.json'), '{"id":');
    setTimeout(() => fs.appendFileSync(join(path, 'inbox/slow.json'), '"slow"}'), 20);
    expect(getIds(await inbox.list())).toEqual(['slow']);
  });
});

describe('messages', () => {
  it('keep their send order, even within a millisecond', async () => {
    const { outbox } = await openTestMailbox();
    const sentIds = await Promise.all(Array.from({ length: 50 }, () => outbox.send({ type: 'result' })));
    expect(getIds(await outbox.list())).toEqual(sentIds);
  });

  it('are not replaced by a duplicate id, even while claimed', async () => {
    const { inbox } = await openTestMailbox();
    await inbox.send({ id: 'a', type: 'result', content: 'first' });
    await inbox.claim();
    await expect(inbox.send({ id: 'a', type: 'result' })).rejects.toMatchObject({ messageId: 'mailbox.duplicate' });
    expect(await inbox.list()).toMatchObject([{ content: 'first' }]);
  });

  it('can be claimed again after release, and a stale claim cannot delete them', async () => {
    const [first, id] = [await openTestMailbox(), 'a'];
    const second = await openTestMailbox(first.path);
    await first.inbox.send({ id, type: 'result' });
    const stale = await first.inbox.claim();
    expect(await second.inbox.tryClaim(id)).toBeUndefined();
    await stale.release();
    await second.inbox.claim();
    await stale.ack();
    await second.close();
    await (await first.inbox.claim()).ack();
    expect(await first.inbox.list()).toEqual([]);
  });

  it('are claimed by tryClaim: by id, or the oldest unclaimed, with ties ordered by name', async () => {
    const first = await openTestMailbox();
    const { inbox } = await openTestMailbox(first.path);
    for (const id of ['d', 'b', 'a', 'c']) await inbox.send({ id, type: 'result', createdAt: '2026-03-01T12:00:00Z' });
    const tryClaimId = async (id?: string) => (await inbox.tryClaim(id))?.message.id;
    await first.inbox.tryClaim('a');
    expect([
      await tryClaimId('c'),
      await tryClaimId('e'),
      await tryClaimId(),
      await tryClaimId(),
      await tryClaimId(),
    ]).toEqual(['c', undefined, 'b', 'd', undefined]);
    // `tryClaim` with a missing id must not leave that id locked.
    await inbox.send({ id: 'e', type: 'result' });
    expect(await tryClaimId()).toBe('e');
  });

  it('are delivered to exactly one of several concurrent consumers', async () => {
    const { inbox, path } = await openTestMailbox();
    await inbox.send({ id: 'a', type: 'result' });
    const consumers = await Promise.all(Array.from({ length: 8 }, () => openTestMailbox(path)));
    const claims = await Promise.all(consumers.map((consumer) => consumer.inbox.tryClaim('a')));
    expect(claims.filter(Boolean)).toHaveLength(1);
    expect(fs.readdirSync(join(path, '.mailbox/drafts'))).toEqual([]);
  });

  it('are not reported as duplicates on a file system error', async () => {
    const { inbox, path } = await openTestMailbox();
    fs.rmSync(join(path, 'inbox'), { recursive: true });
    await expect(inbox.send({ type: 'result' })).rejects.toMatchObject({ messageId: 'mailbox.failed' });
  });

  it('resolve pending claims without a timer', async () => {
    const { inbox, path } = await openTestMailbox();
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const pending = [inbox.claim(), inbox.claim()];
    const sender = await openTestMailbox(path);
    for (const id of ['a', 'b']) await sender.inbox.send({ id, type: 'result' });
    expect(getIds((await Promise.all(pending)).map(({ message }) => message)).sort()).toEqual(['a', 'b']);
  });

  it('are no longer awaited after an abort or a close', async () => {
    const { inbox, close } = await openTestMailbox();
    const closed = expect(inbox.claim()).rejects.toMatchObject({ code: 'closed' });
    await expect(inbox.claim({ signal: AbortSignal.timeout(20) })).rejects.toMatchObject({ code: 'cancelled' });
    await close();
    await closed;
  });

  it('are decoded with a byte order mark, as UTF-8 or UTF-16', async () => {
    const { inbox, path } = await openTestMailbox();
    fs.writeFileSync(join(path, 'inbox/a.json'), '\ufeff{"content":"ž"}\r\n');
    fs.writeFileSync(join(path, 'inbox/b.json'), '\ufeff{"content":"ž","metadata":null}', 'utf16le');
    expect(await inbox.list()).toMatchObject([
      { id: 'a', content: 'ž' },
      { id: 'b', content: 'ž' },
    ]);
  });

  it('that are corrupt are quarantined and reported', async () => {
    const { inbox, path } = await openTestMailbox();
    await inbox.send({ id: 'good', type: 'result' });
    fs.writeFileSync(join(path, 'inbox/torn.json'), '{"id":');
    const error = await inbox.list().catch((thrown) => thrown);
    expect(error).toMatchObject({ messageId: 'mailbox.corrupt' });
    expect(fs.readFileSync(error.params.path, 'utf8')).toBe('{"id":');

    const onCorrupt = vi.fn();
    fs.writeFileSync(join(path, 'inbox/odd.json'), '{"id":1}');
    fs.symlinkSync('good.json', join(path, 'inbox/link.json'));
    expect(getIds(await (await openTestMailbox(path, { onCorrupt })).inbox.list())).toEqual(['good']);
    expect(onCorrupt).toHaveBeenCalledTimes(2);
  });

  // Listing the directory again for each message would exceed the test timeout.
  it('are listed, claimed and awaited in linear time when there are 10,000', { timeout: 240_000 }, async () => {
    const { inbox, path } = await openTestMailbox();
    const writeMessageFile = (id: number) =>
      fs.writeFileSync(join(path, `inbox/${id}.json`), JSON.stringify({ created_at: new Date(id) }));
    const allIds = Array.from({ length: 10_000 }, (_, id) => id);
    allIds.slice(0, 9000).forEach(writeMessageFile);
    const claimed = [];
    for (const id of allIds) {
      const pending = inbox.claim();
      if (id >= 9000) writeMessageFile(id);
      claimed.push((await pending).message);
    }
    expect(getIds(claimed)).toEqual(allIds.map(String));
    expect(await inbox.list()).toEqual(claimed);
  });
});

describe('the session directory', () => {
  it('is private, even if another writer created it', async () => {
    const directory = createTempDirectory();
    fs.mkdirSync(join(directory, 'inbox'), { mode: 0o755 });
    await (await openTestMailbox(directory)).shared.write('a/v1..2.txt', 'text');
    const modes = ['inbox', 'shared/a', 'shared/a/v1..2.txt'].map(
      (name) => fs.statSync(join(directory, name)).mode & 0o777,
    );
    expect(modes).toEqual([0o700, 0o700, 0o600]);
  });

  it('removes a shared file, directory or link, and locates only regular files', async () => {
    const [{ shared, path }, outsideDirectory] = [await openTestMailbox(), createTempDirectory()];
    for (const name of ['keep', 'a/b/c', 'a/d', 'e/f']) await shared.write(name, 'x');
    fs.symlinkSync(outsideDirectory, join(path, 'shared/link'));
    for (const name of ['a', 'absent'])
      await expect(shared.locate(name)).rejects.toMatchObject({ messageId: 'mailbox.missing' });
    for (const name of ['a/b/c', 'e', 'link', 'absent']) await shared.remove(name);
    expect(fs.readdirSync(join(path, 'shared'), { recursive: true }).sort()).toEqual(['a', 'a/b', 'a/d', 'keep']);
    expect(fs.existsSync(outsideDirectory)).toBe(true);
  });

  it('can be opened again during a write', async () => {
    const { shared, path } = await openTestMailbox();
    async function* generateWithReopen() {
      yield 'high ';
      await openTestMailbox(path);
      yield 'tide';
    }
    await shared.write('a', generateWithReopen());
    expect(await text(await shared.read('a'))).toBe('high tide');
  });

  it('keeps the old file when a write fails partway', async () => {
    const { shared } = await openTestMailbox();
    expect(await shared.write('a/b', 'old', 'text/plain')).toEqual({
      path: 'a/b',
      name: 'b',
      mimeType: 'text/plain',
      size: 3,
    });
    async function* generateThenThrow() {
      yield 'new';
      throw new Error('cut');
    }
    await expect(shared.write('a/b', generateThenThrow())).rejects.toThrow(LlmorchError);
    expect(await text(await shared.read('a/b'))).toBe('old');
    expect(await shared.list('a')).toEqual(['a/b']);
  });

  it('cannot be escaped by any name or link, in reads, writes or cleanup', async () => {
    const outsideDirectory = createTempDirectory();
    const directory = join(outsideDirectory, 'session');
    fs.writeFileSync(join(outsideDirectory, 'secret'), 'secret');
    const segment = fc.constantFrom(
      '..',
      '.',
      '',
      'a',
      'out',
      'link',
      'secret',
      'v1..2',
      '..\\',
      '\0',
      outsideDirectory,
    );
    const names = fc.array(fc.oneof({ arbitrary: segment, weight: 9 }, fc.string()), { minLength: 1, maxLength: 4 });
    const ignoreLlmorchError = <T>(promise: Promise<T>) =>
      promise.catch((error) => void expect(error).toBeInstanceOf(LlmorchError));
    await fc.assert(
      fc.property(names, async (segments) => {
        const name = segments.join('/');
        const { shared, inbox, destroy } = await openMailbox(directory);
        fs.symlinkSync(outsideDirectory, join(directory, 'shared/out'));
        fs.symlinkSync(join(outsideDirectory, 'secret'), join(directory, 'shared/link'));
        expect(await ignoreLlmorchError(shared.read(name).then(text))).toBeUndefined();
        expect((await ignoreLlmorchError(shared.list(name))) ?? []).toEqual([]);
        await ignoreLlmorchError(shared.write(name, 'written'));
        await ignoreLlmorchError(inbox.send({ id: name, type: 'result' }));
        await ignoreLlmorchError(shared.remove(name));
        await destroy();
        expect(fs.readdirSync(outsideDirectory)).toEqual(['secret']);
        expect(fs.readFileSync(join(outsideDirectory, 'secret'), 'utf8')).toBe('secret');
      }),
      { examples: [[['out', 'secret']], [['link']], [['out']], [['..', '..', 'secret']]] },
    );
  });

  it('rejects a box replaced by a symbolic link, and deletes only mailbox files', async () => {
    const [{ inbox, path, destroy }, outsideDirectory] = [await openTestMailbox(), createTempDirectory()];
    fs.writeFileSync(join(outsideDirectory, 'a.json'), '{}');
    fs.writeFileSync(join(path, 'notes.txt'), '');
    fs.rmdirSync(join(path, 'inbox'));
    fs.symlinkSync(outsideDirectory, join(path, 'inbox'));
    for (const runOperation of [
      () => inbox.list(),
      () => inbox.claim(),
      () => inbox.send({ type: '' }),
      () => openMailbox(path),
    ]) {
      await expect(runOperation()).rejects.toMatchObject({ code: 'not_allowed' });
    }
    await destroy();
    expect([fs.readdirSync(outsideDirectory), fs.readdirSync(path)]).toEqual([['a.json'], ['notes.txt']]);
  });
});
