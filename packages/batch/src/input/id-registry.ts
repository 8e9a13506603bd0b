import { normalize } from 'node:path';
import { hashJson, type Task, type TaskId } from '@llmorch/jobs';
import { createInputError } from '@llmorch/protocol';
import { message } from '../messages.ts';
import type { TaskSource } from './source.ts';

export type IdRegistry = ReturnType<typeof createIdRegistry>;

/** The task ids of one batch. A missing id is derived from the task's content, so it is independent of line order. */
export function createIdRegistry(formatLocation: TaskSource['formatLocation']) {
  const positions = new Map<string, number>();
  const duplicateCounts = new Map<string, number>();

  /** Returns `id`, with a numeric suffix if it is already registered. */
  function makeUnique(id: string): string {
    if (!positions.has(id)) return id;
    const duplicateCount = (duplicateCounts.get(id) ?? 1) + 1;
    duplicateCounts.set(id, duplicateCount);
    return `${id}-${duplicateCount}`;
  }

  return {
    has: (id: TaskId) => positions.has(String(id)),
    /** Throws if `id` is already registered. */
    register(id: TaskId, position: number) {
      const firstPosition = positions.get(String(id));
      if (firstPosition !== undefined)
        throw createInputError(message('batch.repeatedId', { id, first: formatLocation(firstPosition) }));
      positions.set(String(id), position);
    },
    makeUnique,
    /** Excludes the batch's `prompt`, so that ids still match the previous results after that prompt is edited. */
    deriveRowId({ meta: _meta, ...fields }: Partial<Task>, usedCells: Record<string, string | undefined>) {
      const directory = fields.cwd && toDirectoryId(fields.cwd);
      if (directory && !positions.has(directory)) return directory;
      const contentHash = hashJson([fields, usedCells]);
      return makeUnique(directory ? `${directory}-${contentHash.slice(0, 8)}` : contentHash);
    },
  };
}

/** Normalizes `directory` and removes a trailing separator. */
export function toDirectoryId(directory: string): string {
  return normalize(directory).replace(/(?<=.)[/\\]$/, '');
}
