import type { ErrorCode, TaskEvent } from '@llmorch/protocol';
import { afterEach, expect, it, vi } from 'vitest';
import {
  collectEvents,
  createDeferred,
  createError,
  createMemoryProvider,
  createTestOrchestrator,
  formatAttempts,
  getRejection,
  neverSettles,
  type ScriptedTurn,
} from './set-up.ts';

afterEach(() => void vi.useRealTimers());

const createFailingProvider = (name: string, code: ErrorCode) =>
  createMemoryProvider(name, { onTurn: () => Promise.reject(createError(code)) });

async function retryThenSucceed({ emit }: ScriptedTurn): Promise<string> {
  emit({ type: 'retry', error: createError('upstream') });
  return 'succeeded after retry';
}

it('fails over on the first retry event, discards the streamed text and sums the usage', async () => {
  const a = createMemoryProvider('a', {
    onTurn({ emit }) {
      emit({ type: 'text', text: 'Hal' });
      emit({ type: 'usage', usage: { inputTokens: 3 } });
      emit({ type: 'retry', error: createError('rate_limited') });
      return neverSettles;
    },
    onClose: () => neverSettles,
  });
  const b = createMemoryProvider('b', {
    onTurn({ emit }) {
      emit({ type: 'usage', usage: { inputTokens: 4 } });
      return 'done';
    },
  });
  const events = await collectEvents(createTestOrchestrator([a, b]).stream('go'));
  expect(events.map(({ type }) => type).join(' ')).toBe('start text usage retry discard failover start usage reply');
  expect(events[4]).toEqual({ type: 'discard', length: 3, task: 1, attempt: 1, time: expect.any(Number) });
  const attempts = [{ provider: 'a', error: { code: 'rate_limited' } }, { provider: 'b' }];
  expect(events.at(-1)).toMatchObject({ reply: { text: 'done', usage: { inputTokens: 7 }, attempts } });
});

it('lets the CLI retry if there is no fallback provider, except on an auth error', async () => {
  expect((await createTestOrchestrator([createMemoryProvider('a', { onTurn: retryThenSucceed })]).run('go')).text).toBe(
    'succeeded after retry',
  );
  const onTurn = ({ emit }: ScriptedTurn) => emit({ type: 'retry', error: createError('auth') }) ?? neverSettles;
  const orchestrator = createTestOrchestrator([createMemoryProvider('a', { onTurn })]);
  expect(await Promise.all([1, 2].map(() => getRejection(orchestrator.run('go'))))).toMatchObject([
    { code: 'auth' },
    { code: 'auth' },
  ]);
});

it('lets the CLI retry once the task has edited files', async () => {
  const a = createMemoryProvider('a', { onTurn: (turn) => turn.edit('x.ts') ?? retryThenSucceed(turn) });
  expect(formatAttempts(await createTestOrchestrator([a, createMemoryProvider('b')]).run('go'))).toEqual(['a ok']);
});

it('returns to a provider with a transient error if the fallback is not installed', async () => {
  const uninstalledProvider = createMemoryProvider('b', {
    onStart: () => Promise.reject(createError('not_installed')),
  });
  const onTurn = (turn: ScriptedTurn) =>
    retryThenSucceed(turn).then((text) => (turn.signal?.aborted ? neverSettles : text));
  const reply = await createTestOrchestrator([createMemoryProvider('a', { onTurn }), uninstalledProvider]).run('go');
  expect(formatAttempts(reply)).toEqual(['a upstream', 'b not_installed', 'a ok']);
});

it('does not retry after side effects, and reports the tool calls and the conversationId', async () => {
  const a = createMemoryProvider('a', { onTurn: ({ edit, agent }) => edit('x.ts') ?? Promise.reject(agent.crash()) });
  const error = await getRejection(createTestOrchestrator([a, createMemoryProvider('b')]).run('go'));
  expect(error).toMatchObject({ code: 'crashed', conversationId: 'a:c1', effects: [{ paths: ['x.ts'] }] });
  expect(error.message).toMatch(/already run: .*x\.ts.*"resume" to "a:c1"/);
  expect(formatAttempts(error)).toEqual(['a crashed']);
});

it('rolls back only after the conversation closes, and does not fail over if rollback throws', async () => {
  const order: string[] = [];
  const a = createMemoryProvider('a', {
    onTurn: ({ edit }) => edit('x.ts') ?? Promise.reject(createError('upstream')),
    onClose: () => new Promise(setImmediate).then(() => order.push('closed')),
  });
  const orchestrator = createTestOrchestrator([a, createMemoryProvider('b', { onOpen: () => order.push('next') })]);
  await orchestrator.run('go', { rollback: () => void order.push('rollback') });
  expect(order).toEqual(['closed', 'rollback', 'next']);
  await expect(orchestrator.run('go', { rollback: () => Promise.reject(new Error('locked')) })).rejects.toThrow(
    '"rollback" threw: locked',
  );
});

it('tries each provider once, and rejects with the last turn error', async () => {
  const uninstalledProvider = createMemoryProvider('c', {
    onStart: () => Promise.reject(createError('not_installed')),
  });
  const error = await getRejection(
    createTestOrchestrator([
      createFailingProvider('a', 'stalled'),
      createFailingProvider('b', 'upstream'),
      uninstalledProvider,
    ]).run('go'),
  );
  expect([error.code, formatAttempts(error)]).toEqual(['upstream', ['a stalled', 'b upstream', 'c not_installed']]);
});

it('neither fails over nor counts a breaker failure for a caller fault', async () => {
  const orchestrator = createTestOrchestrator([createFailingProvider('a', 'refused'), createMemoryProvider('b')]);
  for (let n = 0; n < 5; n++) expect(formatAttempts(await getRejection(orchestrator.run('go')))).toEqual(['a refused']);
});

it('skips a provider after three failures, and uses it again after 60 s', async () => {
  vi.useFakeTimers();
  let down = true;
  const a = createMemoryProvider('a', { onTurn: () => (down ? Promise.reject(createError('upstream')) : 'back') });
  const orchestrator = createTestOrchestrator([a, createMemoryProvider('b')]);
  const attemptCounts = [];
  for (let n = 0; n < 4; n++) attemptCounts.push((await orchestrator.run('go')).attempts.length);
  expect(attemptCounts).toEqual([2, 2, 2, 1]);
  down = false;
  await vi.advanceTimersByTimeAsync(60_000);
  expect((await orchestrator.run('go')).text).toBe('back');
});

it('delays every queued task until the quota resets, and emits a paused event for each', async () => {
  vi.useFakeTimers();
  const retryAt = new Date(Date.now() + 3_600_000);
  const onTurn = vi.fn(() =>
    new Date() < retryAt ? Promise.reject(createError('quota_exhausted', { retryAt })) : 'ok',
  );
  const orchestrator = createTestOrchestrator([createMemoryProvider('a', { maxConcurrent: 4, onTurn })]);
  const notifiedTasks = new Set<number>();
  const createListener = (n: number) => (event: TaskEvent) =>
    event.type === 'paused' && +event.until === +retryAt && notifiedTasks.add(n);
  const replies = Promise.all(
    Array.from({ length: 200 }, (_, n) => orchestrator.run('go', { onEvent: createListener(n) })),
  );
  await vi.advanceTimersByTimeAsync(3_599_000);
  expect(notifiedTasks.size).toBe(200);
  expect(onTurn.mock.calls.length).toBeLessThanOrEqual(4);
  await vi.advanceTimersByTimeAsync(2000);
  expect(await replies).toHaveLength(200);
});

it('fails after five attempts if the rate limit is extended each time', async () => {
  vi.useFakeTimers();
  const onTurn = () => Promise.reject(createError('rate_limited', { retryAt: new Date(Date.now() + 1000) }));
  const outcome = getRejection(createTestOrchestrator([createMemoryProvider('a', { onTurn })]).run('go'));
  await vi.advanceTimersByTimeAsync(10_000);
  expect(formatAttempts(await outcome)).toEqual(Array(5).fill('a rate_limited'));
});

it('admits other tasks as soon as a long probe starts a tool call', async () => {
  vi.useFakeTimers();
  const toolStarted = createDeferred();
  const turns = [
    () => Promise.reject(createError('auth')),
    ({ edit }: ScriptedTurn) => edit('x') ?? toolStarted.resolve() ?? neverSettles,
  ];
  const onTurn = (turn: ScriptedTurn) => turns.shift()?.(turn) ?? 'ok';
  const orchestrator = createTestOrchestrator([createMemoryProvider('a', { maxConcurrent: 2, onTurn })]);
  await getRejection(orchestrator.run('go'));
  await vi.advanceTimersByTimeAsync(60_000);
  void getRejection(orchestrator.run('long'));
  await toolStarted.promise;
  expect((await orchestrator.run('go')).text).toBe('ok');
});

it('replaces an agent that exited while idle, without counting an attempt', async () => {
  const a = createMemoryProvider('a', {
    onOpen: (agent) => agent.conversationCount === 1 && Promise.reject(agent.crash()),
  });
  const orchestrator = createTestOrchestrator([a]);
  await orchestrator.run('go');
  expect([formatAttempts(await orchestrator.run('go')), a.starts]).toEqual([['a ok'], 2]);
});

it('fails over every task when a provider crashes on every start', async () => {
  const a = createMemoryProvider('a', { maxConcurrent: 8, onStart: () => Promise.reject(createError('crashed')) });
  const orchestrator = createTestOrchestrator([a, createMemoryProvider('b')]);
  const replies = await Promise.all(Array.from({ length: 50 }, () => orchestrator.run('go')));
  expect([new Set(replies.map(({ provider }) => provider)), a.starts]).toEqual([new Set(['b']), 3]);
});

it.each(['crashed', 'invalid_input'] as const)(
  'returns to a provider with a transient error if the fallback fails to start: %s',
  async (code) => {
    const b = createMemoryProvider('b', { onStart: () => Promise.reject(createError(code)) });
    const reply = await createTestOrchestrator([createMemoryProvider('a', { onTurn: retryThenSucceed }), b]).run('go');
    expect([reply.text, formatAttempts(reply)]).toEqual(['succeeded after retry', ['a upstream', `b ${code}`, 'a ok']]);
  },
);
