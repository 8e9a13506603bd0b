import { type ErrorJson, LlmorchError } from './error.ts';
import type { Reply } from './reply.ts';

/** A task's result as JSON, as `llmorch run --json` prints it and a batch stores it. */
export type Outcome<Value = unknown> = ({ ok: true } & Reply<Value>) | { ok: false; error: ErrorJson };

export function toOutcome(result: Reply | LlmorchError): Outcome {
  return result instanceof LlmorchError ? { ok: false, error: result.toJSON() } : { ok: true, ...result };
}
