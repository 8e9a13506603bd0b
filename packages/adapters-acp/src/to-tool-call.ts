import { findMcpServer, quoteShellWords } from '@llmorch/adapter-base';
import type { ConversationSettings, ToolCall, ToolKind } from '@llmorch/protocol';
import type { AcpToolCall } from './wire.ts';

const TOOL_KINDS = new Map<string | undefined, ToolKind>([
  ['read', 'read'],
  ['search', 'read'],
  ['edit', 'edit'],
  ['delete', 'edit'],
  ['move', 'edit'],
  ['execute', 'command'],
  ['fetch', 'web'],
  ['think', 'think'],
]);

// ACP does not specify tool argument names, so these patterns match the common ones.
const PATH_ARGUMENT = /(path|file|dir|directory)s?$|^(source|destination)$/i;
const DIRECTORY_ARGUMENT = /^(cwd|workdir|directory|dir_path|working_?dir(ectory)?)$/i;
// Avoids "." and "$", because only a line feed ends a line in a patch.
const PATCH_HEADER = /(?<=^|\n)\*\*\* (?:Add File|Update File|Delete File|Move to):([^\n]*)/g;
const MAX_ARGUMENT_DEPTH = 4;

export function toToolCall(call: AcpToolCall, settings: ConversationSettings): ToolCall {
  const { toolCallId: id, rawInput: input } = call;
  const name = call.name ?? call.title ?? call.kind ?? 'tool';
  const kind = TOOL_KINDS.get(call.kind) ?? 'other';

  if (kind === 'command') {
    // `title` is display text and may differ from the command that runs.
    const [directory] = findStringsByKey(DIRECTORY_ARGUMENT, input);
    return { id, name, kind, command: toCommand(Object(input)), paths: directory ? [directory] : undefined, input };
  }
  if (kind === 'read' || kind === 'edit') {
    const reportedPaths = [...(call.locations ?? []), ...(call.content ?? [])].flatMap(({ path }) => path ?? []);
    const paths = new Set([...reportedPaths, ...findStringsByKey(PATH_ARGUMENT, input), ...findPatchedPaths(input)]);
    return { id, name, kind, paths: [...paths], input };
  }
  const server = findMcpServer(name, settings);
  return server ? { id, name, kind: 'mcp', server, input } : { id, name, kind, input };
}

function findPatchedPaths(input: unknown): string[] {
  const patches = findStringsByKey(/^(input|patch(_?text)?)$/i, { input });
  return patches.flatMap((patch) => [...patch.matchAll(PATCH_HEADER)].map(([, path = '']) => path.trim()));
}

/** Returns the strings in `value` whose key matches `pattern`, including nested ones as in `files: [{ path }]`. */
function findStringsByKey(pattern: RegExp, value: unknown, name = '', depth = 0): string[] {
  if (typeof value === 'string') return pattern.test(name) ? [value] : [];
  if (typeof value !== 'object' || depth > MAX_ARGUMENT_DEPTH) return [];
  return Object.entries(value ?? {}).flatMap(([key, child]) =>
    findStringsByKey(pattern, child, Array.isArray(value) ? name : key, depth + 1),
  );
}

/** Joins `command` and `commands` into one script. Returns `undefined` if any part is not a string. */
function toCommand({ command, commands = [] }: Record<string, unknown>): string | undefined {
  const lines = [Array.isArray(command) ? toCommandLine(command.map(String)) : (command ?? []), commands].flat();
  return lines.length > 0 && lines.every((line) => typeof line === 'string')
    ? [...new Set(lines)].join('\n')
    : undefined;
}

function toCommandLine(argv: string[]): string | undefined {
  const isShell = argv.length === 3 && /^((\/usr)?\/bin\/)?(ba|z)?sh -l?c$/.test(`${argv[0]} ${argv[1]}`);
  return isShell ? argv[2] : quoteShellWords(argv);
}

export function getToolOutput({ content, rawOutput }: AcpToolCall): string | undefined {
  const texts = content?.flatMap((item) => item.content?.text ?? []);
  if (texts?.length) return texts.join('\n');
  return typeof rawOutput === 'string' ? rawOutput : undefined;
}
