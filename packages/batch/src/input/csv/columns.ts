import { createInputError } from '@llmorch/protocol';
import { message } from '../../messages.ts';
import type { InputRow } from '../source.ts';
import { isIdPlaceholder, normalizeName } from '../template.ts';
import { createCellParser, taskFields } from './cell-parser.ts';

const FORMULA_ERROR = /^#(N\/A|REF!|VALUE!|NAME\?|DIV\/0!|NUM!|NULL!|SPILL!|ERROR!)$/;

/** The batch options that determine which CSV columns are required. */
export interface ColumnRequirements {
  /** The placeholder names in the batch's templates. */
  placeholderNames: readonly string[];
  hasPrompt: boolean;
  hasDefaultCwd: boolean;
}

/** Validates the column `names`, and returns a function that converts a row's cells to an `InputRow`. */
export function createRowParser(names: string[], requirements: ColumnRequirements): (cells: string[]) => InputRow {
  const { placeholderNames, hasPrompt, hasDefaultCwd } = requirements;
  const keys = names.map(normalizeName);
  const indexes = new Map<string, number>();
  const getColumnIndex = (name: string) => indexes.getOrInsertComputed(name, findColumnIndex);
  const hasColumn = (name: string) => getColumnIndex(name) >= 0;
  function findColumnIndex(name: string): number {
    const key = normalizeName(name);
    if (key && keys.indexOf(key) !== keys.lastIndexOf(key))
      throw createInputError(message('batch.twoColumns', { name }));
    return key ? keys.indexOf(key) : -1;
  }

  const columns = names.filter(Boolean).join(', ');
  const missingName = placeholderNames.find((name) => !isIdPlaceholder(name) && !hasColumn(name));
  if (missingName) throw createInputError(message('batch.noColumn', { placeholder: `{{${missingName}}}`, columns }));
  if (!hasPrompt && !hasColumn('prompt')) throw createInputError(message('batch.noPromptColumn', { columns }));
  const fieldColumns = taskFields.flatMap((field) =>
    hasColumn(field) ? { field, index: getColumnIndex(field), parseCell: createCellParser(field) } : [],
  );
  if (fieldColumns.length + placeholderNames.length === 0)
    throw createInputError(message('batch.noUsedColumn', { columns }));
  const metaColumns = names.flatMap((name, index) =>
    name && !fieldColumns.some((column) => column.index === index) ? { name, index } : [],
  );

  // A row with all of these empty is a total, a comment or a mistake, and would run in the CSV file's directory.
  const keyNames = hasColumn('cwd') && !hasDefaultCwd ? ['cwd'] : ['cwd', 'prompt', ...placeholderNames];
  const keyColumns = keyNames.filter(hasColumn);

  return (cells) => {
    if (cells.length > names.length && cells.slice(names.length).some(Boolean)) {
      throw createInputError(message('batch.extraCells', { count: names.length }));
    }
    if (cells.some(hasUnclosedQuote)) throw createInputError(message('batch.openQuote'));
    if (keyColumns.length > 0 && !keyColumns.some((name) => cells[getColumnIndex(name)])) {
      throw createInputError(message('batch.emptyCell', { name: [...new Set(keyColumns)].join('", "') }));
    }

    const getCellText = (index: number) => (cells[index] ?? '').replace(/\r\n?/g, '\n').trim();
    function getValidatedCell(index: number): string {
      const value = getCellText(index);
      if (FORMULA_ERROR.test(value))
        throw createInputError(message('batch.formulaError', { name: `${names[index]}`, value }));
      return value;
    }

    const task: Record<string, unknown> = {};
    if (metaColumns.length > 0)
      task.meta = Object.fromEntries(metaColumns.map(({ name, index }) => [name, getCellText(index)]));
    for (const { field, index, parseCell } of fieldColumns) {
      const text = getValidatedCell(index);
      if (text) task[field] = parseCell(text);
    }
    return {
      fields: task,
      getCell: (name) => (getColumnIndex(name) < 0 ? undefined : getValidatedCell(getColumnIndex(name)).normalize()),
    };
  };
}

/** An unclosed quote extends to the next quote in the file, so `cell` contains the rows in between. */
function hasUnclosedQuote(cell: string): boolean {
  return cell.startsWith('"') && /[\r\n]/.test(cell) && cell.split('"').length % 2 === 0;
}
