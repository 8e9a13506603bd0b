import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { getLogDirectory } from '@llmorch/jobs';
import { Validator } from '@seriousme/openapi-schema-validator';
import { describe, expect, it } from 'vitest';
import { createError, createRepository, readResults, runGit, writeFiles } from '../../batch/test/fixtures.ts';
import type { ServerEvent } from '../src/index.ts';
import { parseEvents, setUpServer } from './set-up-server.ts';

const cancelled = { state: 'done', ok: false, error: { code: 'cancelled' } };

describe('a task', () => {
  it('returns the run --json result for a plain body, a chunked body and a body with a byte order mark', async () => {
    const { sendRequest, cwd } = await setUpServer();
    for (const body of [{ prompt: 'Größe' }, ['{"prompt":', '"Größe"}'], '\ufeff{"prompt":"Größe"}']) {
      const expected = { status: 200, json: { ok: true, text: 'Größe', provider: 'agent', cwd } };
      expect(await sendRequest('POST', '/v1/run', body)).toMatchObject(expected);
    }
  });

  it('that fails resolves with a result, not an HTTP error', async () => {
    const { guest } = await setUpServer({}, () => Promise.reject(createError('context_exceeded')));
    expect(await guest.run({ prompt: 'Hi' })).toMatchObject({ ok: false, error: { code: 'context_exceeded' } });
  });

  it('can be polled while it runs, and cancelled', async () => {
    const { guest } = await setUpServer();
    const id = await guest.submit({ id: 'fix/1', prompt: 'hold' });
    await expect.poll(() => guest.get(id)).toMatchObject({ id, state: 'running', provider: 'agent' });
    expect(await guest.status()).toMatchObject({ providers: [{ name: 'agent', busy: 1 }], tasks: [{ id }] });
    expect(await guest.cancel(id)).toMatchObject(cancelled);
    expect(await guest.get(id)).toMatchObject(cancelled);
  });

  it("resolves attachments against its cwd, not the server's", async () => {
    const { guest, cwd } = await setUpServer();
    writeFiles(cwd, { 'inner/notes.txt': 'a' });
    const result = await guest.run({ prompt: 'Read', cwd: join(cwd, 'inner'), attachments: ['notes.txt'] });
    expect(result.ok).toBe(true);
  });

  it('runs in a worktree, is verified, and emits checkout and command events', async () => {
    const { owner } = await setUpServer({}, ({ write }) => write('made', 'new'));
    const [cwd, events] = [createRepository(), [] as ServerEvent[]];
    const task = { prompt: 'Make it', cwd, worktree: true, verify: ['test', '-e', 'made'] };
    const { branch } = await owner.run({ ...task, permissions: 'full' }, { onEvent: (event) => events.push(event) });
    expect(runGit(cwd, 'show', `${branch}:made`)).toBe('new');
    expect([events[0], events.at(-2)]).toMatchObject([
      { type: 'checkout', branch: 'main', dirty: false },
      { type: 'command', role: 'verify', ok: true },
    ]);
  });
});

describe('a client that disconnects', () => {
  it.each(['application/json', 'text/event-stream'])('cancels its run with Accept: %s', async (accept) => {
    const { server, owner, prompts } = await setUpServer();
    const clientRequest = request({ socketPath: server.socket, method: 'POST', path: '/v1/run', headers: { accept } });
    clientRequest.on('error', () => {}).end('{"prompt":"hold"}');
    await expect.poll(() => prompts).toEqual(['hold']);
    const [{ id = '' } = {}] = (await owner.status()).tasks;
    clientRequest.destroy();
    await expect.poll(() => owner.get(id)).toMatchObject(cancelled);
  });

  it('cancels its run, even if that has not been accepted yet', async () => {
    const { server } = await setUpServer();
    const clientRequest = request({ socketPath: server.socket, method: 'POST', path: '/v1/run' }).on('error', () => {});
    clientRequest.end(JSON.stringify({ prompt: 'hold', cwd: createRepository(), worktree: true }), () =>
      clientRequest.destroy(),
    );
    await expect
      .poll(() => readResults(server.history).at(-1))
      .toMatchObject({ runs: 1, error: { code: 'cancelled' } });
  });

  it('does not cancel a detached task, and can resume its events', async () => {
    const { guest, openRequest, sendRequest, release } = await setUpServer({}, ({ say }) => say('The rest.'));
    const path = `/v1/tasks/${await guest.submit({ prompt: 'hold' })}/events`;
    let firstBody = '';
    for await (const chunk of await openRequest('GET', path)) {
      firstBody += chunk;
      if (/So far.*\n\n/s.test(firstBody)) break;
    }
    release();
    const { body } = await sendRequest('GET', path, undefined, { 'last-event-id': parseEvents(firstBody).at(-1).id });
    expect(parseEvents(firstBody + body)).toMatchObject([
      { id: 1, type: 'start' },
      { id: 2, text: 'So far.' },
      { id: 3, text: 'The rest.' },
      { id: 4, result: { ok: true } },
    ]);
    expect((await sendRequest('GET', path, undefined, { 'last-event-id': '4' })).status).toBe(204);
  });
});

describe('evicted events', () => {
  it('are counted in a gap', async () => {
    const { guest, sendRequest } = await setUpServer({}, ({ say }) => {
      for (let index = 0; index < 5; index++) say('x'.repeat(900_000));
    });
    const { id } = await guest.run({ prompt: 'Much' });
    const events = parseEvents((await sendRequest('GET', `/v1/tasks/${id}/events`)).body);
    expect(events.map(({ id, type, count }) => [id, type, count].join())).toEqual([
      '4,gap,4',
      '5,text,',
      '6,text,',
      '7,result,',
    ]);
  });

  it('are reported as a gap after a restart', async () => {
    const { server, guest } = await setUpServer();
    const { id } = await guest.run({ prompt: 'Hi' });
    await server.close();
    const events = [];
    for await (const event of (await setUpServer({ history: server.history })).guest.events(id)) events.push(event);
    expect(events).toMatchObject([{ type: 'gap', count: 1 }, { result: { text: 'Hi' } }]);
  });
});

describe('an Idempotency-Key', () => {
  it('runs its task once, for concurrent retries and after a restart', async () => {
    const { server, guest, prompts, cwd } = await setUpServer();
    const ids = await Promise.all(
      Array.from({ length: 20 }, () => guest.submit({ prompt: 'Once' }, { idempotencyKey: 'k' })),
    );
    await server.close({ deadline: 'none' });
    const restarted = await setUpServer({ history: server.history, caps: { folders: [cwd] } });
    const { json } = await restarted.sendRequest('POST', '/v1/run', { prompt: 'Once' }, { 'idempotency-key': 'k' });
    expect([new Set([...ids, json.id]).size, json.text, prompts, restarted.prompts]).toEqual([1, 'Once', ['Once'], []]);
  });

  it('is rejected for a different task, and is scoped separately for guests and the owner', async () => {
    const { owner, guest } = await setUpServer();
    const id = await guest.submit({ prompt: 'One' }, { idempotencyKey: 'k' });
    await expect(guest.submit({ prompt: 'Two' }, { idempotencyKey: 'k' })).rejects.toThrow('another task');
    expect(await owner.submit({ prompt: 'Two' }, { idempotencyKey: 'k' })).not.toBe(id);
  });

  it('keeps a run alive for a client that reconnects', async () => {
    const { openRequest, sendRequest, release } = await setUpServer();
    const firstResponse = await openRequest(
      'POST',
      '/v1/run',
      { prompt: 'hold' },
      { 'idempotency-key': 'k', accept: 'text/event-stream' },
    );
    await once(firstResponse, 'data');
    firstResponse.destroy();
    await sendRequest('GET', '/v1/status');
    release();
    expect((await sendRequest('POST', '/v1/run', { prompt: 'hold' }, { 'idempotency-key': 'k' })).json.ok).toBe(true);
  });
});

it('evicts the oldest tasks and their logs, but not a long task that finished recently', async () => {
  const { server, guest, release } = await setUpServer({ keepTasks: 20 });
  const runTasks = (length: number) => Promise.all(Array.from({ length }, (_, n) => guest.run({ prompt: `${n}` })));
  const longTaskId = await guest.submit({ prompt: 'hold' });
  const results = await runTasks(100);
  expect(results.map((result) => result.ok && result.text)).toEqual(results.map((_, n) => `${n}`));
  for (let round = 0; round < 10; round++) await runTasks(4);
  release();
  await expect.poll(() => guest.get(longTaskId)).toMatchObject({ ok: true });
  for (let round = 0; round < 3; round++) await runTasks(4);
  expect(await guest.get(longTaskId)).toMatchObject({ ok: true });
  await expect(guest.get(String(results[0]?.id))).rejects.toThrow('no task with this id');
  await server.close();
  const { length } = readResults(server.history);
  expect(length).toBeLessThanOrEqual(25);
  expect(readdirSync(getLogDirectory(server.history)).filter((name) => name.endsWith('.jsonl'))).toHaveLength(length);
});

it('cancels unfinished tasks with server.stopped when close times out', async () => {
  const { server, guest, prompts } = await setUpServer();
  const running = guest.run({ prompt: 'hold' });
  await expect.poll(() => prompts).toEqual(['hold']);
  await server.close({ deadline: 10 });
  expect(await running).toMatchObject({ ok: false, error: { code: 'closed', messageId: 'server.stopped' } });
});

it('records an unfinished task with the reason killed, which is its result if the server dies', async () => {
  const { server, guest, release } = await setUpServer();
  const id = await guest.submit({ prompt: 'hold' });
  expect(readResults(server.history)).toMatchObject([{ id, error: { code: 'cancelled', reason: 'killed' } }]);
  release();
});

it('names the request headers in the OpenAPI document', async () => {
  const { paths } = (await (await setUpServer()).sendRequest('GET', '/openapi.json')).json;
  expect([paths['/v1/run'].post, paths['/v1/tasks'].post, paths['/v1/tasks/{id}/events'].get]).toMatchObject(
    ['Idempotency-Key', 'Idempotency-Key', 'Last-Event-ID'].map((name) => ({ parameters: [{ name, in: 'header' }] })),
  );
});

it('serves a valid OpenAPI document', async () => {
  const { json } = await (await setUpServer()).sendRequest('GET', '/openapi.json');
  expect(await new Validator().validate(json)).toEqual({ valid: true });
  expect(json.components.schemas.Task.required).toEqual(['prompt']);
});
