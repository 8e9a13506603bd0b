import { type ErrorCode, LlmorchError, limits, message, type TaskEvent } from '@llmorch/protocol';
import { systemClock } from '@llmorch/runtime';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import {
  createDeferred,
  createError,
  createMemoryProvider,
  createTestOrchestrator,
  formatAttempts,
  getRejection,
  neverSettles,
  type ScriptedTurn,
} from './set-up.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const HOUR_MS = 3_600_000;
const advanceTime = (milliseconds: number) => vi.advanceTimersByTimeAsync(milliseconds);
const getDateAfter = (milliseconds: number) => new Date(Date.now() + milliseconds);
const sleep = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const createArray = <T>(length: number, createItem: (n: number) => T) =>
  Array.from({ length }, (_, n) => createItem(n));
const patientOptions = { patient: true };

describe('a patient task', () => {
  it.each(['rate_limited', 'quota_exhausted', 'upstream', 'crashed'] as const)(
    'fails after ten attempts on a persistent %s, and counts once against its provider',
    async (code) => {
      const onTurn = ({ prompt, agent }: ScriptedTurn) =>
        prompt === 'poison'
          ? Promise.reject(code === 'crashed' ? agent.crash() : createError(code, { retryAt: getDateAfter(1000) }))
          : sleep(100).then(() => 'ok');
      const agents = createTestOrchestrator([createMemoryProvider('a', { maxConcurrent: 2, onTurn })]);
      let pauseCount = 0;
      agents.subscribe(({ type }) => type === 'provider_paused' && pauseCount++);
      const poisoned = getRejection(agents.run('poison', patientOptions));
      const others = createArray(1, async () => {
        for (let n = 0; n < 500; n++) await agents.run('go', patientOptions);
      });
      await advanceTime(55_000);
      await Promise.all(others);
      expect(formatAttempts(await poisoned)).toEqual(Array(10).fill(`a ${code}`));
      expect(pauseCount).toBe(code === 'rate_limited' || code === 'quota_exhausted' ? 1 : 0);
    },
  );

  it.each(['upstream', 'rate_limited'] as const)('retries a brief %s error with increasing delays', async (code) => {
    const [attemptTimes, outageEnd] = [[] as number[], Date.now() + 3000];
    const onTurn = () =>
      attemptTimes.push(Date.now()) && Date.now() < outageEnd ? Promise.reject(createError(code)) : 'ok';
    const reply = createTestOrchestrator([createMemoryProvider('a', { onTurn })]).run('go', patientOptions);
    await advanceTime(10_000);
    expect((await reply).text).toBe('ok');
    const delays = attemptTimes.slice(1).map((time, n) => time - (attemptTimes[n] ?? 0));
    expect([delays.length > 3, delays[0] ?? 0, delays]).toEqual([
      true,
      expect.toSatisfy((first) => first >= 150),
      delays.toSorted((a, b) => a - b),
    ]);
  });

  it('uses no attempts during a one-hour outage while other tasks can serve as probes', async () => {
    const outageEnd = Date.now() + HOUR_MS;
    const onTurn = () => (Date.now() < outageEnd ? Promise.reject(createError('upstream')) : 'ok');
    const agents = createTestOrchestrator([createMemoryProvider('a', { maxConcurrent: 4, onTurn })]);
    const replies = Promise.all(createArray(100, () => agents.run('go', patientOptions)));
    await advanceTime(HOUR_MS + 120_000);
    expect(Math.max(...(await replies).map(({ attempts }) => attempts.length))).toBe(2);
  });

  it.each([1, 12])('waits %i h for an exhausted quota with no retryAt', async (hours) => {
    const outageEnd = Date.now() + hours * HOUR_MS;
    const onTurn = () => (Date.now() < outageEnd ? Promise.reject(createError('quota_exhausted')) : 'ok');
    const reply = createTestOrchestrator([createMemoryProvider('a', { onTurn })]).run('go', patientOptions);
    await advanceTime(hours * HOUR_MS + 120_000);
    expect((await reply).text).toBe('ok');
  });

  it.each([0, limits.attempts - 3])(
    'fails at limits.attempts if the quota never resets, with previousAttempts %i',
    async (previousAttempts) => {
      const onTurn = () => Promise.reject(createError('quota_exhausted', { retryAt: getDateAfter(1000) }));
      const agents = createTestOrchestrator([createMemoryProvider('a', { onTurn })]);
      const onError = vi.fn();
      agents.run('go', { patient: true, previousAttempts }).catch(onError);
      await advanceTime(HOUR_MS);
      expect(onError.mock.calls.map(([{ code, attempts }]) => [code, attempts.length])).toEqual([
        ['quota_exhausted', limits.attempts - previousAttempts],
      ]);
    },
  );

  it.each([-1, 0.5, limits.attempts])('rejects previousAttempts %d', async (previousAttempts) => {
    const error = await getRejection(
      createTestOrchestrator([createMemoryProvider('a')]).run('go', { previousAttempts }),
    );
    expect(error).toMatchObject({ code: 'invalid_input', message: expect.stringContaining('previousAttempts') });
  });

  it('waits for a paused provider when the other provider fails with auth', async () => {
    const retryAt = getDateAfter(HOUR_MS);
    const a = createMemoryProvider('a', {
      onTurn: () => (new Date() < retryAt ? Promise.reject(createError('quota_exhausted', { retryAt })) : 'ok'),
    });
    const agents = createTestOrchestrator([
      a,
      createMemoryProvider('b', { onTurn: () => sleep(10).then(() => Promise.reject(createError('auth'))) }),
    ]);
    const replies = Promise.all([agents.run('go', patientOptions), agents.run('go', patientOptions)]);
    await advanceTime(HOUR_MS + 1000);
    expect((await replies).map(({ provider }) => provider)).toEqual(['a', 'a']);
  });
});

describe('a previously healthy provider', () => {
  function runWithFailingStarts(code: ErrorCode, maxFailedStarts: number) {
    let failedStarts = 0;
    const provider = createMemoryProvider('a', {
      recycle: { afterTasks: 5 },
      onStart: () => provider.starts > 1 && failedStarts++ < maxFailedStarts && Promise.reject(createError(code)),
    });
    const agents = createTestOrchestrator([provider]);
    return Promise.allSettled(createArray(300, () => agents.run('go')));
  }

  it.each(['not_installed', 'auth', 'crashed'] as const)(
    'fails no task when a single start fails with %s',
    async (code) => {
      const outcomes = runWithFailingStarts(code, 1);
      await advanceTime(10_000);
      expect((await outcomes).filter(({ status }) => status === 'rejected')).toEqual([]);
    },
  );

  it('is marked unusable within seconds if every start fails', async () => {
    const outcomes = runWithFailingStarts('not_installed', Infinity);
    await advanceTime(15_000);
    expect((await outcomes).slice(5)).toMatchObject(Array(295).fill({ reason: { code: 'not_installed' } }));
  });
});

describe('a crash', () => {
  function setUpSharedAgent() {
    const conversationCounts: number[] = [];
    const conversationsByAgent = new Map<object, number>();
    const provider = createMemoryProvider('a', {
      maxConcurrent: 8,
      conversationsPerAgent: 8,
      async onTurn({ prompt, agent }) {
        conversationsByAgent.set(agent, (conversationsByAgent.get(agent) ?? 0) + 1);
        await sleep(500);
        conversationCounts.push(conversationsByAgent.get(agent) ?? 0);
        if (prompt === 'kill') agent.crash();
        const crash = await Promise.race([agent.ended, sleep(500)]);
        return crash instanceof LlmorchError ? Promise.reject(crash) : 'ok';
      },
    });
    return { agents: createTestOrchestrator([provider]), conversationCounts };
  }

  it('fails only the task that causes it, and retries each task in a dedicated process', async () => {
    const { agents, conversationCounts } = setUpSharedAgent();
    const [crashingTask, others] = [
      getRejection(agents.run('kill')),
      Promise.all(createArray(7, () => agents.run('read'))),
    ];
    await advanceTime(5000);
    expect(formatAttempts(await crashingTask)).toEqual(['a crashed', 'a crashed']);
    expect((await others).map(formatAttempts)).toEqual(Array(7).fill(['a crashed', 'a ok']));
    expect(conversationCounts).toEqual([...Array(8).fill(8), ...Array(8).fill(1)]);
  });
});

describe('a pause', () => {
  it('is not caused by timeouts that tasks have shortened', async () => {
    const stallOnShortTimeout = ({ timeouts }: ScriptedTurn['settings']) =>
      (timeouts.start ?? timeouts.idle) === 5 && Promise.reject(createError('stalled'));
    const onTurn = async ({ settings }: ScriptedTurn) => (await stallOnShortTimeout(settings)) || 'ok';
    const agents = createTestOrchestrator([
      createMemoryProvider('a', {
        onStart: (settings) => settings.timeouts.start && stallOnShortTimeout(settings),
        onTurn,
      }),
    ]);
    for (const timeouts of [...createArray(4, () => ({ start: 5 })), ...createArray(4, () => ({ idle: 5 }))]) {
      expect(await getRejection(agents.run('go', { timeouts }))).toMatchObject({ code: 'stalled', fault: 'caller' });
    }
    expect(agents.snapshot().providers[0]).not.toHaveProperty('pausedUntil');
  });

  it('is not extended by an idle lease', async () => {
    const turns = [() => Promise.reject(createError('quota_exhausted'))];
    const agents = createTestOrchestrator([
      createMemoryProvider('a', { maxConcurrent: 2, onTurn: () => turns.shift()?.() ?? 'ok' }),
    ]);
    await getRejection(agents.run('go'));
    await advanceTime(60_000);
    await agents.acquire();
    const done = vi.fn();
    void agents.run('go').then(done, () => {});
    await advanceTime(1000);
    expect(done).toHaveBeenCalled();
  });

  it('ends when the system resumes from suspend after the reset time', async () => {
    let suspendedMs = 0;
    const clock = { ...systemClock, now: () => Date.now() + suspendedMs };
    const retryAt = getDateAfter(5 * HOUR_MS);
    const onTurn = () => (suspendedMs ? 'ok' : Promise.reject(createError('quota_exhausted', { retryAt })));
    const agents = createTestOrchestrator([createMemoryProvider('a', { onTurn })], { clock });
    const done = vi.fn();
    for (const _ of [1, 2]) void agents.run('go').then(done, () => {});
    await advanceTime(1000);
    suspendedMs = 10 * HOUR_MS;
    await advanceTime(3000);
    expect(done).toHaveBeenCalledTimes(2);
  });

  it('delays a task until its "total" timeout, and emits no failover event', async () => {
    const retryAt = getDateAfter(2 * HOUR_MS);
    const agents = createTestOrchestrator([
      createMemoryProvider('a', { onTurn: () => Promise.reject(createError('quota_exhausted', { retryAt })) }),
    ]);
    const events: TaskEvent['type'][] = [];
    const timeouts = { total: '5s' };
    const errors = [
      getRejection(agents.run('go', { timeouts, onEvent: ({ type }) => events.push(type) })),
      getRejection(agents.run('queued', { timeouts })),
    ];
    await advanceTime(5000);
    const expected = {
      code: 'timeout',
      retryAt,
      message: expect.stringMatching(/"timeouts.total" of 5s.*quota_exhausted/),
    };
    expect([await Promise.all(errors), events]).toMatchObject([
      [expected, expected],
      ['start', 'paused'],
    ]);
  });
});

it('aborts a running turn at the "total" timeout', async () => {
  const error = getRejection(
    createTestOrchestrator([createMemoryProvider('a', { onTurn: () => neverSettles })], {
      timeouts: { total: '1m' },
    }).run('go'),
  );
  await advanceTime(60_000);
  expect(await error).toMatchObject({ code: 'timeout', message: expect.stringContaining('within 1m') });
});

it.each(['onStart', 'onTurn'])('fails a task with an unknown error code thrown in %s', async (hook) => {
  const unknownError = new LlmorchError('from_the_future' as ErrorCode, message('input.other', { detail: 'new' }));
  const agents = createTestOrchestrator([createMemoryProvider('a', { [hook]: () => Promise.reject(unknownError) })]);
  expect((await getRejection(agents.run('go'))).code).toBe('from_the_future');
  await agents.close();
});

it('does not count a full disk as a provider failure', async () => {
  const diskFullError = Object.assign(new Error('ENOSPC: no space left on device, mkdtemp'), { code: 'ENOSPC' });
  const agents = createTestOrchestrator([
    createMemoryProvider('a', { onStart: () => Promise.reject(diskFullError) }),
    createMemoryProvider('b'),
  ]);
  for (let n = 0; n < 4; n++)
    expect(formatAttempts(await getRejection(agents.run('go', patientOptions)))).toEqual(['a internal']);
});

it('retries an error with an unknown fault on exactly one other provider', async () => {
  const createRejectingProvider = (name: string) =>
    createMemoryProvider(name, { onTurn: () => Promise.reject(createError('invalid_input', { fault: 'unknown' })) });
  expect(
    formatAttempts(await createTestOrchestrator([createRejectingProvider('a'), createMemoryProvider('b')]).run('go')),
  ).toEqual(['a invalid_input', 'b ok']);
  const error = await getRejection(
    createTestOrchestrator([createRejectingProvider('a'), createRejectingProvider('b'), createMemoryProvider('c')]).run(
      'go',
      patientOptions,
    ),
  );
  expect(formatAttempts(error)).toEqual(['a invalid_input', 'b invalid_input']);
});

describe('escalate', () => {
  const checkReply = ({ provider }: { provider: string }) => (provider === 'expensive' ? undefined : 'Wrong.');

  it('waits for the first provider, and rolls back before each escalation', async () => {
    const busy = createDeferred<string>();
    const cheap = createMemoryProvider('cheap', {
      onTurn: ({ prompt, edit }) => edit('x') ?? (prompt === 'hold' ? busy.promise : 'guess'),
    });
    const agents = createTestOrchestrator([createMemoryProvider('expensive'), cheap]);
    const rollback = vi.fn();
    void agents.run('hold', { providers: ['cheap'] });
    const reply = agents.run('go', { providers: ['cheap', 'expensive'], escalate: true, check: checkReply, rollback });
    await advanceTime(1000);
    busy.resolve('done');
    expect([formatAttempts(await reply), rollback.mock.calls.length]).toEqual([
      ['cheap invalid_output', 'expensive ok'],
      1,
    ]);
  });

  it('does not escalate after side effects if there is no rollback', async () => {
    const cheap = createMemoryProvider('cheap', { onTurn: ({ edit }) => edit('x') ?? 'guess' });
    const error = await getRejection(
      createTestOrchestrator([cheap, createMemoryProvider('expensive')]).run('go', {
        escalate: true,
        check: checkReply,
      }),
    );
    expect(formatAttempts(error)).toEqual(['cheap invalid_output']);
  });
});
