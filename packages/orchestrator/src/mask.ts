import { inspect } from 'node:util';
import { type Conversation, LlmorchError, type Masker, toLlmorchError } from '@llmorch/protocol';
import { createEnvironmentMasker } from '@llmorch/runtime';

const INSPECT_OPTIONS = { depth: 8, maxArrayLength: null, maxStringLength: null };

/** Prefers the conversation's masker, which also covers the API keys that were passed to its agent. */
export function getMasker(conversation: Conversation | undefined): Masker {
  return conversation?.masker ?? createEnvironmentMasker();
}

/** Masks secrets in `error`, which may quote tool calls or user callback output, such as a test log from `check`. */
export function maskError(error: LlmorchError, conversation?: Conversation): LlmorchError {
  const masker = getMasker(conversation);
  const inspectedCause = inspect(error.cause, INSPECT_OPTIONS);
  const maskedCause = masker.diagnostic(inspectedCause);
  // Keep the original `cause` if it contains no secret, because the caller may compare it by identity.
  return masker
    .error(error.with({ cause: undefined }))
    .with({ cause: maskedCause === inspectedCause ? error.cause : maskedCause });
}

/** Converts `thrown` to a masked `LlmorchError`. An existing `LlmorchError` was masked where it was created. */
export function toMaskedError(thrown: unknown): LlmorchError {
  return thrown instanceof LlmorchError ? thrown : maskError(toLlmorchError(thrown));
}
