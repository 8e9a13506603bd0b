import { mkdtempSync, realpathSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { limits } from '@llmorch/protocol';
import { systemClock } from '@llmorch/runtime';
import { execa } from 'execa';
import { describe, expect, it, vi } from 'vitest';
import * as z from 'zod';
import { createOrchestrator, defineTool, preference, type RunOptions } from '../src/index.ts';
import {
  collectEvents,
  createDeferred,
  createError,
  createMemoryProvider,
  createTestOrchestrator,
  getRejection,
  neverSettles,
  type ScriptedTurn,
} from './set-up.ts';

const cwd = realpathSync(mkdtempSync(join(tmpdir(), 'task')));
writeFileSync(join(cwd, 'notes.md'), 'notes');
writeFileSync(join(cwd, 'text.png'), 'not an image');
for (const name of ['photo.png', 'huge.jpg']) writeFileSync(join(cwd, name), Buffer.from([0xff, 0xd8, 0xff, 0]));
truncateSync(join(cwd, 'huge.jpg'), limits.imageBytes + 1);
symlinkSync(cwd, join(cwd, 'link'));

const echoSettings = ({ settings, attachments }: ScriptedTurn) => JSON.stringify({ ...settings, attachments });

/** Returns a provider whose turn never settles, and a promise that resolves when that turn starts. */
function createHangingProvider() {
  const turn = createDeferred<ScriptedTurn>();
  return {
    provider: createMemoryProvider('a', { onTurn: (scriptedTurn) => turn.resolve(scriptedTurn) ?? neverSettles }),
    turn: turn.promise,
  };
}

describe('input', () => {
  it.each<[string, object, string]>([
    [' \n', {}, 'The prompt is empty'],
    ['go', { permission: 'edit' }, '"permission" is not a known field'],
    ['go', { check: true }, '"check" must be a function'],
    ['go', { cwd: '/no/such/directory' }, '/no/such/directory does not exist'],
    ['go', { cwd: join(cwd, 'notes.md') }, 'is not a directory'],
    ['go', { cwd, attachments: ['gone.txt'] }, 'gone.txt does not exist'],
    ['go', { cwd, attachments: ['link'] }, 'is not a file'],
    ['go', { cwd, attachments: ['text.png'] }, 'is not a PNG'],
    ['go', { cwd, attachments: ['huge.jpg'] }, 'Scale it down'],
    ['go', { providers: ['a', 'z'], model: 'a:m' }, 'No provider is named "z"'],
    ['go', { model: 'large' }, 'as in "a:large"'],
    ['go', { model: 'a:' }, 'has no model name'],
    ['go', { resume: 'c1' }, 'is not a conversationId'],
    ['go', { resume: 'a:c1', model: 'b:m' }, '"model" requires b'],
  ])('rejects %j with %j before starting an agent', async (prompt, options, text) => {
    const providers = [createMemoryProvider('a'), createMemoryProvider('b')];
    const error = await getRejection(createTestOrchestrator(providers).run(prompt, options));
    expect([error.code, error.message]).toEqual(['invalid_input', expect.stringContaining(text)]);
    expect(providers.map(({ starts }) => starts)).toEqual([0, 0]);
  });

  it('rejects a prompt that exceeds the byte limit', async () => {
    const prompt = 'é'.repeat(limits.promptBytes / 2 + 1);
    await expect(createTestOrchestrator([createMemoryProvider('a')]).run(prompt)).rejects.toThrow('The prompt exceeds');
  });

  it('rejects invalid pool options', () => {
    const a = createMemoryProvider('a');
    expect(() => createOrchestrator({ providers: [a, a] })).toThrow('Two providers are named "a"');
    expect(() => createOrchestrator({ providers: [] })).toThrow('"providers" must not be empty');
    expect(() => createOrchestrator({ providers: [a], selector: preference(['b']) })).toThrow('named "b"');
    expect(() => createOrchestrator({ providers: [a], ...{ maxQueue: 1 } })).toThrow('"maxQueue" is not a known');
  });

  it.each<[RunOptions, string, object]>([
    [{ cwd: join(cwd, 'link'), timeouts: { turn: '1s' } }, 'a', { cwd, timeouts: { idle: 5, turn: 1000 } }],
    [{ model: 'b:llama3:8b' }, 'b', { model: 'llama3:8b' }],
    [{ model: 'llama3:8b', providers: ['b'] }, 'b', { model: 'llama3:8b' }],
    [{ resume: 'b:x:1', model: 'large' }, 'b', { resume: 'x:1', model: 'large' }],
    [{ cwd, attachments: ['notes.md'] }, 'a', { attachments: [{ path: join(cwd, 'notes.md'), size: 5 }] }],
    [{ cwd, attachments: ['photo.png'] }, 'b', { attachments: [{ mimeType: 'image/jpeg' }] }],
  ])('routes %j', async (options, provider, expectedSettings) => {
    const a = createMemoryProvider('a', { onTurn: echoSettings });
    const b = createMemoryProvider('b', { onTurn: echoSettings, capabilities: { ...a.capabilities, vision: true } });
    const reply = await createTestOrchestrator([a, b], { timeouts: { idle: 5 } }).run('go', options);
    expect([reply.provider, JSON.parse(reply.text)]).toMatchObject([provider, expectedSettings]);
  });

  it('translates error messages with the translator', async () => {
    const a = createMemoryProvider('a', { onTurn: () => Promise.reject(createError('upstream')) });
    const orchestrator = createTestOrchestrator([a], { translator: { t: (id) => `<${id}>` } });
    await expect(orchestrator.run('')).rejects.toThrow('<task.emptyPrompt>');
    const message = '<input.other>';
    expect(await getRejection(orchestrator.run('go'))).toMatchObject({ message, attempts: [{ error: { message } }] });
  });
});

describe('tasks', () => {
  it('runs consecutive tasks on one agent, even if listeners throw', async () => {
    const a = createMemoryProvider('a', { maxConcurrent: 4, onClose: () => new Promise(setImmediate) });
    const orchestrator = createTestOrchestrator([a]);
    orchestrator.subscribe(() => Promise.reject(new Error('oops')));
    const onEvent = vi.fn(() => {
      throw new Error('oops');
    });
    for (let n = 0; n < 5; n++) expect((await orchestrator.run(`${n}`, { onEvent })).text).toBe(`re: ${n}`);
    expect([a.starts, onEvent.mock.calls.length]).toEqual([1, 10]);
  });

  it('stamps every event, and sends turn events only to subscribers with turns: true', async () => {
    const onTurn = ({ emit }: ScriptedTurn) => emit({ type: 'text', text: 'Hi' }) ?? 'Hi';
    const orchestrator = createTestOrchestrator(
      [
        createMemoryProvider('a', { onTurn: () => Promise.reject(createError('upstream')) }),
        createMemoryProvider('b', { onTurn }),
      ],
      { clock: { ...systemClock, now: () => 7 } },
    );
    const [lifecycleEvents, allEvents] = [[] as string[], [] as string[]];
    orchestrator.subscribe(({ type }) => lifecycleEvents.push(type));
    orchestrator.subscribe(
      (event) =>
        allEvents.push(
          'task' in event
            ? `${event.type} ${event.task}.${event.attempt} ${event.time}`
            : `${event.type} ${event.time}`,
        ),
      { turns: true },
    );
    await orchestrator.run('go');
    expect(lifecycleEvents).not.toContain('text');
    expect(allEvents.join(', ')).toBe(
      'task_started 1.0 7, agent_started 7, attempt_started 1.1 7, attempt_failed 1.1 7, failover 1.1 7, agent_started 7, attempt_started 1.2 7, text 1.2 7, task_succeeded 1.2 7',
    );
  });

  it('routes a task with tools to a provider that supports them, and validates tool input', async () => {
    const onTurn = async ({ settings, signal = AbortSignal.abort() }: ScriptedTurn) => {
      const callTool = (input: unknown) => settings.tools?.add?.call(input, signal).catch(String);
      return JSON.stringify([await callTool({ to: 2 }), await callTool({ to: 'x' })]);
    };
    const add = defineTool({
      description: 'Adds one',
      input: z.object({ to: z.number() }),
      run: ({ to }, { cwd }) => ({ sum: to + 1, cwd }),
    });
    const reply = await createTestOrchestrator([
      createMemoryProvider('a'),
      createMemoryProvider('b', { honours: ['tools'], onTurn }),
    ]).run('go', { tools: { add }, cwd: '..' });
    const expectedResult = JSON.stringify({ sum: 3, cwd: realpathSync.native('..') });
    expect(JSON.parse(reply.text)).toEqual([expectedResult, expect.stringContaining('/to: Invalid input')]);
  });

  it('resumes a conversation only once it has closed', async () => {
    const order: string[] = [];
    const onClose = () => new Promise(setImmediate).then(() => order.push('closed'));
    const onOpen = () => order.push('open');
    const orchestrator = createTestOrchestrator([
      createMemoryProvider('a', { maxConcurrent: 2, conversationsPerAgent: 2, onOpen, onClose }),
    ]);
    await orchestrator.run('two', { resume: (await orchestrator.run('one')).conversationId });
    expect(order).toEqual(['open', 'closed', 'open']);
  });

  it('masks secrets in the validation error that check returns', async () => {
    const checkReply = () => `test failed with sk-${'x'.repeat(30)}`;
    const error = await getRejection(
      createTestOrchestrator([createMemoryProvider('a')]).run('go', { check: checkReply }),
    );
    expect([error.reasons, error.message]).toEqual([
      ['test failed with [secret]'],
      expect.stringContaining('[secret]'),
    ]);
  });

  it('cancels running and queued tasks that share a signal', async () => {
    const { provider, turn } = createHangingProvider();
    const [orchestrator, controller] = [createTestOrchestrator([provider]), new AbortController()];
    const errors = Array.from({ length: 20 }, () =>
      getRejection(orchestrator.run('go', { signal: controller.signal })),
    );
    await turn;
    controller.abort();
    expect(await Promise.all(errors)).toMatchObject(Array(20).fill({ code: 'cancelled' }));
    expect(orchestrator.snapshot()).toMatchObject({ waiting: 0, providers: [{ busy: 0 }] });
  });

  it("cancels the task when the stream's return() is called, even during a pending read", async () => {
    const { provider, turn } = createHangingProvider();
    const events = createTestOrchestrator([provider]).stream('go')[Symbol.asyncIterator]();
    await events.next();
    const pendingRead = events.next();
    await events.return?.();
    expect([(await turn).signal?.aborted, (await pendingRead).done]).toEqual([true, true]);
  });

  it('drops events for a slow consumer, emits a diagnostic, and still delivers the reply', async () => {
    const onTurn = ({ emit }: ScriptedTurn) => {
      for (let n = 0; n < 40; n++) emit({ type: 'diagnostic', text: 'x'.repeat(1024 * 1024) });
      return 'done';
    };
    const events = await collectEvents(createTestOrchestrator([createMemoryProvider('a', { onTurn })]).stream('go'));
    expect(events.length).toBeLessThan(20);
    expect(events).toContainEqual(
      expect.objectContaining({ type: 'diagnostic', task: 1, text: expect.stringContaining('events were dropped') }),
    );
    expect(events.at(-1)).toMatchObject({ reply: { text: 'done' } });
  });
});

describe('leases', () => {
  it('keeps one conversation, one turn at a time, until it is released', async () => {
    const a = createMemoryProvider('a');
    const orchestrator = createTestOrchestrator([a]);
    const chat = await orchestrator.acquire({ cwd });
    const first = chat.send('one');
    await expect(chat.send('two')).rejects.toThrow('has a turn in progress');
    expect(await first).toMatchObject({ text: 're: one', conversationId: chat.conversationId });
    expect((await collectEvents(chat.stream('two'))).at(-1)).toMatchObject({ reply: { conversationId: 'a:c1' } });
    await expect(chat.send('look', { attachments: ['photo.png'] })).rejects.toThrow('does not support "vision"');
    await chat[Symbol.asyncDispose]();
    await expect(chat.send('three')).rejects.toMatchObject({ code: 'closed' });
    expect((await orchestrator.run('go', { cwd })).conversationId).toBe('a:c2');
  });

  it('rejects steer() on a provider without the steer capability', async () => {
    const orchestrator = createTestOrchestrator([createMemoryProvider('a')]);
    await expect(orchestrator.acquire({ needs: { steer: true } })).rejects.toMatchObject({ code: 'no_match' });
    await expect((await orchestrator.acquire()).steer('left')).rejects.toThrow('does not support "steer"');
  });

  it('aborts a running turn on release', async () => {
    const { provider, turn } = createHangingProvider();
    const chat = await createTestOrchestrator([provider]).acquire();
    const error = getRejection(chat.send('go'));
    await turn;
    await chat.release();
    expect((await error).code).toBe('closed');
  });
});

describe('close', () => {
  it('aborts running and queued tasks immediately by default', async () => {
    const { provider, turn } = createHangingProvider();
    const orchestrator = createTestOrchestrator([provider]);
    const errors = [getRejection(orchestrator.run('one')), getRejection(orchestrator.run('two'))];
    await turn;
    await orchestrator.close();
    errors.push(getRejection(orchestrator.run('three')));
    expect(await Promise.all(errors)).toMatchObject(Array(3).fill({ code: 'closed' }));
    expect(provider.getLiveAgents()).toEqual([]);
  });

  it('lets accepted tasks finish and fail over when deadline is "none"', async () => {
    const a = createMemoryProvider('a', { onTurn: () => Promise.reject(createError('upstream')) });
    const orchestrator = createTestOrchestrator([a, createMemoryProvider('b')]);
    const replies = Promise.all(['1', '2', '3'].map((prompt) => orchestrator.run(prompt)));
    await orchestrator.close({ deadline: 'none' });
    expect((await replies).map(({ text }) => text)).toEqual(['re: 1', 're: 2', 're: 3']);
  });

  it('lets the process exit without close(), but not while a task waits for a pause to end', async () => {
    const script = `
      import { createOrchestrator } from ${JSON.stringify(new URL('../src/index.ts', import.meta.url))};
      import { createError, createMemoryProvider } from ${JSON.stringify(new URL('../../pool/test/memory-provider.ts', import.meta.url))};
      let turns = 0;
      const rejectWithRateLimit = () => Promise.reject(createError('rate_limited', { retryAt: new Date(Date.now() + 1000) }));
      const providers = [createMemoryProvider('a', { onTurn: () => (turns++ ? 'done' : rejectWithRateLimit()) })];
      console.log((await createOrchestrator({ providers }).run('go')).text);`;
    const flags = ['--conditions=@llmorch/source', '--input-type=module'];
    const { stdout } = await execa('node', flags, { input: script, cwd: new URL('../../../tooling', import.meta.url) });
    expect(stdout).toBe('done');
  });
});
