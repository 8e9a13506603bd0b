import type { AgentLease } from '@llmorch/pool';
import {
  type Conversation,
  createAbortError,
  type LlmorchError,
  type TurnEvent,
  type TurnRequest,
  toLlmorchError,
} from '@llmorch/protocol';
import { addUsage } from '@llmorch/runtime';
import type { OrchestratorContext } from './context.ts';
import { maskError } from './mask.ts';
import type { TaskExecution } from './task-execution.ts';

export type AgentSession = ReturnType<typeof createSession>;

/** Pairs an open conversation with its agent lease. `attributeError` maps a turn's error before it is reported. */
export function createSession(
  lease: AgentLease,
  conversation: Conversation,
  { pendingCloses }: OrchestratorContext,
  attributeError: (error: LlmorchError) => LlmorchError,
) {
  const { name: provider } = lease.provider;
  const getConversationId = () =>
    conversation.id && lease.provider.capabilities.resume ? `${provider}:${conversation.id}` : undefined;
  /** `shouldAbortRetry` is called when the CLI is about to retry after `error`. Returning `true` aborts the turn. */
  const hooks: { shouldAbortRetry?: (error: LlmorchError) => boolean } = {};

  /** Runs one turn, forwards its events to `task`, and reports the outcome to the pool. */
  async function runTurn(task: TaskExecution, request: Pick<TurnRequest, 'prompt' | 'attachments' | 'schema'>) {
    const { signal, usage: previousUsage } = task;
    if (signal.aborted) throw createAbortError(signal);
    const turnController = new AbortController();
    const abortTurn = () => turnController.abort(signal.reason);

    const onEvent = (event: TurnEvent) => {
      if (event.type === 'usage') task.usage = addUsage(task.usage, event.usage);
      // A tool call proves that the model responds. Report success now, so that a long probe does not block other
      // tasks.
      if (event.type === 'tool_start' && lease.isProbe) lease.report();
      task.emit(event);
      if (event.type !== 'retry' || turnController.signal.aborted) return;
      if (event.error.code === 'auth' || hooks.shouldAbortRetry?.(event.error)) turnController.abort(event.error);
      // This turn continues, but pausing the provider prevents other tasks from hitting the same quota.
      else if (event.error.code === 'quota_exhausted' && event.error.retryAt) lease.report(event.error);
    };

    signal.addEventListener('abort', abortTurn);
    try {
      const result = await conversation.turn({ ...request, signal: turnController.signal, onEvent });
      task.usage = addUsage(previousUsage, result.usage);
      lease.report();
      return result;
    } catch (thrown) {
      const error = attributeError(toError(thrown));
      if (error.usage) task.usage = addUsage(previousUsage, error.usage);
      if (!signal.aborted) lease.report(error);
      throw error;
    } finally {
      signal.removeEventListener('abort', abortTurn);
    }
  }

  /** Converts `thrown` to a masked `LlmorchError` with this conversation's `conversationId` and `effects`. */
  function toError(thrown: unknown): LlmorchError {
    const conversationId = getConversationId();
    const effects = conversation.effects.length > 0 ? conversation.effects : undefined;
    return maskError(toLlmorchError(thrown, provider).with({ conversationId, effects }), conversation);
  }

  /** Closes the conversation and releases the lease. Awaits the close only if a tool with side effects has run. */
  async function endSession(): Promise<void> {
    const id = getConversationId();
    const closed = Promise.try(() => conversation.close());
    lease.release(closed);
    const removePendingClose = () => void (id && pendingCloses.get(id) === settled && pendingCloses.delete(id));
    const settled: Promise<void> = closed.then(removePendingClose, removePendingClose);
    if (id) pendingCloses.set(id, settled);
    if (conversation.effects.length > 0) await settled;
  }

  return { lease, conversation, provider, hooks, getConversationId, runTurn, toError, end: endSession };
}
