import { catalog, LlmorchError } from '@llmorch/protocol';
import { type Client, createClient } from '@llmorch/server/client';

export function createServerClient(address: string | undefined): Client {
  return createClient({ address, token: process.env.LLMORCH_TOKEN });
}

/** Adds a server error's text to `catalog`, because the client does not load the server's message templates. */
export function registerErrorMessage({ messageId, message }: { messageId: string; message: string }): void {
  catalog.english[messageId] = message;
}

export function registerAndRethrow(thrown: unknown): never {
  if (thrown instanceof LlmorchError) registerErrorMessage(thrown);
  throw thrown;
}
