import { once } from 'node:events';
import { readdirSync, renameSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { createOrchestrator } from '@llmorch/orchestrator';
import type { RunOptions } from '@llmorch/protocol';
import { script, setUpCli, startModelServer, testMcpServer } from '@llmorch/testkit';
import { it, vi } from 'vitest';
import { type RealCli, realClis } from '../../tooling/real-clis.ts';
import { createProject } from '../fleet/project.ts';

/**
 * By default, Claude Code and OpenCode time out a tool call after one minute, and the other CLIs after five or more.
 */
const SILENCE_MS = 63_000;
const SHORT_TIMEOUT_CLIS = realClis.filter(({ name }) => name === 'claude-code' || name === 'opencode');

async function createTestContext({ recipe, create }: RealCli) {
  const server = await startModelServer();
  const setup = setUpCli(recipe, server);
  const agents = createOrchestrator({ providers: [create(setup.options)] });
  const close = () => agents.close().then(server.close).then(setup.remove);
  return { server, agents, cwd: createProject(), [Symbol.asyncDispose]: close };
}

/** Starts an HTTP MCP server that sends no data, not even headers, while its tool runs. */
async function startSilentServer() {
  const http = createServer(async (request, response) => {
    if (request.method !== 'POST') return void response.writeHead(405).end();
    const { id, method, params } = Object(await json(request));
    if (id === undefined) return void response.writeHead(202).end();
    if (method === 'tools/call') await sleep(SILENCE_MS);
    const results: Record<string, object> = {
      initialize: {
        protocolVersion: params?.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: 'silent', version: '1' },
      },
      'tools/list': { tools: [{ name: 'shout', description: 'Takes long', inputSchema: { type: 'object' } }] },
      'tools/call': { content: [{ type: 'text', text: 'AT LAST' }] },
    };
    const outcome = results[method] ? { result: results[method] } : { error: { code: -32601, message: method } };
    response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify({ jsonrpc: '2.0', id, ...outcome }));
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(http.address() as AddressInfo).port}`;
  return { url, [Symbol.dispose]: () => http.close().closeAllConnections() };
}

it.concurrent.for(SHORT_TIMEOUT_CLIS)(
  '$name waits for a slow tool over stdio, over HTTP and in the parent process',
  { timeout: 180_000 },
  async (cli, { expect }) => {
    await using context = await createTestContext(cli);
    using silentServer = await startSilentServer();
    await context.agents.run(script('Ready.'), { cwd: context.cwd });
    const shout = { description: 'Takes long', input: { type: 'object' }, run: () => sleep(SILENCE_MS, 'AT LAST') };
    const optionsByTransport: Record<string, RunOptions> = {
      stdio: { mcpServers: { stdio: testMcpServer() } },
      http: { mcpServers: { http: { url: silentServer.url } } },
      host: { tools: { shout } },
    };
    const results = Object.entries(optionsByTransport).map(async ([mcp, options]) => {
      const prompt = script({ call: { mcp, tool: 'shout', input: { text: 'at last', afterMs: SILENCE_MS } } }, 'Done.');
      await context.agents.run(`Use_${mcp} ${prompt}`, { cwd: context.cwd, ...options });
      const { messages = [] } = context.server.requests.findLast(({ raw }) => raw.includes(`Use_${mcp}`)) ?? {};
      return messages.findLast(({ role }) => role === 'tool')?.text;
    });
    expect(await Promise.all(results)).toEqual(Array(3).fill(expect.stringContaining('AT LAST')));
  },
);

it('replaces a Qwen Code agent whose temp directory was removed while it was idle', async ({
  expect,
  onTestFinished,
}) => {
  await using context = await createTestContext(realClis[3]);
  const tempRoot = createProject();
  vi.stubEnv('TMPDIR', tempRoot);
  onTestFinished(() => void vi.unstubAllEnvs());
  const runTask = async () => (await context.agents.run(script('Fine.'), { cwd: context.cwd })).text;
  await runTask();
  const tempDirectories = readdirSync(tempRoot).filter((name) => name.startsWith('llmorch-'));
  expect(tempDirectories).not.toEqual([]);
  for (const name of tempDirectories) renameSync(join(tempRoot, name), join(tempRoot, `gone-${name}`));
  expect(await runTask()).toBe('Fine.');
});
