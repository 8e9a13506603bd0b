import type { JsonSchema } from '@llmorch/protocol';
import * as z from 'zod';

const BOUND_KEYWORDS = ['minimum', 'maximum', 'minLength', 'maxLength', 'minItems', 'maxItems'];
const typeName = z.enum(['object', 'array', 'string', 'number', 'integer', 'boolean', 'null']);

// The CLI silently ignores a schema with a keyword that its validator lacks, so only basic keywords are accepted.
const supportedSchema: z.ZodType = z.lazy(() =>
  z
    .strictObject({
      ...Object.fromEntries(BOUND_KEYWORDS.map((name) => [name, z.int()])),
      type: typeName,
      title: z.string(),
      description: z.string(),
      enum: z.array(z.unknown()).min(1),
      const: z.unknown(),
      // The model API rejects a tool whose parameter names do not match this pattern.
      properties: z.record(z.string().regex(/^[\w.-]{1,64}$/), supportedSchema),
      required: z.array(z.string()),
      additionalProperties: z.boolean(),
      items: supportedSchema,
      anyOf: z.array(supportedSchema).min(1),
    })
    .partial(),
);

/** Converts `schema` for the CLI's output tool, or returns `undefined` if unsupported. The root must be an object. */
export function toNativeSchema(schema: JsonSchema | undefined): JsonSchema | undefined {
  if (schema?.type !== 'object' || schema.anyOf) return undefined;
  const { $schema: _dialect, ...rest } = schema;
  return supportedSchema.safeParse(rest).success ? rest : undefined;
}
