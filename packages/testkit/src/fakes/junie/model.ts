import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { RpcFailure } from '../rpc.ts';
import type { ModelProfile } from './settings.ts';

export interface ModelToolCall {
  id: string;
  function: { name: string; arguments: string };
}

interface ModelAnswer {
  content: string;
  calls: ModelToolCall[];
  tokens: { prompt_tokens: number; completion_tokens: number };
}

interface StreamChunk {
  choices: { delta: { content?: string; reasoning_content?: string; tool_calls?: ModelToolCall[] } }[];
  usage?: ModelAnswer['tokens'];
}

/** Makes one streaming request to the scripted model's Chat Completions API. */
export async function callModel(
  { id: model, baseUrl }: ModelProfile,
  request: { messages: object[]; tools: object[] },
  onChunk: (kind: 'agent_message' | 'agent_thought', text: string) => void,
  signal: AbortSignal,
): Promise<ModelAnswer> {
  const response = await fetch(baseUrl, {
    method: 'POST',
    headers: { authorization: `Bearer ${process.env.JUNIE_API_KEY}` },
    body: JSON.stringify({ model, stream: true, ...request }),
    signal,
  });
  if (!response.ok || !response.body) throw new RpcFailure(-32603, `${response.status} ${await response.text()}`);
  const answer: ModelAnswer = { content: '', calls: [], tokens: { prompt_tokens: 0, completion_tokens: 0 } };
  for await (const line of createInterface({ input: Readable.fromWeb(response.body) })) {
    if (!line.startsWith('data: {')) continue;
    const { choices, usage = answer.tokens }: StreamChunk = JSON.parse(line.slice('data: '.length));
    const { content = '', reasoning_content: thought, tool_calls = [] } = choices[0]?.delta ?? {};
    if (thought) onChunk('agent_thought', thought);
    if (content) onChunk('agent_message', content);
    answer.content += content;
    answer.calls.push(...tool_calls);
    answer.tokens = usage;
  }
  return answer;
}
