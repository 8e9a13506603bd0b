// The formats that the Chat and Responses APIs share.
import type { Api, Content, HttpReply, RequestPart } from '../api.ts';
import { addRetryAfter, extractText, toParts } from '../api.ts';
import { createReplyWithDelay, toReply } from '../service-errors.ts';

export type OpenaiContent = Content<{ text?: string; image_url?: string | { url: string } }>;

const CONTEXT_TEXT =
  "This model's maximum context length is 128000 tokens. However, your messages resulted in 150000 tokens.";

export const openaiErrors: Api['errors'] = {
  auth: () => createErrorReply(401, 'invalid_request_error', 'invalid_api_key', 'Incorrect API key provided.'),
  'rate-limit': (retryAfter) => addRetryAfter(createReplyWithDelay('tpm', retryAfter), retryAfter),
  quota: (retryAfter) => addRetryAfter(toReply('insufficient-quota'), retryAfter),
  server: () => createErrorReply(500, 'server_error', null, 'The server had an error while processing your request.'),
  context: () => createErrorReply(400, 'invalid_request_error', 'context_length_exceeded', CONTEXT_TEXT),
};

export function parseOpenaiMessage(role: string | undefined, content: OpenaiContent): RequestPart[] {
  if (role === 'system' || role === 'developer') return [{ role: 'system', text: extractText(content) }];
  if (role !== 'user') return [{ role: role === 'tool' ? role : 'assistant', text: extractText(content) }];
  return toParts(content).flatMap(({ text, image_url = '' }): RequestPart[] => {
    if (text !== undefined) return [{ role, text }];
    const url = typeof image_url === 'string' ? image_url : image_url.url;
    const [prefix, mimeType] = url.match(/^data:([^;,]+);base64,/) ?? [];
    return prefix && mimeType ? [{ mimeType, base64: url.slice(prefix.length) }] : [];
  });
}

function createErrorReply(status: number, type: string, code: string | null, message: string): HttpReply {
  return { status, body: { error: { message, type, param: null, code } } };
}
