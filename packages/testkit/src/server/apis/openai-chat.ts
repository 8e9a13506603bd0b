import type { Api, ParameterSchema, ScriptedAnswer } from '../api.ts';
import { formatDataEvent, scriptedUsage, toOfferedTool } from '../api.ts';
import { type OpenaiContent, openaiErrors, parseOpenaiMessage } from './openai.ts';

interface ChatBody {
  model: string;
  stream?: boolean;
  messages: { role: 'system' | 'developer' | 'user' | 'assistant' | 'tool'; content?: OpenaiContent }[];
  tools?: { function: { name: string; parameters?: ParameterSchema } }[];
}

const FINISH_REASONS = { stop: 'stop', tools: 'tool_calls', 'max-tokens': 'length', refusal: 'content_filter' };

const usage = {
  prompt_tokens: scriptedUsage.inputTokens,
  prompt_tokens_details: { cached_tokens: scriptedUsage.cachedInputTokens },
  completion_tokens: scriptedUsage.outputTokens,
  total_tokens: scriptedUsage.inputTokens + scriptedUsage.outputTokens,
};

export const openaiChat: Api<ChatBody> = {
  name: 'openai-chat',
  path: /\/chat\/completions$/,

  parseRequest({ model, stream, messages, tools = [] }) {
    const parts = messages.flatMap(({ role, content }) => parseOpenaiMessage(role, content));
    return {
      model,
      stream,
      parts,
      tools: tools.map(({ function: tool }) => toOfferedTool(tool.name, tool.parameters)),
    };
  },

  formatStream(answer) {
    const head = createEnvelope(answer, 'chat.completion.chunk');
    const formatFrame = (delta: object, reason: string | null = null) =>
      formatDataEvent({ ...head, choices: [{ index: 0, delta, finish_reason: reason }] });
    const calls = formatToolCalls(answer).map((call, index) => formatFrame({ tool_calls: [{ index, ...call }] }));
    return {
      head:
        formatFrame({ role: 'assistant', content: '' }) +
        (answer.thought && formatFrame({ reasoning_content: answer.thought })),
      formatChunk: (content) => formatFrame({ content }),
      tail: [
        ...calls,
        formatFrame({}, FINISH_REASONS[answer.finish]),
        formatDataEvent({ ...head, choices: [], usage }),
        'data: [DONE]\n\n',
      ].join(''),
    };
  },

  formatBody(answer) {
    const message = {
      role: 'assistant',
      content: answer.text,
      reasoning_content: answer.thought || undefined,
      tool_calls: answer.calls.length > 0 ? formatToolCalls(answer) : undefined,
    };
    const choices = [{ index: 0, message, finish_reason: FINISH_REASONS[answer.finish] }];
    return { ...createEnvelope(answer, 'chat.completion'), choices, usage };
  },

  errors: openaiErrors,
};

function createEnvelope({ id, model }: ScriptedAnswer, object: string): object {
  return { id: `chatcmpl-${id}`, object, created: Math.floor(Date.now() / 1000), model };
}

function formatToolCalls({ calls }: ScriptedAnswer): object[] {
  return calls.map(({ id, name, input }) => ({
    id,
    type: 'function',
    function: { name, arguments: JSON.stringify(input) },
  }));
}
