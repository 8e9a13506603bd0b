import { acts, setUpFake } from '@llmorch/testkit';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { execa } from 'execa';
import { expect, it, onTestFinished } from 'vitest';
import { isAlive } from '../../../../tooling/survivors.ts';
import { bin, createTestDirectory } from '../command-line.ts';
import { createUser } from './start-serve.ts';

const hangingPrompt = acts({ wait: 'forever' });

async function connectMcpClient(env: Record<string, string> = createUser(), cwd = createTestDirectory()) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [bin, 'mcp'], env, cwd, stderr: 'ignore' }),
  );
  onTestFinished(() => client.close());
  async function callTool(name: string, input: Record<string, unknown> = {}, signal?: AbortSignal) {
    const { content, isError } = await client.callTool({ name, arguments: input }, { signal });
    const text = content[0]?.type === 'text' ? content[0].text : '';
    return { ...JSON.parse(text), isError, size: text.length };
  }
  return { client, callTool };
}

it('lists four tools in under 3000 characters, and paginates a long response', async () => {
  const { client, callTool } = await connectMcpClient();
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(['delegate', 'wait', 'cancel', 'status']);
  expect(JSON.stringify(tools).length).toBeLessThan(3000);

  const longText = '"灯台" 😀\n'.repeat(6000);
  let page = await callTool('delegate', { tasks: [{ prompt: acts(longText) }, { prompt: 'Short', effort: 'low' }] });
  expect(page.tasks[1]).toMatchObject({ ok: true, text: 'echo: Short' });
  let { text } = page.tasks[0];
  while (page.tasks[0].nextOffset) {
    expect(page.size).toBeLessThan(20_000);
    page = await callTool('wait', { ids: [page.tasks[0].id], offset: page.tasks[0].nextOffset });
    text += page.tasks[0].text;
  }
  expect(text.trimEnd()).toBe(longText.trimEnd());
});

it('runs tasks in parallel, continues them after the tool call is aborted, and cancels them on request', async () => {
  const { callTool } = await connectMcpClient();
  const controller = new AbortController();
  const delegated = callTool(
    'delegate',
    { tasks: [{ prompt: hangingPrompt }, { prompt: hangingPrompt }] },
    controller.signal,
  );
  await expect.poll(() => callTool('status')).toMatchObject({ tasks: [{ state: 'running' }, { state: 'running' }] });
  controller.abort();
  await expect(delegated).rejects.toThrow();
  const ids = (await callTool('status')).tasks.map(({ id }: { id: string }) => id);
  expect((await callTool('cancel', { ids })).tasks).toMatchObject([{ code: 'cancelled' }, { code: 'cancelled' }]);
});

it('starts no task if one is invalid or exceeds the caps', async () => {
  const { callTool } = await connectMcpClient();
  for (const [taskOptions, code] of [
    [{ permissions: 'edit' }, 'not_allowed'],
    [{ odd: 1 }, 'invalid_input'],
  ] as const) {
    const tasks = [{ prompt: hangingPrompt }, { prompt: 'Hi', ...taskOptions }];
    expect(await callTool('delegate', { tasks })).toMatchObject({ isError: true, error: { code } });
  }
  expect((await callTool('status')).tasks).toEqual([]);
});

it('rejects delegation at nesting depth 2', async () => {
  const [firstMarker, secondMarker] = ['LLMORCH_OWNER_000000000000000a', 'LLMORCH_OWNER_000000000000000b'];
  const delegateWithMarkers = async (markers: Record<string, string>) =>
    (await connectMcpClient({ ...createUser(), ...markers })).callTool('delegate', { tasks: [{ prompt: 'Hi' }] });
  expect(
    await Promise.all([
      delegateWithMarkers({ [firstMarker]: '1' }),
      delegateWithMarkers({ [firstMarker]: '1', [secondMarker]: '1' }),
    ]),
  ).toMatchObject([{ tasks: [{ ok: true }] }, { error: { code: 'not_allowed', messageId: 'mcp.tooDeep' } }]);
});

it('writes only JSON-RPC to stdout, and stops its agents and exits when stdin closes', async () => {
  const fake = setUpFake('claude-code', { atStart: [{ stdout: 'A banner\n' }] });
  const env = createUser({ providers: [{ adapter: 'claude-code', ...fake.options }] });
  const child = execa(process.execPath, [bin, 'mcp', '--verbose'], { env, cwd: createTestDirectory() });
  const sendMessage = (message: object) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const clientInfo = { name: 'test', version: '1' };
  sendMessage({ id: 1, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } });
  sendMessage({ method: 'notifications/initialized' });
  sendMessage({
    id: 2,
    method: 'tools/call',
    params: { name: 'delegate', arguments: { tasks: [{ prompt: hangingPrompt }] } },
  });
  await expect.poll(() => fake.processes()).not.toEqual([]);
  child.stdin.end();
  const lines = (await child).stdout.split('\n');
  expect(new Set(lines.map((line) => JSON.parse(line).jsonrpc))).toEqual(new Set(['2.0']));
  expect(fake.processes().filter(({ pid }) => isAlive(pid))).toEqual([]);
});
