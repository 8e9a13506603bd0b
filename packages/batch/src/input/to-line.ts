import { type BatchTaskOptions, computeContentId, type Task, type TaskId, taskSchema } from '@llmorch/jobs';
import { createInputError, limits, type Message } from '@llmorch/protocol';
import { describeValidationError, isTooDeep, parseInput } from '@llmorch/runtime';
import { message } from '../messages.ts';
import type { IdRegistry } from './id-registry.ts';
import type { InputRow } from './source.ts';
import { getRequiredPlaceholders, isIdPlaceholder, normalizeName, renderTemplate } from './template.ts';

const rowSchema = taskSchema.partial({ prompt: true });
const renderedSchema = taskSchema.pick({ prompt: true, branch: true, commitMessage: true }).strip();

/** A row's task with its id assigned and its templates rendered, but without the other defaults. */
export type ResolvedLine = Task & { id: TaskId };

export function rejectDeepNesting(value: unknown, subject: Message | string): void {
  if (isTooDeep(value)) throw createInputError(message('batch.tooDeep', { subject, limit: limits.depth }));
}

export function validateRow({ fields }: InputRow, subject: Message): Partial<Task> {
  rejectDeepNesting(fields, subject);
  return parseInput(rowSchema, omitNullishFields(fields), subject);
}

export function createLineResolver(templates: BatchTaskOptions & { prompt?: string }, ids: IdRegistry) {
  const names = getRequiredPlaceholders(templates.prompt ?? '').filter((name) => !isIdPlaceholder(name));
  const wrapsRowPrompt = names.some((name) => normalizeName(name) === 'prompt');
  /** Whether the batch has a `prompt` that no row has used yet. */
  let isPromptUnused = templates.prompt !== undefined && !wrapsRowPrompt;

  /** `fields` is the result of `validateRow(row)`. */
  function resolveLine(row: InputRow, fields: Partial<Task>): ResolvedLine {
    isPromptUnused &&= fields.prompt !== undefined;
    const getCell =
      row.getCell ?? ((name: string) => getScalarField(fields, name) ?? getScalarField(fields.meta, name));
    const getUsedCells = () =>
      Object.fromEntries(names.map((name) => [normalizeName(name), getCell(name) || undefined]));
    // A prompt in JSON is usually generated, and may contain another tool's template syntax, so it is not rendered.
    const isPlainText = !row.getCell && fields.prompt !== undefined && !wrapsRowPrompt;
    const id =
      fields.id ??
      (isPlainText ? ids.makeUnique(computeContentId(fields as Task)) : ids.deriveRowId(fields, getUsedCells()));
    const renderField = (template?: string) => template && renderTemplate(template, id, getCell);
    const promptTemplate = (wrapsRowPrompt ? undefined : fields.prompt) ?? templates.prompt;
    const renderedFields = {
      prompt: isPlainText ? fields.prompt : renderField(promptTemplate),
      branch: renderField(fields.branch ?? templates.branch),
      commitMessage: renderField(fields.commitMessage ?? templates.commitMessage),
    };
    const { data, error } = renderedSchema.safeParse(renderedFields);
    if (error) throw createInputError(describeValidationError(error, renderedFields));
    return Object.assign(fields, data, { id });
  }

  return { resolveLine, isPromptUnused: () => isPromptUnused };
}

function getScalarField(fields: unknown, name: string): string | undefined {
  const value = Object.hasOwn(Object(fields), name) ? Object(fields)[name] : undefined;
  return ['string', 'number', 'boolean'].includes(typeof value) ? String(value) : undefined;
}

/** Table exports represent an empty cell as `null`. */
function omitNullishFields(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  if (Object.values(value).every((field) => field !== null && field !== undefined)) return value;
  return Object.fromEntries(Object.entries(value).filter(([, field]) => field !== null && field !== undefined));
}
