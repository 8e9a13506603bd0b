import type { Api, OfferedTool, ParameterSchema, ScriptedAnswer, ScriptedToolUse } from '../api.ts';
import { formatNamedEvent, getEpochSecondsAfter, scriptedUsage, toOfferedTool } from '../api.ts';
import { type OpenaiContent, openaiErrors, parseOpenaiMessage } from './openai.ts';

interface ResponsesTool {
  type: string;
  name?: string;
  parameters?: ParameterSchema;
  tools?: ResponsesTool[];
}

interface Item {
  type?: string;
  role?: string;
  content?: OpenaiContent;
  output?: OpenaiContent;
  tools?: ResponsesTool[];
}

interface ResponsesBody {
  model: string;
  stream?: boolean;
  instructions?: string;
  input: string | Item[];
  tools?: ResponsesTool[];
}

const INCOMPLETE_REASONS: Record<string, string> = { 'max-tokens': 'max_output_tokens', refusal: 'content_filter' };

const formatItemEvent = (state: 'added' | 'done', output_index: number, item: object) =>
  formatNamedEvent(`response.output_item.${state}`, { output_index, item });

const usage = {
  input_tokens: scriptedUsage.inputTokens,
  input_tokens_details: { cached_tokens: scriptedUsage.cachedInputTokens },
  output_tokens: scriptedUsage.outputTokens,
  output_tokens_details: { reasoning_tokens: 0 },
  total_tokens: scriptedUsage.inputTokens + scriptedUsage.outputTokens,
};

export const openaiResponses: Api<ResponsesBody> = {
  name: 'openai-responses',
  path: /\/responses$/,

  parseRequest({ model, stream, instructions = '', input, tools = [] }) {
    const items: Item[] = typeof input === 'string' ? [{ role: 'user', content: input }] : input;
    const parts = items.flatMap(({ type, role, content, output }) => {
      // Codex sends the reasoning effort as an input item, which is not a message.
      if (type === 'configuration_update') return [];
      return type?.endsWith('_output') ? parseOpenaiMessage('tool', output) : parseOpenaiMessage(role, content);
    });
    parts.unshift({ role: 'system', text: instructions });
    return { model, stream, parts, tools: flattenTools([...tools, ...items.flatMap((item) => item.tools ?? [])]) };
  },

  formatStream(answer) {
    const { thought, text, calls } = answer;
    const textIndex = thought ? 1 : 0;
    const firstCallIndex = textIndex + (text ? 1 : 0);
    const reasoning = createReasoningItem(answer);
    const message = createMessageItem(answer);
    const response = createFinalResponse(answer);
    const summary = { item_id: reasoning.id, output_index: 0, summary_index: 0, delta: thought };
    const thinking =
      formatItemEvent('added', 0, { ...reasoning, summary: [] }) +
      formatNamedEvent('response.reasoning_summary_text.delta', summary) +
      formatItemEvent('done', 0, reasoning);
    const textPosition = { item_id: message.id, output_index: textIndex, content_index: 0 };
    const textStartEvents =
      formatItemEvent('added', textIndex, { ...message, content: [] }) +
      formatNamedEvent('response.content_part.added', { ...textPosition, part: { ...message.content[0], text: '' } });
    const callEvents = calls.flatMap((call, offset) =>
      (['added', 'done'] as const).map((state) =>
        formatItemEvent(state, firstCallIndex + offset, createCallItem(call)),
      ),
    );
    const created = { ...response, status: 'in_progress', incomplete_details: null, output: [], usage: null };
    return {
      head:
        formatNamedEvent('response.created', { response: created }) + (thought && thinking) + (text && textStartEvents),
      formatChunk: (delta) => formatNamedEvent('response.output_text.delta', { ...textPosition, delta }),
      tail:
        (text && formatItemEvent('done', textIndex, message)) +
        callEvents.join('') +
        formatNamedEvent(`response.${response.status}`, { response }),
    };
  },

  formatBody: createFinalResponse,

  errors: {
    ...openaiErrors,
    quota(retryAfter) {
      const reset = { resets_at: getEpochSecondsAfter(retryAfter), resets_in_seconds: retryAfter };
      const error = { type: 'usage_limit_reached', message: 'The usage limit has been reached', plan_type: 'plus' };
      return { status: 429, body: { error: { ...error, ...reset } } };
    },
    context(retryAfter, stream) {
      if (!stream) return openaiErrors.context(retryAfter, stream);
      const message = 'Your input exceeds the context window of this model.';
      const response = { status: 'failed', error: { code: 'context_length_exceeded', message } };
      return { status: 200, body: formatNamedEvent('response.failed', { response }) };
    },
  },
};

function flattenTools(tools: ResponsesTool[], namespace?: string): OfferedTool[] {
  return tools.flatMap(({ type, name = type, parameters, tools: members }) =>
    members ? flattenTools(members, name) : toOfferedTool(name, parameters, namespace),
  );
}

function createFinalResponse(answer: ScriptedAnswer) {
  const { id, model, thought, text, calls, finish } = answer;
  const reason = INCOMPLETE_REASONS[finish];
  return {
    id: `resp_${id}`,
    object: 'response',
    created_at: getEpochSecondsAfter(0),
    model,
    status: reason ? 'incomplete' : 'completed',
    incomplete_details: reason ? { reason } : null,
    output: [
      ...(thought ? [createReasoningItem(answer)] : []),
      ...(text ? [createMessageItem(answer)] : []),
      ...calls.map(createCallItem),
    ],
    usage,
  };
}

function createReasoningItem({ id, thought }: ScriptedAnswer) {
  return { type: 'reasoning', id: `rs_${id}`, summary: [{ type: 'summary_text', text: thought }] };
}

function createMessageItem({ id, text }: ScriptedAnswer) {
  const content = [{ type: 'output_text', text, annotations: [] }];
  return { type: 'message', id: `msg_${id}`, role: 'assistant', content };
}

function createCallItem({ id, name, namespace, input }: ScriptedToolUse): object {
  const call = { call_id: id, name, namespace, status: 'completed' };
  if (typeof input === 'string') return { type: 'custom_tool_call', id: `ctc_${id}`, ...call, input };
  return { type: 'function_call', id: `fc_${id}`, ...call, arguments: JSON.stringify(input) };
}
