import { limits } from '@llmorch/protocol';
import type { Options } from 'csv-parse';
import { parse } from 'csv-parse/sync';
import { normalizeName } from '../template.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const MAX_TITLE_ROWS = 30;

export const dialect = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  trim: true,
  max_record_size: limits.lineBytes,
} satisfies Options;

interface CsvHeader {
  delimiter: string;
  /** The one-based row number, as in a spreadsheet. */
  row: number;
  /** The byte offset of the header row. */
  offset: number;
  names: string[];
  /** The number of non-empty `names`. */
  nameCount: number;
  /** The number of `names` that are task fields or placeholders. */
  score: number;
}

/**
 * Detects the header row, below any title rows, and the delimiter by counting matches with `knownNames`. Counting
 * delimiters would be unreliable, because prompts contain commas.
 */
export function findHeader(firstChunk: Buffer, knownNames: ReadonlySet<string>): CsvHeader | undefined {
  const candidates = DELIMITERS.flatMap((delimiter) => findCandidate(delimiter, firstChunk, knownNames) ?? []);
  const [best] = candidates.sort((a, b) => b.score - a.score || a.row - b.row || b.nameCount - a.nameCount);
  // A single-column export quotes only cells with its own delimiter, which may not be a comma: disable splitting.
  return best?.names.length === 1 ? { ...best, delimiter: '\0' } : best;
}

function findCandidate(delimiter: string, firstChunk: Buffer, knownNames: ReadonlySet<string>): CsvHeader | undefined {
  let best: CsvHeader | undefined;
  let offset = 0;
  parse(firstChunk, {
    ...dialect,
    delimiter,
    to: MAX_TITLE_ROWS + 1,
    skip_records_with_error: true,
    on_record(names, { records: row, bytes }) {
      const score = names.filter((name) => knownNames.has(normalizeName(name))).length;
      const nameCount = names.filter(Boolean).length;
      // A title row has fewer cells than the header, and a data row never has more.
      const isBetter = best ? score > best.score && (best.score === 0 || nameCount > best.nameCount) : nameCount > 0;
      if (isBetter) best = { delimiter, row, offset, names, nameCount, score };
      offset = bytes;
      return names;
    },
  });
  return best;
}
