import { json } from 'node:stream/consumers';
import type { TurnEvent } from '@llmorch/protocol';
import { claudeCodeRecipe, type Step, script, setUpCli, startModelServer, testMcpServer } from '@llmorch/testkit';
import { afterAll, expect, it } from 'vitest';
import * as z from 'zod';
import { createTaskSettings, getStreamedText, runTask, startAgent, startHttpServer } from './harness.ts';

const server = await startModelServer();
const cli = setUpCli(claudeCodeRecipe, server);
afterAll(() => server.close());

const hasOutputTool = () => server.requests.at(-1)?.tools.some(({ name }) => name === 'StructuredOutput');

const firstHalf: Step = { say: 'First half, ', end: 'max-tokens' };
const truncatedStream: Step = { say: 'Lost', end: 'cut' };

it.each<[string, Step[]]>([
  ['continues after the token limit', [firstHalf, { say: 'second half.' }]],
  ['is called again after a truncated stream', [{ first: [truncatedStream], say: 'First half, second half.' }]],
  [
    'continues a truncated response of which only the reasoning was retained',
    [{ first: [{ ...truncatedStream, think: 'Hm.' }], say: 'First half, second half.' }],
  ],
  [
    'continues after the token limit, and that stream is truncated',
    [firstHalf, { first: [truncatedStream], say: 'second half.' }],
  ],
])('returns the complete answer once when the model %s', async (_name, steps) => {
  const { text, events } = await runTask(await startAgent(cli), script(...steps));
  expect([text, getStreamedText(events)]).toEqual(['First half, second half.', 'First half, second half.']);
});

it('does not stream the compaction summary, and resends the permission prompt', async () => {
  const conversation = await (await startAgent(cli)).open(createTaskSettings());
  await conversation.turn({ prompt: 'one' });
  await conversation.turn({ prompt: 'two' });
  const events: TurnEvent[] = [];
  const prompt = script({ first: [{ fail: 'context' }], call: { shell: 'true' } }, 'The answer.');
  const { text } = await conversation.turn({ prompt, onEvent: (event) => events.push(event) });
  expect([text, getStreamedText(events)]).toEqual(['The answer.', 'The answer.']);
  expect(server.requests.at(-1)?.raw).toMatch(/session is being continued.*may change nothing/s);
});

it('responds to a steering message that arrives too late for the first response', async () => {
  const conversation = await (await startAgent(cli)).open(createTaskSettings());
  const gate = server.gate('late');
  const turn = conversation.turn({ prompt: script({ say: ['First', { gate: 'late' }, '.'] }) });
  await gate.reached();
  await conversation.steer?.('Go left');
  gate.open();
  expect(await turn).toMatchObject({ text: 'echo: Go left', usage: { inputTokens: 200 } });
});

it('passes a basic object schema to the CLI for enforcement', async () => {
  const schema = z.toJSONSchema(
    z.object({ count: z.int(), tags: z.array(z.enum(['a', 'b'])), note: z.string().optional() }),
  );
  const task = createTaskSettings({ schema });
  const prompt = script({ say: 'Here.', json: { count: 'many' } }, { json: { count: 2, tags: ['a'] } });
  const { text, events } = await runTask(await startAgent(cli, task), prompt, task);
  expect([JSON.parse(text), hasOutputTool()]).toEqual([{ count: 2, tags: ['a'] }, true]);
  expect(events.filter(({ type }) => type.startsWith('tool'))).toEqual([]);
});

it('returns the last rejected output when the CLI exhausts its retries', async () => {
  const task = createTaskSettings({ schema: z.toJSONSchema(z.object({ count: z.int() })) });
  const attempts = Array.from({ length: 10 }, () => ({ json: { count: 'many' } }));
  expect((await runTask(await startAgent(cli, task), script(...attempts), task)).text).toBe('{"count":"many"}');
});

it('puts a schema in the prompt if the CLI would silently ignore it', async () => {
  const task = createTaskSettings({
    schema: { type: 'object', properties: { name: { type: 'string', 'x-unit': 'furlong' } } },
  });
  await runTask(await startAgent(cli, task), script({ json: { name: 'a' } }), task);
  expect([server.requests.at(-1)?.prompt.includes('furlong'), hasOutputTool()]).toEqual([true, false]);
});

it('fails with a protocol error if /clear does not clear the history', async () => {
  await expect(startAgent(cli, createTaskSettings(), { args: ['--disable-slash-commands'] })).rejects.toMatchObject({
    code: 'protocol',
  });
});

it('accepts only a session id for resume, not a title or a file', async () => {
  await expect(startAgent(cli, createTaskSettings({ resume: '/tmp/other.jsonl' }))).rejects.toMatchObject({
    code: 'resume_failed',
  });
});

it('fails a task whose MCP server does not start', async () => {
  const task = createTaskSettings({
    mcpServers: { good: testMcpServer(), bad: { command: process.execPath, args: ['-e', ''] } },
  });
  await expect(runTask(await startAgent(cli), 'Hello', task)).rejects.toMatchObject({
    code: 'invalid_input',
    message: expect.stringContaining('mcpServers.bad'),
  });
});

it('enables an HTTP MCP server for one task, and reuses the process for the next', async () => {
  const url = await startHttpServer(async (request, response) => {
    if (request.method !== 'POST') return void response.writeHead(405).end();
    const { id, method } = z.object({ id: z.unknown().optional(), method: z.string() }).parse(await json(request));
    if (id === undefined) return void response.writeHead(202).end();
    const results: Record<string, object> = {
      initialize: {
        protocolVersion: '2025-06-18',
        capabilities: { tools: {} },
        serverInfo: { name: 'web', version: '1' },
      },
      'tools/list': { tools: [{ name: 'whoami', inputSchema: { type: 'object' } }] },
      'tools/call': { content: [{ type: 'text', text: request.headers['x-user'] }] },
    };
    const outcome = results[method] ? { result: results[method] } : { error: { code: -32601, message: method } };
    response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify({ jsonrpc: '2.0', id, ...outcome }));
  });
  const agent = await startAgent(cli);
  const task = createTaskSettings({ mcpServers: { web: { url, headers: { 'x-user': 'tester' } } } });
  const { events } = await runTask(agent, script({ call: { mcp: 'web', tool: 'whoami' } }), task);
  expect(events).toContainEqual(expect.objectContaining({ type: 'tool_end', ok: true, output: 'tester' }));
  await runTask(agent, 'Hello');
  expect([agent.reusable, server.requests.at(-1)?.raw.includes('whoami')]).toEqual([true, false]);
});
