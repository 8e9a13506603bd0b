import type { ConversationSettings, HostTool, McpServer } from '@llmorch/protocol';
import { createSettings } from '@llmorch/testkit';
import { describe, expect, it } from 'vitest';
import { createTestProvider, startTestAgent } from './harness.ts';

async function callToolOverHttp(server: McpServer | undefined, input: object, name = 'whose'): Promise<string> {
  if (!server || !('url' in server)) throw new Error('Expected an HTTP server in mcpServers.host.');
  const response = await fetch(server.url, {
    method: 'POST',
    headers: { ...server.headers, 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: input } }),
  });
  const [, data] = /^data: (.*)/m.exec(await response.text()) ?? [];
  return data ? JSON.parse(data).result.content[0].text : String(response.status);
}

const createTools = (call: HostTool['call']): ConversationSettings['tools'] => ({
  whose: { description: 'Names the task', inputSchema: { type: 'object' }, call },
});

describe.each(['per-conversation', 'per-process'] as const)('tools served %s', (servesTools) => {
  const servers: (McpServer | undefined)[] = [];
  const provider = createTestProvider({
    servesTools,
    conversationsPerAgent: 8,
    spends: ({ mcpServers }) => Object.keys(mcpServers).length > 0,
    conversation: (_, { mcpServers }) => ({
      async turn(_, turn) {
        servers.push(mcpServers.host);
        await turn.ask({ id: '1', name: 'whose', kind: 'mcp', server: 'host', input: {} });
        return { text: await callToolOverHttp(mcpServers.host, {}) };
      },
    }),
  });

  it("runs each task's tool function concurrently, and keeps the process reusable", async () => {
    const names = ['a', 'b', 'c', 'd'];
    let callCount = 0;
    const createNamedTools = (name: string) =>
      createTools(async () => {
        callCount++;
        await expect.poll(() => callCount).toBe(names.length);
        return name;
      });
    const { agent, open } = await startTestAgent(provider, { tools: createNamedTools('first') });
    const replies = names.map(async (name) => (await open({ tools: createNamedTools(name) })).turn({ prompt: '' }));
    expect((await Promise.all(replies)).map(({ text }) => text)).toEqual(names);
    expect(
      new Set(names.map((name) => provider.agentKey({ ...createSettings('/'), tools: createNamedTools(name) }))).size,
    ).toBe(1);
    expect(agent.reusable).toBe(true);
  });

  it('rejects a call with an invalid token or after the turn has ended', async () => {
    let callCount = 0;
    const { open } = await startTestAgent(provider, { tools: createTools(async () => `call ${++callCount}`) });
    await (await open()).turn({ prompt: '' });
    const server = servers.at(-1);
    expect(await callToolOverHttp(server && { ...server, headers: { Authorization: 'Bearer wrong' } }, {})).toBe('403');
    expect(await callToolOverHttp(server, {})).toMatch(/has ended|not allowed/);
    expect(callCount).toBe(1);
  });
});

it.each([
  ['host_list', 'list', 'remove'],
  ['host_force_list', 'force_list', 'list'],
  ['host_host_list', 'host_list', 'list'],
  ['mcp__host__list', 'list', 'remove'],
])('after allowing %s on a shared server, runs %s and rejects %s with equal input', async (name, allowed, other) => {
  const provider = createTestProvider({
    servesTools: 'per-process',
    conversation: (_, { mcpServers: { host } }) => ({
      async turn(_, turn) {
        await turn.ask({ id: '1', name, kind: 'mcp', server: 'host', input: {} });
        return { text: `${await callToolOverHttp(host, {}, other)} ${await callToolOverHttp(host, {}, allowed)}` };
      },
    }),
  });
  const createTool = (text: string) => ({ description: text, inputSchema: { type: 'object' }, call: async () => text });
  const { open } = await startTestAgent(provider, {
    tools: { [allowed]: createTool('ran'), [other]: createTool('wrong') },
  });
  expect((await (await open()).turn({ prompt: '' })).text).toBe(`This call of ${other} was not allowed. ran`);
});
