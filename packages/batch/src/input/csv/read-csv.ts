import { pipeline } from 'node:stream';
import { createInputError, LlmorchError, limits, type Message } from '@llmorch/protocol';
import { CsvError, parse } from 'csv-parse';
import { message } from '../../messages.ts';
import type { SourceEntry, TaskSource } from '../source.ts';
import { normalizeName } from '../template.ts';
import { taskFields } from './cell-parser.ts';
import { type ColumnRequirements, createRowParser } from './columns.ts';
import { dialect, findHeader } from './find-header.ts';

/** Yields the rows of a CSV or TSV file, as exported by a spreadsheet in any locale. */
export async function* readCsv(
  chunks: AsyncGenerator<string>,
  formatLocation: TaskSource['formatLocation'],
  requirements: ColumnRequirements,
): AsyncIterable<SourceEntry> {
  const createRowError = (row: number, problem: Message) =>
    createInputError(message('input.invalid', { subject: formatLocation(row), problem }));
  function wrapRowErrors<T>(row: number, read: () => T): T {
    try {
      return read();
    } catch (error) {
      throw error instanceof LlmorchError ? createRowError(row, error.wording) : error;
    }
  }

  const firstChunk = Buffer.from((await chunks.next()).value);
  // UTF-16 with no byte order mark.
  if (firstChunk.subarray(0, 2).includes(0))
    throw createInputError(message('input.notText', { file: formatLocation(1) }));
  const header = findHeader(firstChunk, new Set([...taskFields, ...requirements.placeholderNames].map(normalizeName)));
  const { names, delimiter = ',', offset = 0, row = 1 } = header ?? {};
  const parser = parse({ ...dialect, delimiter });
  async function* readFromHeader() {
    yield firstChunk.subarray(offset);
    yield* chunks;
  }
  // `pipeline` forwards read errors to `parser`, so the loop below throws them.
  pipeline(readFromHeader(), parser, () => {});

  try {
    const toRow = names && wrapRowErrors(row, () => createRowParser(names, requirements));
    let rowNumber = row - 1;
    for await (const cells of parser as AsyncIterable<string[]>) {
      const position = ++rowNumber;
      // Skip empty rows, and the repeated header rows of concatenated tables.
      if (!toRow || !cells.some(Boolean) || names.every((name, index) => cells[index] === name)) continue;
      // A table copied from a chat may end with a Markdown code fence.
      if (cells.length === 1 && cells[0] === '```') continue;
      yield { position, readRow: () => wrapRowErrors(position, () => toRow(cells)) };
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const problem =
      error.code === 'CSV_MAX_RECORD_SIZE'
        ? message('batch.rowTooLong', { mib: limits.lineBytes / 2 ** 20 })
        : message('batch.openQuote');
    throw createRowError(row + parser.info.records, problem);
  } finally {
    parser.destroy();
  }
}
