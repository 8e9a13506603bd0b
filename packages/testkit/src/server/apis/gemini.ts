import type { Api, HttpReply, ParameterSchema, RequestPart } from '../api.ts';
import { extractText, formatDataEvent, scriptedUsage, toOfferedTool } from '../api.ts';
import { createReplyWithDelay } from '../service-errors.ts';

interface Part {
  text?: string;
  inlineData?: { mimeType: string; data: string };
  functionResponse?: { response?: { output?: unknown } };
}

interface Declaration {
  name: string;
  parameters?: ParameterSchema;
  parametersJsonSchema?: ParameterSchema;
}

interface GeminiBody {
  systemInstruction?: { parts?: Part[] };
  contents: { role?: string; parts?: Part[] }[];
  tools?: { functionDeclarations?: Declaration[] }[];
}

const FINISH_REASONS = { stop: 'STOP', tools: 'STOP', 'max-tokens': 'MAX_TOKENS', refusal: 'SAFETY' };
const CONTEXT_TEXT = 'The input token count (1200000) exceeds the maximum number of tokens allowed (1048576).';

const usageMetadata = {
  promptTokenCount: scriptedUsage.inputTokens,
  cachedContentTokenCount: scriptedUsage.cachedInputTokens,
  candidatesTokenCount: scriptedUsage.outputTokens,
  totalTokenCount: scriptedUsage.inputTokens + scriptedUsage.outputTokens,
};

export const gemini: Api<GeminiBody> = {
  name: 'gemini',
  path: /:(streamG|g)enerateContent$/,

  parseRequest(body, path) {
    const parts = body.contents.flatMap(({ role, parts = [] }) => parts.map((part) => parsePart(role, part)));
    parts.unshift({ role: 'system', text: extractText(body.systemInstruction?.parts) });
    const tools = (body.tools ?? [])
      .flatMap((tool) => tool.functionDeclarations ?? [])
      .map((tool) => toOfferedTool(tool.name, tool.parametersJsonSchema ?? tool.parameters));
    const model = path.slice(path.lastIndexOf('/') + 1, path.lastIndexOf(':'));
    return { model, stream: path.endsWith(':streamGenerateContent'), parts, tools };
  },

  formatStream(answer) {
    const formatFrame = (part: object) =>
      formatDataEvent({ candidates: [{ content: { role: 'model', parts: [part] } }] });
    return {
      head: answer.thought && formatFrame({ text: answer.thought, thought: true }),
      formatChunk: (text) => formatFrame({ text }),
      tail: formatDataEvent(gemini.formatBody({ ...answer, thought: '', text: '' })),
    };
  },

  formatBody({ id, model, thought, text, calls, finish }) {
    const parts = [
      ...(thought ? [{ text: thought, thought: true }] : []),
      ...(text || calls.length === 0 ? [{ text }] : []),
      ...calls.map(({ name, input }) => ({ functionCall: { name, args: input } })),
    ];
    const candidates = [{ content: { role: 'model', parts }, finishReason: FINISH_REASONS[finish], index: 0 }];
    return { candidates, usageMetadata, modelVersion: model, responseId: id };
  },

  errors: {
    auth: () => createErrorReply(401, 'UNAUTHENTICATED', 'Request had invalid authentication credentials.'),
    'rate-limit': (retryAfter) => createReplyWithDelay('free-minute', retryAfter),
    quota: (retryAfter) => createReplyWithDelay('free-day', retryAfter),
    server: () => createErrorReply(500, 'INTERNAL', 'An internal error has occurred.'),
    context: () => createErrorReply(400, 'INVALID_ARGUMENT', CONTEXT_TEXT),
  },
};

/** The API that Gemini CLI uses with a Google login: the Gemini API with each request and response in an envelope. */
export const codeAssist: Api<{ model: string; request: GeminiBody }> = {
  ...gemini,
  path: /\/v1internal:(streamG|g)enerateContent$/,
  parseRequest: ({ model, request }, path) => gemini.parseRequest(request, path.replace('v1internal', model)),
  formatStream(answer) {
    const { head, formatChunk, tail } = gemini.formatStream(answer);
    return { head: wrapEvents(head), formatChunk: (text) => wrapEvents(formatChunk(text)), tail: wrapEvents(tail) };
  },
  formatBody: (answer) => ({ response: gemini.formatBody(answer) }),
};

function wrapEvents(events: string): string {
  return events.replace(/^data: (.+)$/gm, 'data: {"response":$1}');
}

function parsePart(role: string | undefined, { text = '', inlineData, functionResponse }: Part): RequestPart {
  if (inlineData) return { mimeType: inlineData.mimeType, base64: inlineData.data };
  if (!functionResponse) return { role: role === 'model' ? 'assistant' : 'user', text };
  const { response = {} } = functionResponse;
  return { role: 'tool', text: typeof response.output === 'string' ? response.output : JSON.stringify(response) };
}

function createErrorReply(code: number, status: string, message: string): HttpReply {
  return { status: code, body: { error: { code, message, status } } };
}
