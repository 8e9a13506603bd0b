import type { OwnedProcess } from '@llmorch/process';

/** Detects processes that outlive the conversation that started them. */
export interface OrphanTracker {
  /** Registers a conversation whose first turn started at `since`. Returns the orphan check to run when it closes. */
  trackConversation(since: number): () => Promise<boolean>;
  /** Returns whether a process started after `since` is still running, regardless of its conversation. */
  hasProcessSince(since: number): Promise<boolean>;
}

export function createOrphanTracker(
  child: OwnedProcess,
  isHelper?: (argv: readonly string[]) => boolean,
): OrphanTracker {
  const openConversations = new Set<{ since: number }>();
  let uncheckedSince = Infinity;

  const listProcessesSince = async (from: number) =>
    (await child.listDescendants()).filter(({ startedAt, argv }) => startedAt >= from && !isHelper?.(argv));

  return {
    hasProcessSince: async (since) => (await listProcessesSince(since)).length > 0,
    trackConversation(since) {
      const conversation = { since };
      openConversations.add(conversation);
      return async () => {
        openConversations.delete(conversation);
        const from = Math.min(uncheckedSince, since);
        // A process started after another open conversation began may be its tool, and is checked when that closes.
        const until = Math.min(...[...openConversations].map((other) => other.since));
        uncheckedSince = openConversations.size > 0 ? from : Infinity;
        return (await listProcessesSince(from)).some(({ startedAt, orphaned }) => orphaned || startedAt < until);
      };
    },
  };
}
