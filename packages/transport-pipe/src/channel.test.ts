import { once } from 'node:events';
import { PassThrough, Writable } from 'node:stream';
import { setImmediate as tick } from 'node:timers/promises';
import { LlmorchError } from '@llmorch/protocol';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type ChannelOptions, openChannel } from './channel.ts';
import { openJsonRpc, RpcError } from './json-rpc.ts';
import { message } from './messages.ts';

function createTestChannel(options: Partial<ChannelOptions> = {}) {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const noise: string[] = [];
  const channel = openChannel({ input, output, onNoise: (text) => noise.push(text), ...options });
  return { input, output, noise, channel };
}

async function readChunks(chunks: (Buffer | string)[], options?: Partial<ChannelOptions>) {
  const { input, noise, channel } = createTestChannel(options);
  const messages: object[] = [];
  const closed = once(channel.closed, 'abort');
  channel.listen((message) => messages.push(message));
  for (const chunk of chunks) input.write(chunk);
  input.end();
  await closed;
  return { messages, noise, code: channel.closed.reason.code };
}

describe('framing', () => {
  it('parses the same messages under any chunking', async () => {
    const messages = fc.array(fc.record({ text: fc.string({ unit: 'grapheme' }) }, { noNullPrototype: true }));
    const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });
    await fc.assert(
      fc.property(messages, sizes, fc.constantFrom('\n', '\r\n'), async (sent, chunkSizes, newline) => {
        const bytes = Buffer.from(sent.map((message) => JSON.stringify(message)).join(newline));
        const chunks: Buffer[] = [];
        for (let offset = 0; offset < bytes.length; offset += chunks.at(-1)?.length ?? 0) {
          chunks.push(bytes.subarray(offset, offset + (chunkSizes[chunks.length % chunkSizes.length] ?? 1)));
        }
        expect(await readChunks(chunks)).toEqual({ messages: sent, noise: [], code: 'closed' });
      }),
    );
  });

  it('extracts a nested message with braces and quotes in its strings from surrounding noise', async () => {
    const message = { a: { b: '}"}\\' }, c: '{' };
    expect(await readChunks([`Loading...${JSON.stringify(message)} done\n`])).toMatchObject({
      messages: [message],
      noise: ['Loading...', 'done'],
    });
  });

  it('stops scanning a line after 8 parse failures', async () => {
    const createLine = (failureCount: number) => `${'x {"a" '.repeat(failureCount)}x {"b":1}\n`;
    expect((await readChunks([createLine(7), createLine(8)])).messages).toEqual([{ b: 1 }]);
  });

  it('splits on the newline byte only', async () => {
    const message = { text: 'a\u2028b\u2029c\u0085d' };
    expect((await readChunks([`${JSON.stringify(message)}\n`])).messages).toEqual([message]);
  });

  it('escapes the Unicode line and paragraph separators', async () => {
    const { output, channel } = createTestChannel();
    await channel.send({ text: 'a\u2028b\u2029c' });
    expect(String(output.read())).toBe('{"text":"a\\u2028b\\u2029c"}\n');
  });

  it.each([
    ['Loading...{"a":1}', ['Loading...']],
    ['\x1b]0;title\x07{"a":1}\x1b[0m', ['\x1b]0;title\x07', '\x1b[0m']],
    ['\ufeff{"a":1}', []],
    ['warn: {"a":1} done', ['warn:', 'done']],
    ['{"torn": oops } {"a":1}', ['{"torn": oops }']],
    ['[1,2]\nnull\n\n{"a":1}', ['[1,2]', 'null']],
  ])('finds the message in %j', async (line, noise) => {
    expect(await readChunks([`${line}\n`])).toMatchObject({ messages: [{ a: 1 }], noise });
  });

  it('does not extract nested objects from a truncated message', async () => {
    const truncated = '{"type":"result","usage":{"input":1},"list":[{"a":1},{"b":2}],"te';
    expect(await readChunks([truncated])).toMatchObject({ messages: [], noise: [truncated] });
  });

  it('accepts a line of maxLineBytes and rejects a longer one, in one chunk or many', async () => {
    const line = '{"a":"xx"}';
    for (const splitChunks of [(text: string) => [text], (text: string) => [...text]]) {
      expect(
        await readChunks(splitChunks(`${line}\n${line}\n ${line}\n${line}\n`), { maxLineBytes: line.length }),
      ).toEqual({
        messages: [{ a: 'xx' }, { a: 'xx' }],
        noise: [],
        code: 'response_too_large',
      });
    }
  });
});

describe('receive', () => {
  it('loses no message to an aborted or timed-out read', async () => {
    const { input, channel } = createTestChannel();
    const controller = new AbortController();
    const cancelled = channel.receive({ signal: controller.signal });
    input.write('{"n":');
    controller.abort();
    await expect(cancelled).rejects.toMatchObject({ code: 'cancelled' });
    await expect(channel.receive({ timeoutMs: 1 })).rejects.toMatchObject({ code: 'timeout' });
    input.end('1}\n{"n":2}\n');
    expect([await channel.receive(), await channel.receive()]).toEqual([{ n: 1 }, { n: 2 }]);
    await expect(channel.receive()).rejects.toMatchObject({ code: 'closed' });
  });

  it('pauses the input while no read is pending', async () => {
    const { input, channel } = createTestChannel();
    let writeCount = 0;
    while (writeCount < 1000 && input.write(`{"n":${writeCount++},"pad":"${'x'.repeat(1000)}"}\n`)) await tick();
    expect(writeCount).toBeLessThan(200);
    for (let n = 0; n < writeCount; n++) expect(await channel.receive()).toMatchObject({ n });
  });
});

describe('send', () => {
  it('waits for a reader, and fails when the channel closes first', async () => {
    const { channel } = createTestChannel();
    const sending = channel.send({ text: 'x'.repeat(1_000_000) });
    expect(await Promise.race([sending, tick('blocked')])).toBe('blocked');
    channel.close();
    await expect(sending).rejects.toMatchObject({ code: 'closed' });
  });
});

describe('an error', () => {
  const crash = new LlmorchError('crashed', message('wire.closed'));

  it.each(['input', 'output'] as const)(
    'on the %s rejects a pending read with the result of getCloseReason',
    async (side) => {
      const connection = createTestChannel({ getCloseReason: async () => crash });
      const reading = connection.channel.receive();
      connection[side].destroy(new Error('EPIPE'));
      await expect(reading).rejects.toBe(crash);
    },
  );

  it('on the output rejects a pending send', async () => {
    const output = new Writable({ write: (_chunk, _encoding, done) => done(new Error('EPIPE')) });
    await expect(createTestChannel({ output }).channel.send({})).rejects.toMatchObject({ code: 'closed' });
  });
});

it('resolves a send once it is written, and buffers messages for a later listener', async () => {
  const { input, output, channel } = createTestChannel();
  await channel.send({ n: 0 });
  expect(String(output.read())).toBe('{"n":0}\n');
  input.write('{"n":1}\n{"n":2}\n{"n":3}\n');
  await tick();
  await expect(channel.receive({ signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'cancelled' });
  const receivedMessages = [await channel.receive()];
  channel.listen((received) => receivedMessages.push(received));
  expect(receivedMessages).toEqual([{ n: 1 }, { n: 2 }, { n: 3 }]);
});

describe('JSON-RPC', () => {
  function createRpcClient() {
    const { input, output, channel } = createTestChannel();
    const unmatched: object[] = [];
    const rpc = openJsonRpc(channel, {
      onNotification() {
        throw new Error('unreadable');
      },
      onRequest(method) {
        if (method === 'broken') throw new Error('no luck');
        return method === 'known' ? { fine: true } : undefined;
      },
      onUnmatchedMessage: (raw) => unmatched.push(raw),
    });
    return { rpc, unmatched, peer: openChannel({ input: output, output: input }), input };
  }

  it('matches responses by id, and does not treat a request as a response', async () => {
    const { rpc, peer } = createRpcClient();
    const [first, second] = [rpc.request('a'), rpc.request('b')];
    await Promise.all([peer.receive(), peer.receive()]);
    peer.post({ id: 1, method: 'known' });
    peer.post({ id: 2, method: 'unknown' });
    peer.post({ id: 2, error: { code: 7, message: 'no' } });
    peer.post({ id: 1, result: 'yes' });
    await expect(second).rejects.toEqual(new RpcError({ code: 7, message: 'no' }));
    expect(await first).toBe('yes');
    expect(await peer.receive()).toMatchObject({ id: 1, result: { fine: true } });
    expect(await peer.receive()).toMatchObject({ id: 2, error: { code: -32601 } });
  });

  it("exposes an error's code and message, and does not treat a bare id as a response", async () => {
    const { rpc, peer, unmatched } = createRpcClient();
    const [typed, bare] = [rpc.request('a'), rpc.request('b')];
    peer.post({ id: 1 });
    peer.post({ id: 1, error: { code: 7, message: 'no' } });
    peer.post({ id: 2, error: { code: 'x' } });
    await expect(typed).rejects.toMatchObject({ code: 7, message: 'no' });
    await expect(bare).rejects.toMatchObject({ code: undefined, message: '{"code":"x"}' });
    expect(unmatched).toEqual([{ id: 1 }]);
  });

  it('sends notifications and handler errors, but no request that is already cancelled', async () => {
    const { rpc, peer } = createRpcClient();
    await expect(rpc.request('a', {}, AbortSignal.abort())).rejects.toMatchObject({ code: 'cancelled' });
    rpc.notify('note', { n: 1 });
    expect(await peer.receive()).toEqual({ jsonrpc: '2.0', method: 'note', params: { n: 1 } });
    peer.post({ id: 9, method: 'broken' });
    expect(await peer.receive()).toMatchObject({ id: 9, error: { code: -32603, message: 'no luck' } });
  });

  it('never delivers a late response to the next request', async () => {
    const { rpc, peer, unmatched } = createRpcClient();
    const controller = new AbortController();
    const cancelled = rpc.request('a', {}, controller.signal);
    controller.abort();
    await expect(cancelled).rejects.toMatchObject({ code: 'cancelled' });
    const next = rpc.request('b');
    peer.post({ id: 1, result: 'late' });
    peer.post({ id: 2, result: 'own' });
    expect(await next).toBe('own');
    expect(unmatched).toEqual([{ id: 1 }]);
  });

  it('rejects pending requests when a handler throws', async () => {
    const { rpc, peer } = createRpcClient();
    const pending = rpc.request('a');
    peer.post({ method: 'note' });
    await expect(pending).rejects.toMatchObject({ code: 'protocol' });
  });
});

it('rejects an unknown option', () => {
  const options = { input: new PassThrough(), output: new PassThrough(), maxBytes: 1 };
  expect(() => openChannel(options)).toThrow('"maxBytes" is not a known field');
});
