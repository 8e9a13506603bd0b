import type { AgentContext, Turn } from '@llmorch/adapter-base';
import type { PipeMessage } from '@llmorch/protocol';
import type { Mailbox } from '@llmorch/transport-file';
import type { JsonObject } from '@llmorch/transport-pipe';
import type { AbilityTracker } from './ability-tracker.ts';
import type { SaveArtifacts } from './artifacts.ts';

/** The state that all processes of one provider share. */
export interface PipeProviderState {
  readonly abilities: AbilityTracker;
  readonly saveArtifacts: SaveArtifacts;
  readonly supportsResume: boolean;
}

/** The connection to one agent process. */
export interface PipeConnection extends PipeProviderState {
  readonly context: AgentContext;
  getMailbox(): Promise<Mailbox>;
  /** The request that awaits its final message, if any. */
  request?: { readonly id: string; readonly turn: Turn; receive(raw: JsonObject, received: PipeMessage): void };
}
