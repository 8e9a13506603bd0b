import type { Api, HttpReply, ParameterSchema, RequestPart, ScriptedAnswer } from '../api.ts';
import { addRetryAfter, extractText, formatNamedEvent, scriptedUsage, toOfferedTool, toParts } from '../api.ts';
import { createReplyWithDelay, toReply } from '../service-errors.ts';

interface Block {
  type?: string;
  text?: string;
  content?: string | Block[];
  source?: { media_type: string; data: string };
}

interface MessagesBody {
  model: string;
  stream?: boolean;
  system?: string | Block[];
  messages: { role: 'user' | 'assistant' | 'system'; content: string | Block[] }[];
  tools?: { name: string; input_schema?: ParameterSchema }[];
}

const STOP_REASONS = { stop: 'end_turn', tools: 'tool_use', 'max-tokens': 'max_tokens', refusal: 'refusal' };
const SIGNATURE = 'c2NyaXB0ZWQ=';
const RATE_LIMIT_TEXT = 'Number of requests has exceeded your per-minute rate limit.';

const formatBlockStart = (index: number, content_block: object) =>
  formatNamedEvent('content_block_start', { index, content_block });
const formatBlockDelta = (index: number, delta: object) => formatNamedEvent('content_block_delta', { index, delta });
const formatBlockStop = (index: number) => formatNamedEvent('content_block_stop', { index });

const usage = {
  input_tokens: scriptedUsage.inputTokens - scriptedUsage.cachedInputTokens,
  cache_read_input_tokens: scriptedUsage.cachedInputTokens,
  cache_creation_input_tokens: 0,
  output_tokens: scriptedUsage.outputTokens,
};

export const anthropicMessages: Api<MessagesBody> = {
  name: 'anthropic-messages',
  path: /\/messages$/,

  parseRequest({ model, stream, system, messages, tools = [] }) {
    const parts = messages.flatMap(({ role, content }) => toParts(content).map((block) => parseBlock(role, block)));
    parts.unshift({ role: 'system', text: extractText(system) });
    return { model, stream, parts, tools: tools.map((tool) => toOfferedTool(tool.name, tool.input_schema)) };
  },

  formatStream(answer) {
    const { thought, text, calls, finish } = answer;
    const textIndex = thought ? 1 : 0;
    const firstCallIndex = textIndex + (text ? 1 : 0);
    const thinking =
      formatBlockStart(0, { type: 'thinking', thinking: '', signature: '' }) +
      formatBlockDelta(0, { type: 'thinking_delta', thinking: thought }) +
      formatBlockDelta(0, { type: 'signature_delta', signature: SIGNATURE }) +
      formatBlockStop(0);
    const toolUses = calls.map(
      ({ id, name, input }, offset) =>
        formatBlockStart(firstCallIndex + offset, { type: 'tool_use', id, name, input: {} }) +
        formatBlockDelta(firstCallIndex + offset, { type: 'input_json_delta', partial_json: JSON.stringify(input) }) +
        formatBlockStop(firstCallIndex + offset),
    );
    const initialUsage = { ...usage, output_tokens: 1 };
    const message = { ...createEnvelope(answer), content: [], stop_reason: null, usage: initialUsage };
    const delta = { stop_reason: STOP_REASONS[finish], stop_sequence: null };
    return {
      head:
        formatNamedEvent('message_start', { message }) +
        (thought && thinking) +
        (text && formatBlockStart(textIndex, { type: 'text', text: '' })),
      formatChunk: (chunk) => formatBlockDelta(textIndex, { type: 'text_delta', text: chunk }),
      tail:
        (text && formatBlockStop(textIndex)) +
        toolUses.join('') +
        formatNamedEvent('message_delta', { delta, usage }) +
        formatNamedEvent('message_stop'),
    };
  },

  formatBody(answer) {
    const { thought, text, calls, finish } = answer;
    const content = [
      ...(thought ? [{ type: 'thinking', thinking: thought, signature: SIGNATURE }] : []),
      ...(text ? [{ type: 'text', text }] : []),
      ...calls.map(({ id, name, input }) => ({ type: 'tool_use', id, name, input })),
    ];
    return { ...createEnvelope(answer), content, stop_reason: STOP_REASONS[finish], usage };
  },

  errors: {
    auth: () => createErrorReply(401, 'authentication_error', 'invalid x-api-key'),
    'rate-limit': (retryAfter) => addRetryAfter(createErrorReply(429, 'rate_limit_error', RATE_LIMIT_TEXT), retryAfter),
    quota: (retryAfter) => createReplyWithDelay('spend-limit', retryAfter),
    server: () => createErrorReply(500, 'api_error', 'Internal server error'),
    context: () => toReply('too-long'),
  },
};

function parseBlock(role: 'user' | 'assistant' | 'system', { type, text = '', content, source }: Block): RequestPart {
  if (type === 'image' && source) return { mimeType: source.media_type, base64: source.data };
  return type === 'tool_result' ? { role: 'tool', text: extractText(content) } : { role, text };
}

function createEnvelope({ id, model }: ScriptedAnswer): object {
  return { id: `msg_${id}`, type: 'message', role: 'assistant', model, stop_sequence: null };
}

function createErrorReply(status: number, type: string, message: string): HttpReply {
  return { status, body: { type: 'error', error: { type, message } } };
}
