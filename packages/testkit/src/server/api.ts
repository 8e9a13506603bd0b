import { toJsonLine } from '@llmorch/runtime/json-line';
import type { FaultKind, Refusal } from '../script.ts';

/** The usage that every response reports. `inputTokens` includes `cachedInputTokens`. */
export const scriptedUsage = { inputTokens: 100, cachedInputTokens: 20, outputTokens: 10 } as const;

export type ApiName = 'anthropic-messages' | 'openai-responses' | 'openai-chat' | 'gemini';

export interface ModelMessage {
  /** `tool` is a tool's result. An `assistant` message that only calls tools has no text. */
  readonly role: 'user' | 'assistant' | 'tool';
  readonly text: string;
}

export interface OfferedTool {
  readonly name: string;
  /** The parameter names. */
  readonly parameters: readonly string[];
  readonly namespace?: string;
}

export interface ModelImage {
  readonly mimeType: string;
  readonly base64: string;
}

/** One content part of a request, in an API-independent form. */
export type RequestPart = { readonly role: ModelMessage['role'] | 'system'; readonly text: string } | ModelImage;

type ParsedRequest = { model: string; stream?: boolean; tools: OfferedTool[]; parts: RequestPart[] };

export interface ScriptedToolUse {
  readonly id: string;
  readonly name: string;
  readonly input: object | string;
  readonly namespace?: string;
}

export interface ScriptedAnswer {
  readonly id: string;
  readonly model: string;
  readonly thought: string;
  readonly text: string;
  readonly calls: readonly ScriptedToolUse[];
  readonly finish: 'stop' | 'tools' | 'max-tokens' | 'refusal';
}

/** A response as server-sent events. A script can pause or disconnect between the parts. */
interface StreamFrames {
  /** The events before the text chunks. */
  readonly head: string;
  formatChunk(text: string): string;
  /** The events after the text chunks. */
  readonly tail: string;
}

/** A string `body` is server-sent events, and an object is JSON. */
export type HttpReply = Omit<Refusal, 'body'> & { readonly body: object | string };

/** One vendor's wire format. */
export interface Api<Body = never> {
  readonly name: ApiName;
  readonly path: RegExp;
  parseRequest(body: Body, path: string): ParsedRequest;
  formatStream(answer: ScriptedAnswer): StreamFrames;
  formatBody(answer: ScriptedAnswer): object;
  readonly errors: Record<FaultKind, (retryAfter: number, stream: boolean) => HttpReply>;
}

export interface ParameterSchema {
  properties?: object;
}

export function toOfferedTool(name: string, schema: ParameterSchema | undefined, namespace?: string): OfferedTool {
  return { name, parameters: Object.keys(schema?.properties ?? {}), namespace };
}

/** Most APIs accept a string in place of an array of parts. */
export type Content<Part = { text?: string }> = string | Part[] | null | undefined;

export function toParts<Part extends { text?: string }>(content: Content<Part>): Part[] {
  return typeof content === 'string' ? [{ text: content } as Part] : (content ?? []);
}

export function extractText(content: Content): string {
  const texts = toParts(content).flatMap(({ text }) => text ?? []);
  return texts.join('\n');
}

export function formatDataEvent(data: object): string {
  // Google's client treats U+2028 and U+2029 as line terminators, which `toJsonLine` escapes.
  return `data: ${toJsonLine(data)}\n`;
}

export function formatNamedEvent(type: string, data: object = {}): string {
  return `event: ${type}\n${formatDataEvent({ type, ...data })}`;
}

export function addRetryAfter(reply: HttpReply, seconds: number): HttpReply {
  return { ...reply, headers: { 'retry-after': String(seconds) } };
}

export function getEpochSecondsAfter(seconds: number): number {
  return Math.ceil(Date.now() / 1000 + seconds);
}
