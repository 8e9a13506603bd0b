import { createInputError, type Message, type MessageParam, message, type Translator } from '@llmorch/protocol';
import * as z from 'zod';

type ZodIssue = z.core.$ZodIssue;

export const createCallbackSchema = <Callback>() =>
  z.custom<Callback>((value) => typeof value === 'function', { params: message('option.function') });
export const signalSchema = z.custom<AbortSignal>((value) => value instanceof AbortSignal, {
  params: message('option.signal'),
});
export const translatorSchema = z.custom<Translator>((value) => typeof Object(value).t === 'function', {
  params: message('option.translator'),
});

/** Parses user input with `schema`, or throws `invalid_input` that names `subject`, the field and the problem. */
export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  subject: MessageParam,
): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const problem = describeValidationError(result.error, value);
  throw createInputError(message('input.invalid', { subject, problem }));
}

/** Returns a translatable message for the most relevant issue. It omits `value`, which may be a secret. */
export function describeValidationError(error: z.core.$ZodError, value: unknown): Message {
  const issue = selectIssue(error.issues);
  const path = issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
  const fieldValue = path.reduce((parent, key) => Object(parent)[key], value);
  const problem =
    fieldValue === undefined && issue.code !== 'unrecognized_keys' ? message('input.missing') : toMessage(issue);
  if (path.length === 0) return message('input.value', { problem });
  return message('input.field', { field: path.map(String).join('.'), problem });
}

function selectIssue(issues: readonly ZodIssue[]): ZodIssue {
  // A misspelled key also causes a missing-field issue, so the unknown key is reported first.
  const issue = (issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0]) as ZodIssue;
  const [closest] =
    issue.code === 'invalid_union'
      ? issue.errors.toSorted((a, b) => getUnionDistance(a) - getUnionDistance(b))
      : [issue.code === 'invalid_key' ? issue.issues : undefined];
  if (!closest) return issue;
  const inner = selectIssue(closest);
  return { ...inner, path: [...issue.path, ...inner.path] };
}

/** Scores how badly a value matches one union member. A type mismatch at the root scores highest. */
function getUnionDistance(issues: readonly ZodIssue[]): number {
  return issues.some(({ code, path }) => code === 'invalid_type' && path.length === 0) ? 1e9 : issues.length;
}

function toMessage(issue: ZodIssue): Message {
  switch (issue.code) {
    case 'invalid_type':
      return message('input.type', { expected: issue.expected === 'record' ? 'object' : issue.expected });
    case 'invalid_value':
      return message('input.choice', { choices: issue.values.map(String).join(', ') });
    case 'unrecognized_keys':
      return message('input.unknown');
    case 'too_small':
      if (issue.origin !== 'number' && issue.origin !== 'int' && issue.minimum === 1) return message('input.empty');
      return message('input.minimum', { minimum: Number(issue.minimum) });
    case 'too_big':
      return message('input.maximum', { maximum: Number(issue.maximum) });
    default:
      // A refinement passes its message as `params`.
      if (issue.code === 'custom' && typeof issue.params?.id === 'string') return issue.params as Message;
      return message('input.other', { detail: issue.message });
  }
}
