import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type ErrorCode, LlmorchError, message } from '@llmorch/protocol';
import { createSettings } from '@llmorch/testkit';
import { describe, expect, it } from 'vitest';
import { compareVersions } from '../src/index.ts';
import { createTestDirectory, createTestProvider, startTestAgent } from './harness.ts';

describe('versions', () => {
  const versions = { oldest: '0.10.0', newestTested: '1.2.0', upgrade: 'cli upgrade' };

  it.each(['answer', 'nameless', 'crash', 'hang'])(
    'rejects an old CLI with the startup behaviour %s',
    async (START) => {
      await expect(
        startTestAgent(createTestProvider({ versions, env: { VERSION: '0.9.3', START } })),
      ).rejects.toMatchObject({
        code: 'unsupported_version',
        message: 'cli 0.9.3 is too old: llmorch needs 0.10.0 or later. Upgrade it with "cli upgrade".',
      });
    },
  );

  it('reports crashed if a CLI with a supported version crashes', async () => {
    const provider = createTestProvider({ versions, env: { VERSION: '0.10.0', START: 'crash' } });
    await expect(startTestAgent(provider)).rejects.toMatchObject({ code: 'crashed' });
  });

  it('runs --version only once if the handshake has no version', async () => {
    const LOG = join(createTestDirectory(), 'log');
    const provider = createTestProvider({ versions, env: { VERSION: '1.0.0', START: 'nameless', LOG } });
    await startTestAgent(provider);
    await startTestAgent(provider);
    expect(readFileSync(LOG, 'utf8').match(/--version/g)).toHaveLength(1);
  });

  it.each([
    ['1.2.0', undefined],
    ['1.10.0-beta.1', '1.2.0'],
  ])('reports in the diagnosis whether version %s is untested', async (VERSION, newestTested) => {
    const diagnosis = await createTestProvider({ versions, env: { VERSION } }).diagnose();
    expect([diagnosis.loggedIn, diagnosis.newestTested]).toEqual([true, newestTested]);
  });

  it('sorts versions numerically, with prereleases before their release', () => {
    const ordered = ['0.9', '0.10.0-alpha.9', '0.10.0-alpha.34', '0.10.0', '0.10.1', '1.0.0'];
    expect(ordered.toReversed().sort(compareVersions)).toEqual(ordered);
    expect([compareVersions('0.0.0-dev', '1.0'), compareVersions('local', '1.0')]).toEqual([NaN, NaN]);
  });
});

it('awaits the finishBeforeStop callback before stopping the CLI', async () => {
  let saved = false;
  const provider = createTestProvider({
    onConnect: ({ finishBeforeStop, channel }) =>
      finishBeforeStop(async () => {
        await channel.send({ after: 50 });
        await channel.receive();
        saved = true;
      }),
  });
  await (await startTestAgent(provider)).agent.stop();
  expect(saved).toBe(true);
});

it('propagates an unknown error code from a start or a turn', async () => {
  const rejectWithUnknownCode = () =>
    Promise.reject(new LlmorchError('from_the_future' as ErrorCode, message('turn.cancelled')));
  await expect(startTestAgent(createTestProvider({ connect: rejectWithUnknownCode }))).rejects.toMatchObject({
    code: 'from_the_future',
  });
  const conversation = await (
    await startTestAgent(createTestProvider({ conversation: () => ({ turn: rejectWithUnknownCode }) }))
  ).open();
  await expect(conversation.turn({ prompt: 'hi' })).rejects.toMatchObject({ code: 'from_the_future' });
});

it('steers a turn immediately after it is sent, and rejects steering with no active turn', async () => {
  let resolveTurn = (_: { text: string }) => {};
  const provider = createTestProvider({
    conversation: () => ({
      turn: () => new Promise((resolve) => (resolveTurn = resolve)),
      steer: async (text) => resolveTurn({ text }),
    }),
  });
  const conversation = await (await startTestAgent(provider)).open();
  const [reply] = await Promise.all([conversation.turn({ prompt: 'left' }), conversation.steer?.('right')]);
  expect(reply.text).toBe('right');
  await expect(conversation.steer?.('late')).rejects.toMatchObject({ code: 'invalid_input' });
});

it('gives a task a dedicated process if spends returns true, and stops it on close', async () => {
  const provider = createTestProvider({ conversationsPerAgent: 4, spends: ({ trustProject }) => trustProject });
  const getAgentKey = (trustProject: boolean) => provider.agentKey(createSettings('/', { trustProject }));
  expect(new Set([false, false, true, true].map(getAgentKey)).size).toBe(3);
  const { agent, open } = await startTestAgent(provider, { trustProject: true });
  await (await open()).close();
  await expect(agent.ended).resolves.toBeUndefined();
});
