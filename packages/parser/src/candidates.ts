import { createInputError, LlmorchError, limits } from '@llmorch/protocol';
import { type Fence, findFences } from './fences.ts';
import { findSpans } from './find-spans.ts';
import { message } from './messages.ts';
import { scanValue } from './scan-value.ts';

export interface JsonCandidate {
  value: unknown;
  /** `whole` is the entire text, and `fence` the entire body of a code block. */
  source: 'whole' | 'fence' | 'prose';
}

interface JsonMatch {
  start: number;
  json: string;
  /** `code` marks source code that is also valid JSON: `items[0]`, `string[]`, or a literal in a non-JSON fence. */
  source: JsonCandidate['source'] | 'code';
}

// Some chat templates emit the opening tag themselves, so the text contains only `</think>`, on a separate line.
const REASONING_BLOCK = /^\s*<(think|thinking|thought)>[\s\S]*?(?:<\/\1>|$)|^[\s\S]*?\n<\/think>\r?\n/;
const CHECKBOX = /^\[\s+\]$/;
const SUBSCRIPT = /^[\w)\]]\[(?:\d*|"[^"]*")\]$/;

/**
 * Returns every JSON value in `reply` that could be the answer, in text order. If the entire text is JSON, returns only
 * that value. Prose yields only objects and arrays, and never a part of a malformed or truncated one. Values before a
 * fence of malformed JSON are omitted, because they may be drafts of it.
 */
export function jsonCandidates(reply: string): JsonCandidate[] {
  const text = stripReasoning(reply);
  const fences = findFences(text);
  const malformedFence = fences.findLast(
    ({ language, body }) => /^(json)?$/.test(language) && /^(\{|\[\s*[[{"\d])/.test(body) && !isJson(body),
  );
  const minStart = malformedFence?.start ?? 0;
  return toCandidates(findJson(text, fences).filter(({ start, source }) => source === 'whole' || start >= minStart));
}

/** Returns the object or array in `reply`: the entire text, otherwise the last fenced one, otherwise the longest. */
export function extractJson(reply: string): unknown {
  const text = stripReasoning(reply);
  return selectBestJson(findJson(text, findFences(text)));
}

/** Validates the type and size of `text`, and removes a leading reasoning block, which may contain drafts. */
export function stripReasoning(text: string): string {
  if (typeof text !== 'string') throw createInputError(message('parser.notText'));
  if (text.length > limits.replyBytes || Buffer.byteLength(text) > limits.replyBytes) {
    throw new LlmorchError('response_too_large', message('parser.tooLarge', { limit: limits.replyBytes }));
  }
  return text.includes('<') ? text.replace(REASONING_BLOCK, '') : text;
}

export function findJson(text: string, fences: readonly Fence[]): JsonMatch[] {
  const trimmed = text.trim();
  if (isJson(trimmed)) return [{ start: 0, json: trimmed, source: 'whole' }];

  const matches: JsonMatch[] = fences
    .filter(({ language, body }) => language === 'json' && !isContainer(body) && isJson(body))
    .map(({ start, body }) => ({ start, json: body, source: 'fence' }));
  let fenceIndex = 0;
  for (const { start, end } of findSpans(text)) {
    while ((fences[fenceIndex]?.end ?? Infinity) <= start) fenceIndex++;
    const fence = (fences[fenceIndex]?.start ?? Infinity) < start ? fences[fenceIndex] : undefined;
    const json = text.slice(start, end);
    const inCodeFence = /^(?!json)./.test(fence?.language ?? '');
    if (json === fence?.body && !(inCodeFence && CHECKBOX.test(json))) matches.push({ start, json, source: 'fence' });
    else if (!CHECKBOX.test(json)) {
      const isCode = SUBSCRIPT.test(text.charAt(start - 1) + json) || inCodeFence;
      matches.push({ start, json, source: isCode ? 'code' : 'prose' });
    }
  }
  return matches.sort((a, b) => a.start - b.start);
}

export function toCandidates(matches: readonly JsonMatch[]): JsonCandidate[] {
  return matches.flatMap(({ json, source }) => (source === 'code' ? [] : [{ value: JSON.parse(json), source }]));
}

export function selectBestJson(matches: readonly JsonMatch[]): unknown {
  const filterBySource = (requestedSource: JsonMatch['source']) =>
    matches.filter(({ json, source }) => source === requestedSource && isContainer(json));
  const findLongestMatch = (values: JsonMatch[]) => values.sort((a, b) => a.json.length - b.json.length).at(-1);
  const best =
    filterBySource('whole')[0] ??
    filterBySource('fence').at(-1) ??
    findLongestMatch(filterBySource('prose')) ??
    findLongestMatch(filterBySource('code'));
  return best && JSON.parse(best.json);
}

function isJson(text: string): boolean {
  return scanValue(text, 0) === text.length;
}

function isContainer(json: string): boolean {
  return json[0] === '{' || json[0] === '[';
}
