import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { type Api, type ApiName, extractText, type ModelImage, type ModelMessage, type OfferedTool } from './api.ts';

export interface ModelRequest {
  readonly api: ApiName;
  readonly model: string;
  readonly stream: boolean;
  /** System and developer text, joined. */
  readonly system: string;
  /** The conversation history in order, with one entry per content part. */
  readonly messages: readonly ModelMessage[];
  readonly tools: readonly OfferedTool[];
  readonly images: readonly ModelImage[];
  /** The latest user text, excluding the `<system-reminder>` messages that CLIs add. */
  readonly prompt: string;
  /** The API key or bearer token. */
  readonly key: string | undefined;
  readonly headers: IncomingHttpHeaders;
  /** The unparsed request body. */
  readonly raw: string;
  /** The arrival time, from `performance.now()`. */
  readonly at: number;
  /** Resolves when the response closes: `true` if it was complete, `false` if the connection closed early. */
  readonly completed: Promise<boolean>;
}

export async function readRequest(
  api: Api,
  path: string,
  incoming: IncomingMessage,
  response: ServerResponse,
): Promise<ModelRequest> {
  const at = performance.now();
  const completed = new Promise<boolean>((resolve) => response.once('close', () => resolve(response.writableEnded)));
  const raw = Buffer.concat(await incoming.toArray()).toString();
  const { model, stream = false, tools, parts } = api.parseRequest(JSON.parse(raw) as never, path);
  const texts = parts.filter((part) => 'role' in part);
  const system = extractText(texts.filter(({ role }) => role === 'system'));
  const messages = texts.filter((part): part is ModelMessage => part.role !== 'system');
  const images = parts.filter((part) => 'base64' in part);
  const prompt = messages.findLast(isPrompt)?.text ?? '';
  const { headers } = incoming;
  const bearerToken = headers.authorization?.replace(/^Bearer /, '');
  const key = (headers['x-api-key'] ?? headers['x-goog-api-key'] ?? bearerToken)?.toString();
  return { api: api.name, model, stream, system, messages, tools, images, prompt, key, headers, raw, at, completed };
}

function isPrompt({ role, text }: ModelMessage): boolean {
  return role === 'user' && text.trim() !== '' && !text.trimStart().startsWith('<system-reminder>');
}
