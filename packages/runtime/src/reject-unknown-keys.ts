import { createInputError, message } from '@llmorch/protocol';

/** Throws if `options` has a key outside `allowedKeys`. Cheaper than a schema, for hot paths. */
export function rejectUnknownKeys<Options extends object>(
  options: Options,
  allowedKeys: Record<keyof Options, true>,
  subject: string,
): Options {
  for (const field in options) {
    if (Object.hasOwn(allowedKeys, field)) continue;
    const problem = message('input.field', { field, problem: message('input.unknown') });
    throw createInputError(message('input.invalid', { subject, problem }));
  }
  return options;
}
