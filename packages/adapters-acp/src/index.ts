export { type AcpOptions, acp, lateTextSchema } from './acp.ts';
export { connectAcp } from './connect.ts';
export {
  type AgentHome,
  createPrivateHome,
  forgets,
  listHiddenInstructions,
  requiresDedicatedProcess,
  resolveAgentHome,
} from './isolation.ts';
export { createMcpConnectionError, getBackgroundDenyReason, toNodeOptions } from './preload-support.ts';
export type { AcpQuirks, AcpSession } from './quirks.ts';
export type { AcpToolCall, AcpUpdate, SessionState } from './wire.ts';
