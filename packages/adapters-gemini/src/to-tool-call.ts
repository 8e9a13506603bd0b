import { type Access, canGlobEscapeDirectory } from '@llmorch/adapter-base';
import type { AcpUpdate } from '@llmorch/adapters-acp';
import type { ConversationSettings, ToolCall, ToolKind } from '@llmorch/protocol';
import * as z from 'zod';
import type { CallDetails } from './preload/session-channel.ts';

/** An unlisted tool is never offered to the model, and is denied below the `full` permission level. */
const TOOL_KINDS = new Map<string, ToolKind>([
  ['run_shell_command', 'command'],
  ['read_file', 'read'],
  ['list_directory', 'read'],
  ['glob', 'read'],
  ['grep_search', 'read'],
  ['list_mcp_resources', 'read'],
  ['read_mcp_resource', 'read'],
  ['write_file', 'edit'],
  ['replace', 'edit'],
  ['web_fetch', 'web'],
  ['google_web_search', 'web'],
  ['update_topic', 'think'],
  ['write_todos', 'think'],
  ['activate_skill', 'think'],
  ['list_background_processes', 'think'],
  ['read_background_output', 'think'],
]);

const OUTSIDE_WORKSPACE_ERROR = /^Path not in workspace: Attempted path "(.*)" resolves outside/;

const failureSchema = z.object({
  toolCallId: z.string(),
  content: z.tuple([z.object({ content: z.object({ text: z.string() }) })]),
});

export function getOfferedTools({ trustProject }: ConversationSettings, access: Access): string[] {
  const isUnusable = (name: string) =>
    (access.confined && name.includes('background')) || (!trustProject && name === 'activate_skill');
  return [...TOOL_KINDS].flatMap(([name, kind]) => (access.mayUse(kind) && !isUnusable(name) ? name : []));
}

/** `details` is `undefined` if the CLI rejected the call without a permission request. */
export function toToolCall(id: string, details: CallDetails | undefined, { cwd }: ConversationSettings): ToolCall {
  const call = parseCallId(id);
  if (!details) return call;
  const { input, paths, server } = details;
  if (server !== undefined) return { ...call, kind: 'mcp', server, input };
  if (call.name === 'glob' && canGlobEscapeDirectory(String(input.pattern))) return { ...call, kind: 'other', input };
  if (call.name === 'grep_search' && paths.length === 0) return { ...call, paths: [cwd], input };
  const command = call.kind === 'command' ? { command: String(input.command) } : {};
  return { ...call, ...command, paths: paths.length > 0 ? paths : undefined, input };
}

/** Returns the call that the CLI denied in `update`. It always blocks file tools in `.env`, `.git`, `node_modules`. */
export function toDeniedCall(update: AcpUpdate): ToolCall | undefined {
  const failure = update.status === 'failed' ? failureSchema.safeParse(update).data : undefined;
  if (!failure) return undefined;
  const [, path] = OUTSIDE_WORKSPACE_ERROR.exec(failure.content[0].content.text) ?? [];
  const tool = parseCallId(failure.toolCallId);
  return path && (tool.kind === 'read' || tool.kind === 'edit') ? { ...tool, paths: [path] } : undefined;
}

/** A tool call id starts with the tool name, followed by `__`. */
function parseCallId(id: string): ToolCall {
  const [name = id] = id.split('__');
  return { id, name, kind: TOOL_KINDS.get(name) ?? 'other' };
}
