import { readWire, splitCommandLine } from '@llmorch/adapter-base';
import type { ToolCall } from '@llmorch/protocol';
import type { CommandScripts } from './command-scripts.ts';
import type { Thread } from './open-thread.ts';
import { commandItemSchema, fileChangeItemSchema, imageItemSchema, mcpItemSchema, type ThreadItem } from './wire.ts';

const SHELL_PATTERN = /^\/.*\/(ba|z|da)?sh$/;

/** Converts `item` to a `ToolCall`, or returns `undefined` if it is not a tool call. */
export function toToolCall(item: ThreadItem, { serverNames, scripts }: Thread): ToolCall | undefined {
  const { id } = item;
  switch (item.type) {
    case 'commandExecution': {
      const { command, cwd } = readWire(commandItemSchema, item);
      return parseCommandLine(id, command, cwd, scripts).call;
    }
    case 'fileChange': {
      const { changes } = readWire(fileChangeItemSchema, item);
      const paths = changes.flatMap(({ path, kind }) => (kind.move_path ? [path, kind.move_path] : path));
      return { id, name: 'apply_patch', kind: 'edit', paths, input: { changes } };
    }
    case 'mcpToolCall': {
      const { server, tool, arguments: input } = readWire(mcpItemSchema, item);
      return { id, name: tool, kind: 'mcp', server: serverNames.get(server) ?? server, input };
    }
    case 'webSearch':
      return { id, name: 'web_search', kind: 'web', input: { query: item.query } };
    case 'imageView':
      return { id, name: 'view_image', kind: 'read', paths: [readWire(imageItemSchema, item).path] };
    case 'sleep':
      return { id, name: 'sleep', kind: 'think' };
    default:
      return undefined;
  }
}

/** Parses an argv as quoted by Codex, such as `/bin/bash -lc 'ls src'`. `script` is set if the hook rewrote it. */
export function parseCommandLine(id: string, line: string, cwd: string, scripts: CommandScripts) {
  const [shell = '', flag = '', text, ...rest] = splitCommandLine(line).words;
  const isShell = text !== undefined && SHELL_PATTERN.test(shell) && /^-l?c$/.test(flag) && rest.length === 0;
  const { command, script } = isShell ? scripts.parseCommand(text) : { command: line, script: undefined };
  const call = { id, name: 'exec_command', kind: 'command', command, paths: [cwd], input: { command, cwd } } as const;
  return { call, shell, script };
}
