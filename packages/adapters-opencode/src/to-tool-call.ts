import { resolve } from 'node:path';
import { findMcpServer } from '@llmorch/adapter-base';
import type { ConversationSettings, ToolCall, ToolKind } from '@llmorch/protocol';

/** The CLI's tools, each with its kind and the name of its path argument. */
const TOOLS = new Map<string, [kind: ToolKind, argument?: string]>([
  ['read', ['read', 'filePath']],
  ['glob', ['read', 'path']],
  ['grep', ['read', 'path']],
  ['edit', ['edit', 'filePath']],
  ['write', ['edit', 'filePath']],
  ['apply_patch', ['edit']],
  ['task', ['think']],
  ['bash', ['command', 'workdir']],
  ['webfetch', ['web']],
  ['websearch', ['web']],
  ['todowrite', ['think']],
  ['skill', ['think']],
  // Reports a malformed tool call to the model.
  ['invalid', ['think']],
]);

/** Each tool that the CLI may offer the model, with its kind. */
export const toolKinds = [...TOOLS].flatMap(([name, [kind]]) => (name === 'invalid' ? [] : { name, kind }));

// Avoids "." and "$", because the CLI treats only a line feed as a line terminator.
const PATCH_HEADER = /(?<=^|\n)(\*\*\* (?:Add File|Update File|Delete File|Move to):)([^\n]*)/g;
const MENTION = /(?<![\w`])@/g;

/** `changes` has the argument overrides that make the CLI use the task's directory and exactly the paths in `call`. */
export function toToolCall(
  { id, name, args }: { id: string; name: string; args: Record<string, unknown> },
  { cwd, mcpServers }: ConversationSettings,
): { call: ToolCall; changes?: Record<string, string> } {
  const call = { id, name, input: args };
  if (name === 'apply_patch') {
    const paths: string[] = [];
    const patchText = String(args.patchText).replace(PATCH_HEADER, (_, header: string, path: string) => {
      paths.push(resolve(cwd, path.trim()).trim());
      return `${header} ${paths.at(-1)}`;
    });
    return { call: { ...call, kind: 'edit', paths }, changes: { patchText } };
  }
  if (name === 'task') {
    // A subagent's calls are checked individually, but the CLI would attach any file that the prompt @-mentions.
    return { call: { ...call, kind: 'think' }, changes: { prompt: String(args.prompt).replace(MENTION, '`@') } };
  }
  const [kind, argument] = TOOLS.get(name) ?? [];
  if (!kind) {
    const server =
      name.includes('_mcp_resource') && Object.hasOwn(mcpServers, String(args.server))
        ? String(args.server)
        : findMcpServer(name, { mcpServers }, (serverName) => `${serverName}_`);
    return { call: server ? { ...call, kind: 'mcp', server } : { ...call, kind: 'other' } };
  }
  if (!argument) return { call: { ...call, kind } };
  const path = resolve(cwd, String(args[argument] ?? '.'));
  const shellFields = kind === 'command' && { command: String(args.command), paths: path === cwd ? undefined : [path] };
  return { call: { ...call, kind, paths: [path], ...shellFields }, changes: { [argument]: path } };
}
