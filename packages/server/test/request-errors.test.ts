import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { limits } from '@llmorch/protocol';
import { expect, it } from 'vitest';
import { createDirectory, createFakeProvider, createResultsPath, createRunner } from '../../batch/test/fixtures.ts';
import { createClient } from '../src/client.ts';
import { startServer } from '../src/index.ts';
import { serveMcp } from '../src/mcp.ts';
import { setUpServer, token } from './set-up-server.ts';

const prompt = 'Hi';

it.each<[string, unknown, Record<string, string>, number, string]>([
  ['a missing token', { prompt }, { authorization: '' }, 401, 'token'],
  ['a wrong token', { prompt }, { authorization: `Bearer ${token}x` }, 401, 'token'],
  ['a disallowed Host', { prompt }, { host: 'rebound.example' }, 403, 'server.hosts'],
  ['a cross-origin request', { prompt }, { origin: 'https://page.example' }, 403, 'web pages'],
  ['the Origin of a local file', { prompt }, { origin: 'null' }, 403, 'web pages'],
  ['permissions above the caps', { prompt, permissions: 'edit' }, {}, 403, 'server.permissions'],
  ['a disallowed cwd', { prompt, cwd: '..' }, {}, 403, 'server.folders'],
  [
    'an attachment in a disallowed directory',
    { prompt, attachments: [import.meta.filename] },
    {},
    403,
    'server.folders',
  ],
  ['a command', { prompt, verify: ['true'] }, {}, 403, 'server.commands'],
  ['an MCP server', { prompt, mcpServers: { a: { command: 'true' } } }, {}, 403, 'server.commands'],
  ['allowNetwork', { prompt, allowNetwork: true }, {}, 403, 'server.allowNetwork'],
  ['trustProject', { prompt, trustProject: true }, {}, 403, 'trustProject'],
  ['an unknown field', { prompt, permisions: 'read' }, {}, 400, '"permisions" is not a known field'],
  ['a body that is not JSON', 'prompt=Hi', {}, 400, 'not JSON'],
  ['a body that is not UTF-8', [Buffer.from('{"prompt":"caf\xe9"}', 'latin1')], {}, 400, 'not JSON'],
  ['deep nesting', `{"prompt":"Hi","meta":${'['.repeat(9999)}${']'.repeat(9999)}}`, {}, 400, 'levels deep'],
  ['a Content-Length above the limit', '{', { 'content-length': `${limits.lineBytes + 1}` }, 413, 'bytes'],
  ['a chunked body above the limit', [Buffer.alloc(limits.lineBytes + 1, ' ')], {}, 413, 'bytes'],
])('rejects %s, and runs no task', async (_, body, headers, status, expectedMessage) => {
  const { sendRequest, prompts } = await setUpServer();
  const response = await sendRequest('POST', '/v1/run', body, headers);
  expect([response.status, response.json.error.message, prompts]).toEqual([
    status,
    expect.stringContaining(expectedMessage),
    [],
  ]);
});

it('sets the reason too_large on the error for a body above the limit', async () => {
  const { sendRequest } = await setUpServer();
  const { json } = await sendRequest('POST', '/v1/run', '{', { 'content-length': `${limits.lineBytes + 1}` });
  expect(json.error).toMatchObject({ code: 'invalid_input', reason: 'too_large' });
});

it('responds 404 to an unknown route, and 400 to a non-numeric Last-Event-ID', async () => {
  const { guest, sendRequest } = await setUpServer();
  const eventsPath = `/v1/tasks/${await guest.submit({ prompt })}/events`;
  expect([
    await sendRequest('GET', '/v1/run'),
    await sendRequest('GET', eventsPath, undefined, { 'last-event-id': '-1' }),
  ]).toMatchObject([
    { status: 404, json: { error: { messageId: 'server.unknownRoute' } } },
    { status: 400, json: { error: { messageId: 'server.badEventId' } } },
  ]);
});

it('accepts a Host listed in hosts, and sends no CORS headers', async () => {
  const { sendRequest } = await setUpServer({ hosts: ['Agents.example'] });
  expect((await sendRequest('GET', '/v1/status', undefined, { host: 'agents.example:80' })).status).toBe(200);
  const { status, headers } = await sendRequest('OPTIONS', '/v1/run', undefined, { origin: 'https://page.example' });
  expect([status, Object.keys(headers).filter((name) => name.startsWith('access-control'))]).toEqual([403, []]);
});

it("hides the owner's tasks from a guest", async () => {
  const { owner, guest, sendRequest } = await setUpServer();
  const id = await owner.submit({
    id: 'g0123456789abcdef',
    prompt: 'hold',
    cwd: createDirectory(),
    permissions: 'full',
  });
  const responses = [
    sendRequest('GET', `/v1/tasks/${id}`),
    sendRequest('GET', `/v1/tasks/${id}/events`),
    sendRequest('DELETE', `/v1/tasks/${id}`),
  ];
  expect((await Promise.all(responses)).map(({ status }) => status)).toEqual([404, 404, 404]);
  expect([(await guest.status()).tasks, (await owner.status()).tasks]).toMatchObject([[], [{ id }]]);
});

it('rejects a task when full or closing, and still serves accepted tasks', async () => {
  const { server, guest, sendRequest, release } = await setUpServer({ maxTasks: 1 });
  const id = await guest.submit({ prompt: 'hold' });
  expect(await sendRequest('POST', '/v1/tasks', { prompt })).toMatchObject({
    status: 429,
    json: { error: { code: 'queue_full' } },
  });
  const closed = server.close({ deadline: 'none' });
  expect((await sendRequest('POST', '/v1/tasks', { prompt })).status).toBe(503);
  expect((await guest.get(id)).id).toBe(id);
  release();
  await closed;
});

it('restricts its socket and history to the current user, and locks out a second server', async () => {
  const { server, owner } = await setUpServer();
  const modes = [dirname(server.socket), server.socket, server.history].map((path) => statSync(path).mode & 0o777);
  expect(modes).toEqual([0o700, 0o600, 0o600]);
  await expect(setUpServer({ history: server.history })).rejects.toThrow('Another server');
  expect((await owner.run({ prompt })).ok).toBe(true);
});

it('fails to listen on TCP without a token, or on a port in use', async () => {
  await expect(setUpServer({ token: ' ' })).rejects.toThrow('LLMORCH_TOKEN');
  const [{ server }, history] = [await setUpServer(), createResultsPath()];
  await expect(setUpServer({ history, listen: server.url })).rejects.toThrow('EADDRINUSE');
  await setUpServer({ history });
});

it('rejects an unknown option at every entry point', async () => {
  const { server, owner } = await setUpServer();
  const [runner, unknownOption] = [createRunner(createFakeProvider('agent')), Object({ odd: true })];
  const entryPoints = [
    () => startServer({ runner, ...unknownOption }),
    () => serveMcp({ runner, ...unknownOption }),
    () => server.close(unknownOption),
    async () => createClient(unknownOption),
    () => owner.run({ prompt }, unknownOption),
    () => owner.submit({ prompt }, unknownOption),
    () => owner.events('id', unknownOption)[Symbol.asyncIterator]().next(),
  ];
  for (const callEntryPoint of entryPoints)
    await expect(callEntryPoint()).rejects.toMatchObject({
      code: 'invalid_input',
      message: expect.stringContaining('odd'),
    });
});
