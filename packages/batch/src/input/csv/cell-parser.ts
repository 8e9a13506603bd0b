import { splitCommand, taskSchema } from '@llmorch/jobs';
import { createInputError } from '@llmorch/protocol';
import * as z from 'zod';
import { message } from '../../messages.ts';

// Spreadsheets export TRUE and FALSE in the user's locale.
const TRUE = /^(true|yes|y|1|wahr|verdadero|vrai|vero|verdadeiro|waar|doğru|истина)$/i;
const FALSE = /^(false|no|n|0|falsch|falso|faux|onwaar|yanl[ıi]ş|ложь)$/i;

type TaskField = keyof typeof taskSchema.shape;

export const taskFields = Object.keys(taskSchema.shape) as TaskField[];

/** Returns a parser for the type of `field`. An unparsable cell stays a string, which the schema then rejects. */
export function createCellParser(field: TaskField): (cell: string) => unknown {
  if (field === 'meta') return (cell) => tryParseJson(cell) ?? cell;
  if (field === 'setup' || field === 'verify') return (cell) => tryParseJson(cell) ?? splitCommand(cell, `"${field}"`);
  const fieldSchema: z.ZodType = taskSchema.shape[field];
  const schema = fieldSchema instanceof z.ZodOptional ? fieldSchema.unwrap() : fieldSchema;
  if (schema instanceof z.ZodBoolean) return (cell) => TRUE.test(cell) || (FALSE.test(cell) ? false : cell);
  if (schema instanceof z.ZodNumber)
    return (cell) => (/^\d+([.,]0{1,2})?$|^[\d.]+e\+?\d+$/i.test(cell) ? Number(cell.replace(',', '.')) : cell);
  if (schema instanceof z.ZodEnum) return (cell) => cell.toLowerCase();
  if (schema instanceof z.ZodArray) return (cell) => tryParseJson(cell) ?? splitList(cell);
  if (schema instanceof z.ZodObject || schema instanceof z.ZodRecord) {
    return (cell) => {
      const value = tryParseJson(cell);
      if (value) return value;
      throw createInputError(message('input.field', { field, problem: message('batch.cellNotJson') }));
    };
  }
  return (cell) => cell;
}

function tryParseJson(cell: string): object | undefined {
  try {
    return /^[[{]/.test(cell) ? JSON.parse(cell) : undefined;
  } catch {
    return undefined;
  }
}

/** Does not split at a comma inside braces, which is part of a glob such as `*.{js,ts}`. */
function splitList(cell: string): string[] {
  const items = cell.match(/(?:\{[^{}]*\}|[^,;\n])+/g) ?? [];
  return items.map((item) => item.trim()).filter(Boolean);
}
