import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createSessionChannel } from '../acp-session.ts';
import { type Rpc, RpcFailure } from '../rpc.ts';
import { sendMessage } from '../stdio.ts';
import { callModel, type ModelToolCall } from './model.ts';
import { readProfile } from './settings.ts';
import type { JunieTool, JunieToolInput } from './tools.ts';

export interface JunieSession {
  readonly id: string;
  readonly cwd: string;
  readonly history: object[];
  readonly tools: Readonly<Record<string, JunieTool>>;
  readonly config: { model: string; brave_mode: string };
  abortController?: AbortController;
}

const CHUNK_DELAY_MS = Number(process.env.FAKE_JUNIE_LATE_MS ?? 0);

/** Calls the model and runs its tool calls until it makes none. Returns the `session/prompt` response. */
export async function runModelTurn(rpc: Rpc, session: JunieSession, signal: AbortSignal): Promise<object> {
  const { history, config } = session;
  const channel = createSessionChannel(rpc, session.id);
  const profile = readProfile(config.model);
  if (!profile) throw new RpcFailure(-32602, `Unknown model: ${config.model}`);
  const guidelinesPath = join(session.cwd, 'AGENTS.md');
  const system = { role: 'system', content: await readFile(guidelinesPath, 'utf8').catch(() => '') };
  const tools = Object.entries(session.tools).map(([name, { parameters }]) => ({
    function: { name, parameters: { properties: Object.fromEntries(parameters.map((parameter) => [parameter, {}])) } },
  }));
  const usage = { inputTokens: 0, outputTokens: 0 };

  function sendChunk(kind: 'agent_message' | 'agent_thought', text: string): void {
    if (CHUNK_DELAY_MS) setTimeout(sendMessage, CHUNK_DELAY_MS, channel.formatChunk(kind, text));
    else sendMessage(channel.formatChunk(kind, text));
  }

  async function handleToolCall({ id: toolCallId, function: { name, arguments: json } }: ModelToolCall) {
    const [tool, rawInput]: [JunieTool | undefined, JunieToolInput] = [session.tools[name], JSON.parse(json)];
    if (!tool) return `There is no tool ${name}.`;
    const call = { toolCallId, title: rawInput.command ?? name, kind: tool.kind, rawInput };
    sendMessage(channel.formatUpdate('tool_call', { ...call, status: 'in_progress' }));
    const allowed =
      config.brave_mode === 'on' || !tool.needsApproval(rawInput) || (await channel.requestPermission(call));
    const runIfAllowed = async () =>
      [allowed, allowed ? await tool.run(rawInput, signal) : 'The user refused.'] as const;
    const [ok, output] = await runIfAllowed().catch((error) => [false, String(error)] as const);
    sendMessage(channel.formatToolResult(toolCallId, ok, output));
    return output;
  }

  for (;;) {
    const messages = [system, ...history];
    const { content, calls, tokens } = await callModel(profile, { messages, tools }, sendChunk, signal);
    usage.inputTokens += tokens.prompt_tokens;
    usage.outputTokens += tokens.completion_tokens;
    history.push({ role: 'assistant', content, tool_calls: calls });
    if (calls.length === 0) return { stopReason: 'end_turn', usage };
    for (const call of calls)
      history.push({ role: 'tool', tool_call_id: call.id, content: await handleToolCall(call) });
  }
}
