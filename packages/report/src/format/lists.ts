import type { TaskId } from '@llmorch/jobs';
import type { Message } from '@llmorch/protocol';
import { message } from '../messages.ts';
import type { Formatter } from './formatter.ts';
import { toSingleLine } from './layout.ts';

export const MAX_LIST_ITEMS = 20;

/** Collects a heading, the first `MAX_LIST_ITEMS` task ids, and the count of the remaining tasks. */
export function createTruncatedList(heading: Message | string, formatter: Formatter) {
  const { sanitize } = formatter;
  const items: string[] = [];
  let count = 0;
  return {
    add(id: TaskId, reason?: Message | string): void {
      if (++count <= MAX_LIST_ITEMS)
        items.push(toSingleLine(sanitize(reason ? `${id}: ${sanitize(reason)}` : `${id}`)));
    },
    /** Returns an empty array if no task was added. */
    toLines(): string[] {
      const lines = [...items, ...formatOverflow(count - MAX_LIST_ITEMS, formatter)];
      return count === 0 ? [] : [sanitize(heading), ...lines.map((line) => `  ${line}`)];
    },
  };
}

/** Returns the line `and N more`, or no line unless `omittedCount` is positive. */
export function formatOverflow(omittedCount: number, { sanitize }: Formatter): string[] {
  return omittedCount > 0 ? [sanitize(message('batch.summaryMore', { count: omittedCount }))] : [];
}

export const describeDeniedCalls = (calls: string) => message('batch.refusedCalls', { calls });
