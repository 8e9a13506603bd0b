/** Truncates `text` at a word boundary, because the masker cannot match a partial secret. */
export function truncateText(text: string, maxLength: number): string {
  return text.length > maxLength ? text.slice(0, maxLength).replace(/(?<!\S)\S*$/, '…') : text;
}
