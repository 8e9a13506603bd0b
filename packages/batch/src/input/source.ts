import type { Message } from '@llmorch/protocol';

/** An unvalidated task from the input. */
export interface InputRow {
  fields: unknown;
  /** For a CSV row: returns the cell in `column`. */
  getCell?(column: string): string | undefined;
}

export interface SourceEntry {
  position: number;
  /** Throws if this row cannot be parsed. Other rows are unaffected. */
  readRow(): InputRow;
}

export interface TaskSource {
  /** The base directory for relative paths. */
  base: string;
  formatLocation(position: number): Message;
  entries: AsyncIterable<SourceEntry>;
}
