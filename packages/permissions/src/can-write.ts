import type { PermissionLevel } from '@llmorch/protocol';

/** The options that grant write access. Task options, task lines and conversation settings all have this shape. */
interface WriteGrants {
  readonly permissions?: PermissionLevel | undefined;
  readonly allowWrite?: readonly string[] | undefined;
  readonly onPermission?: unknown;
}

/** Whether a task can modify files: by its level, by `allowWrite`, or because `onPermission` can allow an edit. */
export function canWrite({ permissions = 'read', allowWrite, onPermission }: WriteGrants): boolean {
  return permissions !== 'read' || Boolean(allowWrite?.length) || onPermission !== undefined;
}
