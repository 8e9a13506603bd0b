// Text that is sent to a model is not translated.
import type { Caps } from '@llmorch/jobs';
import { createInputError, LlmorchError, permissionLevels } from '@llmorch/protocol';
import { raceWithAbort, systemClock, waitWithTimeout } from '@llmorch/runtime';
import { McpServer, type ServerContext } from '@modelcontextprotocol/server';
import * as z from 'zod';
import type { TaskView } from '../contract.ts';
import { message } from '../messages.ts';
import type { TaskService } from '../task-service.ts';
import { toPage } from './pages.ts';

/** Codex returns control to its model after 31 s, and OpenCode times out a call without progress after 60 s. */
const MAX_CALL_DURATION_MS = 25_000;
const PROGRESS_INTERVAL_MS = 5000;
const MAX_TASKS_PER_CALL = 24;
/** An agent that llmorch started may delegate tasks. An agent that runs such a delegated task may not. */
const MAX_NESTING_DEPTH = 2;

const idsSchema = z.array(z.string()).min(1).max(MAX_TASKS_PER_CALL);
/** Lists only the main fields, as each costs tokens in every model request. `TaskService` validates the full task. */
const briefTaskSchema = z.looseObject({
  prompt: z.string(),
  cwd: z.string().optional(),
  permissions: z.enum(permissionLevels).optional().describe('Default: read.'),
  providers: z.array(z.string()).optional().describe('Who may take it. "status" lists them.'),
  model: z.string().optional(),
  worktree: z.boolean().optional().describe('Work in a private checkout, and commit to a new branch.'),
  verify: z.array(z.string()).optional().describe('A program and its arguments, which must pass.'),
});
const delegateSchema = z.strictObject({ tasks: z.array(briefTaskSchema).min(1).max(MAX_TASKS_PER_CALL) });
const waitSchema = z.strictObject({ ids: idsSchema, offset: z.int().min(0).default(0) });

/** `depth` is the number of llmorch processes among this process's ancestors. */
export function createMcpServer(service: TaskService, caps: Caps, depth: number): McpServer {
  const caller = { caps };
  const instructions = [
    'llmorch hands tasks to other coding agents. Use "delegate" for work that can go on in parallel, or for a second opinion.',
    `Tasks may have permissions up to "${caps.permissions}", in: ${Object.keys(caps.folders).join(', ')}.`,
  ].join(' ');
  const server = new McpServer({ name: 'llmorch', version: '1' }, { instructions });

  async function runToolHandler(handler: () => Promise<object> | object) {
    const toTextContent = (value: object) => [{ type: 'text' as const, text: JSON.stringify(value) }];
    try {
      return { content: toTextContent(await handler()) };
    } catch (thrown) {
      return { content: toTextContent(service.serializeError(thrown)), isError: true };
    }
  }

  async function getTaskView(id: string): Promise<TaskView> {
    const view = await service.getView(id, caller);
    if (!view) throw createInputError(message('server.unknownTask'));
    return view;
  }

  /** Waits up to `MAX_CALL_DURATION_MS`. The tasks keep running if the call is cancelled or times out. */
  async function waitForTasks(ids: readonly string[], offset: number, { mcpReq }: ServerContext): Promise<object> {
    await Promise.all(ids.map(getTaskView));
    const progressToken = mcpReq._meta?.progressToken;
    let count = 0;
    const method = 'notifications/progress';
    const notifyProgress = () =>
      mcpReq.notify({ method, params: { progressToken, progress: ++count } }).catch(() => {});
    const timer = progressToken === undefined ? undefined : setInterval(notifyProgress, PROGRESS_INTERVAL_MS);
    const results = raceWithAbort(Promise.all(ids.map((id) => service.waitForResult(id))), mcpReq.signal);
    await waitWithTimeout(MAX_CALL_DURATION_MS, results, systemClock);
    clearInterval(timer);
    return toPage(await Promise.all(ids.map(getTaskView)), offset);
  }

  server.registerTool(
    'delegate',
    {
      description:
        'Hands tasks to other coding agents, all at once. Each agent starts with no history, so give it a complete "prompt". Answers within 25 s: with the results, or with ids to "wait" for.',
      inputSchema: delegateSchema,
    },
    ({ tasks }, context) =>
      runToolHandler(async () => {
        if (depth >= MAX_NESTING_DEPTH)
          throw new LlmorchError('not_allowed', message('mcp.tooDeep', { limit: MAX_NESTING_DEPTH }));
        // Start all tasks or none, so that the model does not have to handle a partial failure.
        for (const task of tasks) await service.validate(task, caller);
        const startedIds: string[] = [];
        try {
          for (const task of tasks) startedIds.push((await service.submit(task, caller)).id);
        } catch (error) {
          for (const id of startedIds) service.cancel(id);
          throw error;
        }
        return waitForTasks(startedIds, 0, context);
      }),
  );
  server.registerTool(
    'wait',
    {
      description: 'Waits up to 25 s for delegated tasks, and gives their results. Call it again while any is running.',
      inputSchema: waitSchema,
      annotations: { readOnlyHint: true },
    },
    ({ ids, offset }, context) => runToolHandler(() => waitForTasks(ids, offset, context)),
  );
  server.registerTool(
    'cancel',
    { description: 'Cancels delegated tasks.', inputSchema: z.strictObject({ ids: idsSchema }) },
    ({ ids }, context) =>
      runToolHandler(() => {
        for (const id of ids) service.cancel(id);
        return waitForTasks(ids, 0, context);
      }),
  );
  server.registerTool(
    'status',
    {
      description: 'Lists the providers that tasks can go to, and the tasks that are running.',
      annotations: { readOnlyHint: true },
    },
    () => runToolHandler(() => service.getStatus(caller)),
  );
  return server;
}
