import stringWidth from 'string-width';

/** Collapses whitespace and truncates the middle of long `text`. The results file has the full text. */
export function toSingleLine(text: string): string {
  const line = text.replace(/\s+/g, ' ');
  return line.length > 400 ? `${line.slice(0, 250)} … ${line.slice(-140)}` : line;
}

/** Formats `rows` as lines, padding each column to its widest cell. */
export function alignColumns(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows)
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, stringWidth(cell));
  const padCell = (cell: string, index: number) => cell + ' '.repeat((widths[index] ?? 0) - stringWidth(cell));
  return rows.map((row) => row.map(padCell).join('  ').trimEnd());
}
