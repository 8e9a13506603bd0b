import { createInputError, type JsonSchema } from '@llmorch/protocol';
import { canonicalJson } from '@llmorch/runtime';
import { Ajv, type ErrorObject } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { message } from '../messages.ts';
import { type OutputSchema, toOutputSchema } from './output-schema.ts';

const DRAFTS = { 'draft-07': Ajv, '2019-09': Ajv2019, '2020-12': Ajv2020 };
type Draft = keyof typeof DRAFTS;

const MAX_CACHED_SCHEMAS = 256;

/** Compiles plain JSON Schemas with Ajv. Imported lazily, when a task first uses such a schema. */
export function createJsonSchemaCompiler(): (schema: JsonSchema) => OutputSchema {
  /** Keyed by serialized schema, because the tasks of a batch have equal but not identical schema objects. */
  const cache = new Map<string, OutputSchema>();
  const engines = new Map<Draft, Ajv>();
  const getEngine = (draft: Draft) => engines.getOrInsertComputed(draft, createEngine);
  /** A schema without `$schema` may define a tuple with an `items` array, which draft 2020-12 rejects. */
  const guessDraft = (schema: JsonSchema) => (getEngine('2020-12').validateSchema(schema) ? '2020-12' : '2019-09');

  return (schema) => {
    const text = JSON.stringify(schema);
    const cached = cache.get(text);
    if (cached) return cached;
    if (cache.size >= MAX_CACHED_SCHEMAS) {
      cache.clear();
      // An Ajv instance retains every schema that it has compiled.
      engines.clear();
    }
    const json: JsonSchema = JSON.parse(text);
    // With `$async`, the validator would return a promise, which is always truthy.
    const { $schema, $async: _async, ...body } = json;
    const engine = getEngine($schema === undefined ? guessDraft(body) : parseDraft(String($schema)));
    try {
      const validateValue = engine.compile(body);
      const compiled = toOutputSchema(json, (value) =>
        validateValue(value) ? { value } : { reasons: (validateValue.errors ?? []).map(formatValidationError) },
      );
      cache.set(text, compiled);
      return compiled;
    } finally {
      // Two tasks may use different schemas with the same `$id`.
      engine.removeSchema();
    }
  };
}

function createEngine(draft: Draft): Ajv {
  const engine = new DRAFTS[draft]({ strict: false, allErrors: true, ownProperties: true, logger: false });
  formats.default(engine);
  // Ajv's built-in `uniqueItems` takes quadratic time for objects.
  return engine.removeKeyword('uniqueItems').addKeyword({
    keyword: 'uniqueItems',
    type: 'array',
    schemaType: 'boolean',
    error: { message: 'must NOT have duplicate items' },
    errors: false,
    validate: (unique: boolean, items: unknown[]) => !unique || new Set(items.map(canonicalJson)).size === items.length,
  });
}

function parseDraft(draft: string): Draft {
  const supportedDraft = (Object.keys(DRAFTS) as Draft[]).find((name) => draft.includes(name));
  if (!supportedDraft) throw createInputError(message('output.unknownDraft', { draft }));
  return supportedDraft;
}

function formatValidationError({ instancePath, message, params }: ErrorObject): string {
  const detail = params.allowedValues ?? params.allowedValue ?? params.additionalProperty;
  return `${instancePath || '/'}: ${message}${detail === undefined ? '' : ` (${JSON.stringify(detail)})`}`;
}
