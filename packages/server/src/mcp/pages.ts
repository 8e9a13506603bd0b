import type { TaskView } from '../contract.ts';

/** In characters of JSON. Qwen Code, the client with the lowest limit, truncates a tool result at 20,000. */
const MAX_PAGE_LENGTH = 18_000;
const MIN_TEXT_LENGTH = 200;

/** Summarizes `views` for a model. Each `text` starts at `offset`, and is truncated to fit `MAX_PAGE_LENGTH`. */
export function toPage(views: readonly TaskView[], offset: number): object {
  const maxLength = Math.max(MIN_TEXT_LENGTH, MAX_PAGE_LENGTH / views.length - 500);
  const tasks = views.map((view) => {
    if (view.state !== 'done') return { id: view.id, state: view.state, activity: view.activity };
    const { id, state, ok, provider, branch, kept, files } = view;
    const fullText = view.ok ? (view.value === undefined ? view.text : JSON.stringify(view.value)) : view.error.message;
    const text = truncateToJsonLength(fullText.slice(offset, offset + maxLength), maxLength);
    const nextOffset = offset + text.length;
    const pagination = nextOffset < fullText.length ? { nextOffset, length: fullText.length } : {};
    const code = view.ok ? undefined : view.error.code;
    const refused = (view.ok ? view.denied : view.error.denied)?.length || undefined;
    return { id, state, ok, code, provider, branch, kept, changedFiles: files?.length, refused, text, ...pagination };
  });
  const hints = [
    views.some(({ state }) => state !== 'done') && 'Some tasks are still running. Call "wait" with their ids.',
    tasks.some((task) => 'nextOffset' in task) &&
      'For the rest of a text, call "wait" with that one id, and its nextOffset as "offset".',
  ];
  return { tasks, next: hints.filter(Boolean).join(' ') || undefined };
}

/** Truncates `text` to at most `maxLength` characters after JSON escaping, without splitting a surrogate pair. */
function truncateToJsonLength(text: string, maxLength: number): string {
  const jsonLength = JSON.stringify(text).length;
  if (jsonLength <= maxLength + 2) return text.length > 1 ? text.replace(/[\ud800-\udbff]$/, '') : text;
  return truncateToJsonLength(text.slice(0, Math.floor((text.length * maxLength) / jsonLength)), maxLength);
}
