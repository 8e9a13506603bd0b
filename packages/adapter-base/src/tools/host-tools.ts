import type { ConversationSettings, McpServer, ToolCall } from '@llmorch/protocol';
import { raceWithAbort } from '@llmorch/runtime';
import type { Adapter } from '../adapter.ts';
import type { McpEndpoint } from './mcp-endpoint.ts';
import { type CallTool, createToolCallRouter } from './tool-call-router.ts';

/** Serves the `tools` of one agent's tasks as an additional MCP server. */
export interface HostToolServer {
  /** Returns the launch settings, which include the shared MCP server if `servesTools` is `per-process`. */
  prepareLaunch(settings: ConversationSettings): Promise<ConversationSettings>;
  open(settings: ConversationSettings): Promise<ConversationTools | undefined>;
  close(): void;
}

/** One conversation's tools, which can be called only during a turn. */
export interface ConversationTools {
  readonly settings: ConversationSettings;
  beginTurn(signal: AbortSignal): void;
  /** Must be called for each allowed call, before the decision is sent to the CLI. */
  registerCall(call: ToolCall, signal: AbortSignal): Promise<void>;
  endCall(call: ToolCall): void;
  endTurn(): void;
  close(): void;
}

/** Returns the tool definitions, which must be equal for tasks to share a `per-process` server. */
export function getToolsKey(settings: ConversationSettings): unknown[] {
  const tools = Object.entries(settings.tools ?? {});
  return tools.map(([name, tool]) => [getServerName(settings), name, tool.description, tool.inputSchema]);
}

export function createHostToolServer({ servesTools }: Adapter): HostToolServer {
  const router = createToolCallRouter();
  let endpoint: Promise<McpEndpoint> | undefined;
  let sharedServer: McpServer | undefined;

  async function serveTools({ tools = {} }: ConversationSettings, callTool: CallTool) {
    endpoint ??= import('./mcp-endpoint.ts').then(({ openMcpEndpoint }) => openMcpEndpoint());
    return (await endpoint).registerTools({ tools, call: callTool });
  }

  async function openConversationTools(settings: ConversationSettings): Promise<ConversationTools> {
    const { tools = {} } = settings;
    let turnSignal: AbortSignal | undefined;
    const callTool: CallTool = async (name, input) => {
      const tool = Object.hasOwn(tools, name) ? tools[name] : undefined;
      if (!tool) throw new Error(`There is no tool ${name}.`);
      if (!turnSignal || turnSignal.aborted) throw new Error('The task has ended.');
      return raceWithAbort(tool.call(input, turnSignal), turnSignal);
    };
    const registration = sharedServer
      ? { server: sharedServer, unregister() {} }
      : await serveTools(settings, callTool);
    return {
      settings: addMcpServer(settings, registration.server),
      beginTurn(signal) {
        turnSignal = signal;
      },
      async registerCall(call, signal) {
        if (sharedServer && call.server === getServerName(settings)) await router.registerCall(callTool, call, signal);
      },
      endCall: ({ id }) => router.unregisterCalls(callTool, id),
      endTurn() {
        turnSignal = undefined;
        router.unregisterCalls(callTool);
      },
      close: registration.unregister,
    };
  }

  return {
    async prepareLaunch(settings) {
      if (servesTools !== 'per-process' || getToolsKey(settings).length === 0) return settings;
      sharedServer = (await serveTools(settings, router.routeCall)).server;
      return addMcpServer(settings, sharedServer);
    },
    open: async (settings) =>
      servesTools && getToolsKey(settings).length > 0 ? openConversationTools(settings) : undefined,
    close: () => void endpoint?.then(({ close }) => close()).catch(() => {}),
  };
}

function getServerName({ mcpServers }: ConversationSettings): string {
  let name = 'host';
  while (Object.hasOwn(mcpServers, name)) name = `own-${name}`;
  return name;
}

function addMcpServer(settings: ConversationSettings, server: McpServer): ConversationSettings {
  return { ...settings, mcpServers: { ...settings.mcpServers, [getServerName(settings)]: server } };
}
