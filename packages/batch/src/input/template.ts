import type { TaskId } from '@llmorch/jobs';
import { createInputError } from '@llmorch/protocol';
import { message } from '../messages.ts';
import type { InputRow } from './source.ts';

const PLACEHOLDER = /([\\$]?)\{\{([^{}\n]{1,200})\}\}/g;
const PLACEHOLDER_NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ -]*$/u;

/** Maps `Commit message`, `commit_message` and `commitMessage` to the same key. */
export function normalizeName(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/[\s_-]+/g, '');
}

/** Returns the names of the placeholders in `template` that must have a value. */
export function getRequiredPlaceholders(template: string): string[] {
  return [...template.matchAll(PLACEHOLDER)].flatMap(([, prefix = '', rawName = '']) =>
    isRequiredPlaceholder(prefix, rawName.trim()) ? rawName.trim() : [],
  );
}

/**
 * Replaces each `{{name}}` in one pass, so values are never expanded. `\{{name}}` is an escaped literal. Without
 * `getCell`, every placeholder except `{{id}}` is left as text.
 */
export function renderTemplate(template: string, id: TaskId, getCell?: InputRow['getCell']): string {
  return template.replace(PLACEHOLDER, (match, prefix: string, rawName: string) => {
    if (prefix === '\\') return match.slice(1);
    const name = rawName.trim();
    const value = isIdPlaceholder(name) ? String(id) : getCell?.(name);
    if (value !== undefined) return prefix + value;
    if (getCell && isRequiredPlaceholder(prefix, name))
      throw createInputError(message('batch.noValue', { placeholder: `{{${name}}}` }));
    return match;
  });
}

/** `{{id}}` needs no column. */
export const isIdPlaceholder = (name: string) => normalizeName(name) === 'id';

/** Excludes code in prompts, such as a workflow's `${{ secrets.TOKEN }}` or JSX's `{{ color: 'red' }}`. */
function isRequiredPlaceholder(prefix: string, name: string): boolean {
  return prefix === '' && PLACEHOLDER_NAME.test(name);
}
