import { join } from 'node:path';
import { createTempDirectory, getNestingDepth } from '@llmorch/process';
import { nonEmptyStringSchema } from '@llmorch/protocol';
import { parseInput } from '@llmorch/runtime';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { createMcpServer } from './mcp/tools.ts';
import { type CommonOptions, commonSchema } from './options.ts';
import { TaskService } from './task-service.ts';

export interface McpOptions extends CommonOptions {
  /** The path of the results file. Default: a temp file that is deleted on disposal. */
  history?: string;
}

const optionsSchema = commonSchema.extend({ history: nonEmptyStringSchema.optional() });

/** Serves `runner` as an MCP server on this process's stdin and stdout. `close` cancels unfinished tasks. */
export async function serveMcp(rawOptions: McpOptions): Promise<AsyncDisposable & { close(): Promise<void> }> {
  const { caps, history, ...options } = parseInput(optionsSchema, rawOptions, 'serveMcp');
  const depth = await getNestingDepth();
  await using stack = new AsyncDisposableStack();
  const historyPath = history ?? join(stack.use(createTempDirectory()).path, 'history.jsonl');
  const service = await TaskService.open({ ...options, history: historyPath });
  const connection = serveStdio(() => createMcpServer(service, caps, depth));
  stack.defer(() => connection.close());
  // The service is disposed first, so that pending tool calls can still respond.
  stack.use(service);
  const resources = stack.move();
  const closeServer = () => resources.disposeAsync();
  return { close: closeServer, [Symbol.asyncDispose]: closeServer };
}
