import assert from 'node:assert/strict';
import { once } from 'node:events';
import { type ChannelOptions, openChannel, openJsonRpc } from '@llmorch/transport-pipe';
import { createLanguageInvariants } from '../fixtures.ts';
import { getOutcomeCode, type InvariantContext, type Invariants } from '../invariant-context.ts';

/** Opens a channel to `cat`, which echoes every message. */
function openLoopbackChannel(context: InvariantContext, options: Partial<ChannelOptions> = {}) {
  const { stdin, stdout } = context.spawnProcess('cat');
  return { stdin, stdout, channel: openChannel({ input: stdout, output: stdin, ...options }) };
}

export const pipe: Invariants = {
  ...createLanguageInvariants('pipe/round-trip-byte-by-byte', async ({ question, answer, value }, context) => {
    const { stdin, stdout, channel } = openLoopbackChannel(context);
    const sent = [{ question }, { answer, value }];
    const received: object[] = [];
    channel.listen((message) => received.push(message));
    for (const byte of Buffer.from(sent.map((message) => `${JSON.stringify(message)}\n`).join(''))) {
      stdin.write(Buffer.of(byte));
      await once(stdout, 'data');
    }
    assert.deepEqual(received, sent);
  }),

  async 'pipe/non-json-output-drops-no-message'(context) {
    const received: unknown[] = [];
    const { stdin, channel } = openLoopbackChannel(context, { onNoise: (text) => received.push(text) });
    channel.listen((message) => received.push(message));
    stdin.end('Starting\nLoading...{"n":1}\n{"n":2}');
    await once(channel.closed, 'abort');
    assert.deepEqual(received, ['Starting', 'Loading...', { n: 1 }, { n: 2 }]);
  },

  async 'pipe/limits-line-length'(context) {
    const { channel } = openLoopbackChannel(context, { maxLineBytes: 100 });
    await channel.send({ text: 'x'.repeat(100) });
    assert.equal(await getOutcomeCode(channel.receive()), 'response_too_large');
  },

  async 'pipe/matches-replies-by-id'(context) {
    let resolveFirstReply = () => {};
    const first = new Promise<object>((resolve) => (resolveFirstReply = () => resolve({ to: 'first' })));
    const onRequest = (method: string) => (method === 'first' ? first : { to: method });
    const rpc = openJsonRpc(openLoopbackChannel(context).channel, {
      onRequest,
      onNotification() {},
      onUnmatchedMessage() {},
    });
    const replies = [rpc.request('first'), rpc.request('second')];
    await Promise.race(replies);
    resolveFirstReply();
    assert.deepEqual(await Promise.all(replies), [{ to: 'first' }, { to: 'second' }]);
  },
};
