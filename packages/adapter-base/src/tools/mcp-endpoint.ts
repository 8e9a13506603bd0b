import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { getErrorMessage, type HostTool, type McpServer } from '@llmorch/protocol';
import { createMcpHandler, Server } from '@modelcontextprotocol/server';

// Some CLIs time out a tool call after one minute without a progress notification.
const PROGRESS_INTERVAL_MS = 10_000;

/** The tools that one bearer token can call. */
interface ToolSet {
  readonly tools: Readonly<Record<string, Omit<HostTool, 'call'>>>;
  call(name: string, input: unknown): Promise<string>;
}

/** An MCP server on loopback, with the lifetime of one agent. */
export interface McpEndpoint {
  registerTools(toolSet: ToolSet): { server: McpServer; unregister(): void };
  close(): void;
}

export async function openMcpEndpoint(): Promise<McpEndpoint> {
  const toolSetsByToken = new Map<string | null | undefined, ToolSet>();
  const findToolSet = (request?: Request) => toolSetsByToken.get(request?.headers.get('authorization'));
  const mcp = createMcpHandler(({ requestInfo }) => toServer(findToolSet(requestInfo)), { responseMode: 'sse' });
  // The Origin header is not checked, because a web page cannot obtain the bearer token.
  const handleRequest = (request: Request) =>
    findToolSet(request) ? mcp.fetch(request) : new Response(null, { status: 403 });
  const http = createServer(getRequestListener(handleRequest, { overrideGlobalObjects: false }));
  // Sockets must not keep the parent process alive. During a tool call, the running turn does that.
  http.on('connection', (socket) => socket.unref());
  await once(http.listen(0, '127.0.0.1').unref(), 'listening');
  const url = `http://127.0.0.1:${(http.address() as AddressInfo).port}/mcp`;

  return {
    registerTools(toolSet) {
      const Authorization = `Bearer ${randomBytes(24).toString('hex')}`;
      toolSetsByToken.set(Authorization, toolSet);
      return {
        server: { url, headers: { Authorization } },
        unregister: () => void toolSetsByToken.delete(Authorization),
      };
    },
    close() {
      http.close().closeAllConnections();
      mcp.close().catch(() => {});
    },
  };
}

function toServer(toolSet: ToolSet | undefined): Server {
  const tools = Object.entries(toolSet?.tools ?? {}).map(([name, { description, inputSchema }]) => ({
    name,
    description,
    inputSchema: { ...inputSchema, type: 'object' as const },
  }));
  // Some CLIs defer a server's tool definitions until the model searches for them.
  const instructions = `This task's own tools: ${tools.map(({ name }) => name).join(', ')}.`;
  const server = new Server({ name: 'llmorch', version: '1' }, { capabilities: { tools: {} }, instructions });
  server.setRequestHandler('tools/list', () => ({ tools }));
  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    const progressToken = params._meta?.progressToken;
    let progress = 0;
    const timer = setInterval(() => {
      if (progressToken === undefined) return;
      mcpReq
        .notify({ method: 'notifications/progress', params: { progressToken, progress: ++progress } })
        .catch(() => {});
    }, PROGRESS_INTERVAL_MS).unref();
    try {
      return { content: [{ type: 'text', text: (await toolSet?.call(params.name, params.arguments ?? {})) ?? '' }] };
    } catch (thrown) {
      return { content: [{ type: 'text', text: getErrorMessage(thrown) }], isError: true };
    } finally {
      clearInterval(timer);
    }
  });
  return server;
}
