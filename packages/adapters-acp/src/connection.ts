import type { AgentContext, Turn } from '@llmorch/adapter-base';
import type { JsonRpc } from '@llmorch/transport-pipe';
import type { Notices } from './notices.ts';
import type { AcpQuirks, AcpSession } from './quirks.ts';
import type { AgentCapabilities } from './wire.ts';

/** The state that the sessions of one process share. */
export interface AcpConnection {
  readonly context: AgentContext;
  readonly quirks: AcpQuirks;
  readonly notices: Notices;
  readonly rpc: JsonRpc;
  readonly capabilities: AgentCapabilities;
  readonly sessions: Map<string, SessionListener>;
}

/** Handles the messages for one `sessionId`. */
export interface SessionListener {
  readonly session: AcpSession;
  readonly turn: Turn | undefined;
  takeSteering(): string[];
  onUpdate(params: unknown, raw: unknown): void;
  onPermission(params: unknown, raw: unknown): Promise<object>;
}
