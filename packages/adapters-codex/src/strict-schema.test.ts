import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { isStrictModeCompatible } from './strict-schema.ts';

const isFieldSupported = (field: z.ZodType) => isStrictModeCompatible(z.toJSONSchema(z.object({ field })));
const createNestedSchema = (depth: number): z.ZodType =>
  depth === 0 ? z.string() : z.object({ inner: createNestedSchema(depth - 1) });

describe('strict mode', () => {
  it.each([
    ['a string with a description', z.string().describe('The "main"\nrisk')],
    ['a nullable integer', z.int().min(1).nullable()],
    ['an array of closed objects', z.array(z.object({ level: z.enum(['low', 'high']) })).max(3)],
  ])('accepts %s', (_name, field) => expect(isFieldSupported(field)).toBe(true));

  it.each([
    ['an optional field', z.string().optional()],
    ['an open object', z.looseObject({ a: z.string() })],
    ['a record', z.record(z.string(), z.string())],
    ['any value', z.unknown()],
    ['a tuple', z.tuple([z.string()])],
    ['a default', z.string().default('a')],
    ['a pattern', z.string().regex(/(?=a)/)],
    ['a union of objects', z.union([z.object({ a: z.string() }), z.object({ a: z.number() })])],
    ['a literal with a quote', z.literal('a"b')],
    ['a long enum', z.enum(Array.from({ length: 1001 }, (_, index) => `v${index}`))],
    ['deep nesting', createNestedSchema(10)],
  ])('rejects %s', (_name, field) => expect(isFieldSupported(field)).toBe(false));

  it('accepts only an object at the root', () => {
    expect(isStrictModeCompatible(z.toJSONSchema(z.array(z.string())))).toBe(false);
  });
});
