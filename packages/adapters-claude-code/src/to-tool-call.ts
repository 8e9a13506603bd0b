import { isAbsolute, join } from 'node:path';
import { findMcpServer } from '@llmorch/adapter-base';
import type { ConversationSettings, ToolCall } from '@llmorch/protocol';

/** The tool that the model calls to return structured output. It is reported as the answer, not as a tool call. */
export const OUTPUT_TOOL = 'StructuredOutput';

export interface ToolUse {
  readonly id: string;
  readonly name: string;
  readonly input: Record<string, unknown>;
}

export function toToolCall(toolUse: ToolUse, settings: ConversationSettings): ToolCall {
  const { name, input } = toolUse;
  const getStringField = (key: string) => (typeof input[key] === 'string' ? input[key] : '');
  // The CLI trims a path before it uses it.
  const path =
    (getStringField('file_path') || getStringField('notebook_path') || getStringField('path')).trim() || settings.cwd;
  switch (name) {
    case 'Read':
    case 'Grep':
      return { ...toolUse, kind: 'read', paths: [path] };
    case 'Glob': {
      const pattern = getStringField('pattern');
      return { ...toolUse, kind: 'read', paths: [path, isAbsolute(pattern) ? pattern : join(path, pattern)] };
    }
    case 'Edit':
    case 'Write':
    case 'NotebookEdit':
      return { ...toolUse, kind: 'edit', paths: [path] };
    case 'Bash':
      return { ...toolUse, kind: 'command', command: getStringField('command') };
    case 'WebFetch':
    case 'WebSearch':
      return { ...toolUse, kind: 'web' };
    case 'Agent':
      // Each call of a subagent is checked separately, but `isolation` creates a new worktree or remote machine.
      return { ...toolUse, kind: input.isolation ? 'other' : 'think' };
    case 'Skill':
      return { ...toolUse, kind: 'think' };
    default:
      if (!name.startsWith('mcp__')) return { ...toolUse, kind: 'other' };
      return { ...toolUse, kind: 'mcp', server: findMcpServer(name, settings) ?? name.split('__')[1] };
  }
}
