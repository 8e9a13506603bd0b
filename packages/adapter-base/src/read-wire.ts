import { LlmorchError } from '@llmorch/protocol';
import { describeValidationError } from '@llmorch/runtime';
import type * as z from 'zod';
import { message } from './messages.ts';

/** Validates the CLI message `value` against `schema`. Throws a `protocol` error if it does not match. */
export function readWire<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new LlmorchError(
    'protocol',
    message('wire.malformed', { problem: describeValidationError(result.error, value) }),
  );
}
