import type { ToolCall } from '@llmorch/protocol';

const MAX_TARGET_LENGTH = 120;
const MAX_LISTED_CALLS = 5;

/** Formats a tool call as one short line, such as `Bash (npm test)`. */
export function formatToolCall({ name, command, paths }: ToolCall): string {
  const target = (command ?? paths?.[0] ?? '').slice(0, MAX_TARGET_LENGTH + 1).replace(/\s+/g, ' ');
  // Truncates at a word boundary, because the masker does not match a prefix of a secret.
  const truncated = target.length > MAX_TARGET_LENGTH ? target.replace(/[\w-]*$/, '…') : target;
  return truncated && truncated !== name ? `${name} (${truncated})` : name;
}

export function formatToolCalls(calls: readonly ToolCall[]): string {
  const uniqueCalls = [...new Set(calls.map(formatToolCall))];
  return [...uniqueCalls.slice(0, MAX_LISTED_CALLS), ...(uniqueCalls.length > MAX_LISTED_CALLS ? ['…'] : [])].join(
    ', ',
  );
}
