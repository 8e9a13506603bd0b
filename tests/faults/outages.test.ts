import { describe, it } from 'vitest';
import { wires } from '../../tooling/fakes.ts';
import { createHarness } from './harness.ts';

const HOUR_MS = 3_600_000;
const QUOTA_EXHAUSTED = { fail: 'quota', retryAfter: 5 * 3600 } as const;
const CRASH = [{ stderr: 'cannot load libfoo\n' }, { exit: 1 }] as const;
const createIndexStrings = (count: number) => Array.from({ length: count }, (_, index) => `${index}`);

describe.concurrent.each(wires)('a provider on %s', (wire) => {
  it.for([
    ['quota', QUOTA_EXHAUSTED],
    ['authentication', { fail: 'auth' }],
  ] as const)('receives no more of 200 queued tasks after a %s failure', async ([, failure], { expect }) => {
    await using harness = createHarness(wire, { everyTurn: [failure], backup: true });
    const replies = await Promise.all(createIndexStrings(200).map((text) => harness.runActs([text])));
    expect(replies.map(({ text, provider }) => [text, provider])).toEqual(
      createIndexStrings(200).map((text) => [text, 'backup']),
    );
    expect(harness.countFakeAttempts()).toBeGreaterThan(0);
    expect(harness.countFakeAttempts()).toBeLessThanOrEqual(4);
  });

  it('rejects every waiter with the cause if every start crashes, and spawns at most 12 processes', async ({
    expect,
  }) => {
    await using harness = createHarness(wire, { atStart: CRASH });
    const errors = await Promise.all(
      createIndexStrings(100).map((text) => harness.runActs([text]).catch((error: unknown) => error)),
    );
    const crash = { code: 'crashed', message: expect.stringContaining('cannot load libfoo') };
    expect(errors).toMatchObject(errors.map(() => crash));
    expect(harness.agents.snapshot().providers[0]?.state).toBe('open');
    expect(harness.fake.processes().length).toBeLessThanOrEqual(12);
  });

  it('fails over to another provider if every start crashes', async ({ expect }) => {
    await using harness = createHarness(wire, { atStart: CRASH, backup: true });
    const replies = await Promise.all(createIndexStrings(100).map((text) => harness.runActs([text])));
    expect(replies.map(({ text }) => text)).toEqual(createIndexStrings(100));
    expect(harness.fake.processes().length).toBeLessThanOrEqual(12);
  });
});

// ACP cannot report the reset time of a quota.
it.concurrent.for(['claude-code', 'codex', 'pipe'] as const)(
  '200 tasks wait for a quota reset on %s, and receive the reset time',
  async (wire, { expect }) => {
    await using harness = createHarness(wire, { everyTurn: [QUOTA_EXHAUSTED] });
    const pauses = new Map<string, Date>();
    const tasks = createIndexStrings(200).map((text) =>
      harness
        .runActs([text], { onEvent: (event) => event.type === 'paused' && pauses.set(text, event.until) })
        .catch(({ code }) => code),
    );
    await expect.poll(() => pauses.size).toBe(200);
    const hours = [...pauses.values()].map((until) => Math.round((until.getTime() - Date.now()) / HOUR_MS));
    expect(new Set(hours)).toEqual(new Set([5]));
    expect(harness.countFakeAttempts()).toBeLessThanOrEqual(4);
    await harness.agents.close();
    expect(new Set(await Promise.all(tasks))).toEqual(new Set(['closed']));
  },
);

// Of the wire protocols with one process per task, only Claude Code has a handshake that marks the end of startup.
it.concurrent('starts 16 Claude Code agents that share credentials sequentially', async ({ expect }) => {
  await using harness = createHarness('claude-code', { provider: { maxConcurrent: 16 }, pool: { stagger: '1m' } });
  const processCounts: number[] = [];
  harness.agents.subscribe(
    ({ type }) => type === 'agent_started' && processCounts.push(harness.fake.processes().length),
  );
  await harness.agents.warm({ agents: 16 });
  expect(processCounts).toEqual(createIndexStrings(16).map((index) => Number(index) + 1));
});
