import type { DeniedPaths, TaskOptions } from '@llmorch/protocol';

/** Whether `verify`, which runs the agent's code, belongs in a sandbox: below `full`, or if a deny rule applies. */
export function needsVerifySandbox(task: Pick<TaskOptions, 'permissions' | 'sandbox'>, denied?: DeniedPaths): boolean {
  const hasDenyRules = Boolean(denied?.denyRead.length || denied?.denyWrite.length);
  return task.sandbox !== false && (task.permissions !== 'full' || hasDenyRules);
}
