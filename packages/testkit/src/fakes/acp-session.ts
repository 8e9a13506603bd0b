import type { Rpc } from './rpc.ts';

export interface SessionParams {
  sessionId: string;
}

const PERMISSION_KINDS = ['allow_always', 'allow_once', 'reject_once'];
const PERMISSION_OPTIONS = PERMISSION_KINDS.map((kind) => ({ optionId: kind, name: kind, kind }));

/** Returns the message builders and the permission request of an ACP agent for `sessionId`. */
export function createSessionChannel(rpc: Rpc, sessionId: string) {
  const formatUpdate = (sessionUpdate: string, fields?: object) =>
    rpc.wrapMessage({ method: 'session/update', params: { sessionId, update: { sessionUpdate, ...fields } } });

  return {
    formatUpdate,
    formatChunk: (kind: 'agent_message' | 'agent_thought' | 'user_message', text: string) =>
      formatUpdate(`${kind}_chunk`, { content: { type: 'text', text } }),
    formatToolResult: (toolCallId: string, ok: boolean, text: string) =>
      formatUpdate('tool_call_update', {
        toolCallId,
        status: ok ? 'completed' : 'failed',
        content: [{ type: 'content', content: { type: 'text', text } }],
      }),
    async requestPermission(toolCall: object): Promise<boolean> {
      const params = { sessionId, toolCall, options: PERMISSION_OPTIONS };
      const response = await rpc.request<{ outcome: { optionId?: string } }>('session/request_permission', params);
      return response?.outcome.optionId?.startsWith('allow') ?? false;
    },
  };
}
