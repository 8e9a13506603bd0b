import type { JsonSchema } from '@llmorch/protocol';

// Conservative: the Responses API allows 10 levels, 1,000 enum values and 15,000 characters in a long enum.
const MAX_DEPTH = 5;
const MAX_ENUM_VALUES = 250;
const MAX_SCHEMA_LENGTH = 15_000;

const ANNOTATION_KEYWORDS = ['title', 'description', '$schema'];
const BOUND_KEYWORDS = ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'];
const KEYWORDS_BY_TYPE = new Map<unknown, string[]>([
  ['object', ['properties', 'required', 'additionalProperties']],
  ['array', ['items', 'minItems', 'maxItems']],
  ['string', ['enum', 'const']],
  ['number', ['enum', 'const', ...BOUND_KEYWORDS]],
  ['integer', ['enum', 'const', ...BOUND_KEYWORDS]],
  ['boolean', ['enum', 'const']],
  ['null', []],
]);

/**
 * Whether the Responses API is certain to accept `schema` in strict mode, which Codex always uses. That requires an
 * object at the root, no additional properties and no optional properties. A rejected schema fails the entire turn.
 */
export function isStrictModeCompatible(schema: JsonSchema): boolean {
  let enumValueCount = 0;

  function isSupportedNode(node: JsonSchema, depth: number): boolean {
    const { type, anyOf, properties, required, items } = node;
    const types = [type].flat();
    const typeKeywords = ['type', ...types.flatMap((typeName) => KEYWORDS_BY_TYPE.get(typeName) ?? [])];
    const allowedKeywords = [...ANNOTATION_KEYWORDS, ...(anyOf ? ['anyOf'] : typeKeywords)];
    if (depth > MAX_DEPTH || Object.keys(node).some((key) => !allowedKeywords.includes(key))) return false;
    // Unions of several object types have additional restrictions, so they are rejected.
    if (Array.isArray(anyOf)) {
      const variants: JsonSchema[] = anyOf.map(Object);
      return (
        variants.filter((variant) => variant.type === 'object').length < 2 &&
        variants.every((variant) => isSupportedNode(variant, depth))
      );
    }
    if (Array.isArray(node.enum)) enumValueCount += node.enum.length;
    if (!types.every((typeName) => KEYWORDS_BY_TYPE.has(typeName))) return false;
    if (types.includes('array') && !isSupportedNode(Object(items), depth + 1)) return false;
    if (!types.includes('object')) return true;
    const fields = Object.entries(Object(properties));
    return (
      node.additionalProperties === false &&
      fields.length > 0 &&
      Array.isArray(required) &&
      required.length === fields.length &&
      fields.every(([name, field]) => required.includes(name) && isSupportedNode(Object(field), depth + 1))
    );
  }

  const text = JSON.stringify(schema);
  // Strict mode does not allow escape sequences in property names and literals.
  const isSupportedText = text.length <= MAX_SCHEMA_LENGTH && !JSON.stringify(schema, omitAnnotations).includes('\\');
  return schema.type === 'object' && isSupportedText && isSupportedNode(schema, 0) && enumValueCount <= MAX_ENUM_VALUES;
}

function omitAnnotations(key: string, value: unknown): unknown {
  return ANNOTATION_KEYWORDS.includes(key) && typeof value === 'string' ? undefined : value;
}
