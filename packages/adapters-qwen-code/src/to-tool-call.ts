import { resolve } from 'node:path';
import { canGlobEscapeDirectory, findMcpServer, readWire } from '@llmorch/adapter-base';
import type { AcpSession, AcpToolCall } from '@llmorch/adapters-acp';
import type { ToolCall, ToolKind } from '@llmorch/protocol';
import { metaSchema } from './wire.ts';

/** The tools that stay enabled in the CLI. */
const TOOL_KINDS = new Map<string, ToolKind>([
  ['read_file', 'read'],
  ['zoom_image', 'read'],
  ['list_directory', 'read'],
  ['glob', 'read'],
  ['grep_search', 'read'],
  ['edit', 'edit'],
  ['write_file', 'edit'],
  ['notebook_edit', 'edit'],
  ['run_shell_command', 'command'],
  ['web_fetch', 'web'],
  ['web_search', 'web'],
  ['read_mcp_resource', 'mcp'],
  ['todo_write', 'think'],
  ['skill', 'think'],
]);

/** Without an ask rule, the CLI runs calls that it classifies as safe without a permission request. */
export const APPROVAL_REQUIRED_TOOLS = [...TOOL_KINDS].flatMap(([name, kind]) => (kind === 'think' ? [] : name));

/** Some of these exist only in a session or with a trusted project's settings, so the CLI's tool list omits them. */
export const DISABLED_TOOLS = `agent list_agents send_message task_stop create_sub_session workflow monitor loop_wakeup
  ask_user_question enter_plan_mode exit_plan_mode enter_worktree exit_worktree save_memory image_gen
  get_goal update_goal propose_goal record_artifact record_source report_findings`.split(/\s+/);

export const isKnownTool = (name: string) => TOOL_KINDS.has(name);

export function getOfferedTools({ access, settings }: AcpSession): string[] {
  const hasServers = settings.trustProject || Object.keys(settings.mcpServers).length > 0;
  return [...TOOL_KINDS].flatMap(([name, kind]) => ((kind === 'mcp' ? hasServers : access.mayUse(kind)) ? name : []));
}

export function toToolCall(call: AcpToolCall, defaultCall: ToolCall, { settings }: AcpSession): ToolCall {
  const { toolName: name = defaultCall.name } = readWire(metaSchema, call)._meta;
  const { id, input } = defaultCall;
  const args: Record<string, unknown> = Object(input);
  const kind = TOOL_KINDS.get(name);
  if (kind === 'command') {
    // The CLI performs a simple `sed -i` in its own process, outside the sandbox.
    const editedPaths = call.content?.flatMap(({ path }) => path ?? []) ?? [];
    if (editedPaths.length > 0) return { id, name, kind: 'edit', paths: editedPaths, input };
    const paths = args.directory ? [String(args.directory)] : undefined;
    return { id, name, kind, command: String(args.command), paths, input };
  }
  if (name === 'glob' || name === 'grep_search') {
    const directory = resolve(settings.cwd, String(args.path ?? '.'));
    // A pattern may escape the directory, directly or through a symlink.
    const pattern = name === 'glob' ? String(args.pattern) : '.';
    const paths = [...new Set([directory, ...(defaultCall.paths ?? []), resolve(directory, pattern)])];
    return { id, name, kind: canGlobEscapeDirectory(pattern) ? 'other' : 'read', paths, input };
  }
  if (kind && kind !== 'mcp')
    return { ...defaultCall, name, kind: kind === 'read' && !defaultCall.paths ? 'other' : kind };
  const serverName = String(args.server_name);
  const server = kind ? Object.hasOwn(settings.mcpServers, serverName) && serverName : findMcpServer(name, settings);
  return server ? { id, name, kind: 'mcp', server, input } : { id, name, kind: 'other', input };
}
