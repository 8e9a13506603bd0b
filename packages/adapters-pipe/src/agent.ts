export type { AgentReply, AgentTurn, Handler } from './agent-side/agent-turn.ts';
export { serve } from './agent-side/serve.ts';
export type { OutgoingFile } from './payload.ts';
