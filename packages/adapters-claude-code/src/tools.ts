import { canWrite } from '@llmorch/permissions';
import type { ConversationSettings } from '@llmorch/protocol';

// All other tools are disabled: they would outlive the task, wait for user input, or access other processes.
const READ_TOOLS = ['Agent', 'Bash', 'Read', 'Glob', 'Grep'];
const WRITE_TOOLS = ['Edit', 'Write', 'NotebookEdit'];
const WEB_TOOLS = ['WebFetch', 'WebSearch'];
const ALL_TOOLS = [...READ_TOOLS, ...WRITE_TOOLS, ...WEB_TOOLS, 'PowerShell'];

/** Returns the tools that `settings` could permit. Each enabled tool adds input tokens to every request. */
export function getEnabledTools(settings: ConversationSettings): string[] {
  const { permissions, onPermission, allowNetwork } = settings;
  if (permissions === 'full' || onPermission) return ALL_TOOLS;
  return [...READ_TOOLS, ...(canWrite(settings) ? WRITE_TOOLS : []), ...(allowNetwork ? WEB_TOOLS : [])];
}

/** Whether `tool` is disabled because `settings` do not permit it. */
export function isToolDisabled(tool: string, settings: ConversationSettings): boolean {
  return ALL_TOOLS.includes(tool) && !getEnabledTools(settings).includes(tool);
}
