import type { Attempt, Provider, TaskEvent } from '@llmorch/protocol';
import { onTestFinished } from 'vitest';
import { createOrchestrator, type LlmorchError, type OrchestratorOptions, preference } from '../src/index.ts';

export {
  createDeferred,
  createError,
  createMemoryProvider,
  neverSettles,
  type ScriptedTurn,
} from '../../pool/test/memory-provider.ts';

/** Creates an orchestrator that selects `providers` in order, and is closed after the test. */
export function createTestOrchestrator(providers: Provider[], options: Partial<OrchestratorOptions> = {}) {
  const orchestrator = createOrchestrator({ providers, selector: preference(), ...options });
  onTestFinished(() => orchestrator.close());
  return orchestrator;
}

export async function collectEvents(stream: AsyncIterable<TaskEvent>): Promise<TaskEvent[]> {
  const events = [];
  for await (const event of stream) events.push(event);
  return events;
}

export const getRejection = (promise: Promise<unknown>): Promise<LlmorchError> =>
  promise.then(
    () => Promise.reject(new Error('Expected the promise to reject, but it resolved.')),
    (error) => error,
  );

/** Formats each attempt as "<provider> <error code or ok>". */
export const formatAttempts = ({ attempts = [] }: { attempts?: readonly Attempt[] }) =>
  attempts.map(({ provider, error }) => `${provider} ${error?.code ?? 'ok'}`);
