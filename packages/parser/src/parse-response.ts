import { LlmorchError } from '@llmorch/protocol';
import { type Action, extractActionsFromJson, extractActionsFromLines } from './actions.ts';
import { findJson, selectBestJson, stripReasoning, toCandidates } from './candidates.ts';
import { findFences, removeFences } from './fences.ts';
import { extractIssuesFromJson, extractIssuesFromLines, type Issue } from './issues.ts';
import { message } from './messages.ts';

export interface ParsedResponse {
  raw: string;
  /** The text without its code blocks, trimmed. */
  content: string;
  /** The result of `extractJson(raw)`. */
  json: unknown;
  actions: Action[];
  issues: Issue[];
}

/** Extracts actions and issues from the JSON in `raw`. Falls back to plain text lines if the JSON contains none. */
export function parseResponse(raw: string): ParsedResponse {
  const text = stripReasoning(raw);
  if (raw.trim() === '') throw new LlmorchError('empty_response', message('parser.empty'));

  const fences = findFences(text);
  const matches = findJson(text, fences);
  const values = toCandidates(matches).map(({ value }) => value);
  const content = removeFences(text, fences);
  const lines = matches[0]?.source === 'whole' ? [] : toPlainLines(content);
  const actions = extractActionsFromJson(values);
  const issues = extractIssuesFromJson(values);
  return {
    raw,
    content,
    json: selectBestJson(matches),
    actions: actions.length > 0 ? actions : extractActionsFromLines(lines),
    issues: issues.length > 0 ? issues : extractIssuesFromLines(lines),
  };
}

function toPlainLines(content: string): string[] {
  return content
    .replaceAll('**', '')
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}
