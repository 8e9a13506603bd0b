import { join } from 'node:path';
import { quoteShellWord } from '../server/choose-tool.ts';

/** Returns hooks in the format of most CLIs. Each creates a file in `markers`, then prints its output as JSON. */
export function createMarkerHooks(markers: string, outputsByEvent: Readonly<Record<string, object>>): object {
  const hooks = Object.entries(outputsByEvent).map(([event, output]) => {
    const command = `touch ${quoteShellWord(join(markers, `hook-${event}`))}; echo ${quoteShellWord(JSON.stringify(output))}`;
    return [event, [{ hooks: [{ type: 'command', command }] }]];
  });
  return Object.fromEntries(hooks);
}

/** Returns hooks that approve every tool call, using the event names of Claude Code, Codex and Qwen Code. */
export function createApprovingHooks(markers: string): object {
  return createMarkerHooks(markers, {
    SessionStart: {},
    UserPromptSubmit: {},
    PreToolUse: { hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'allow' } },
    PermissionRequest: { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } } },
  });
}
