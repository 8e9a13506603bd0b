import type { Access } from '@llmorch/adapter-base';
import type { ConversationSettings } from '@llmorch/protocol';
import type { AppServer } from './app-server.ts';
import type { Thread } from './open-thread.ts';

/** The state of one conversation and of the thread that runs it. */
export interface CodexSession {
  readonly server: AppServer;
  readonly thread: Thread;
  readonly settings: ConversationSettings;
  readonly access: Access;
  /** Ids of the pending tool calls for which a rule requires user approval. */
  readonly approvalRequiredIds: Set<string>;
}
