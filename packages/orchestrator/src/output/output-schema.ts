import { createContext, Script } from 'node:vm';
import { jsonCandidates } from '@llmorch/parser';
import { type JsonSchema, limits } from '@llmorch/protocol';
import { isTooDeep } from '@llmorch/runtime';

// `reasons` are also sent to the model, so they are always in English, like the validators' messages.
type SchemaValidationResult = { value: unknown; reasons?: undefined } | { value?: undefined; reasons: string[] };

const TOO_DEEP = { reasons: [`The value is nested more than ${limits.depth} levels deep.`] };
const TIMED_OUT = {
  reasons: [
    `The value could not be checked within ${limits.validationMs} ms. A text in it probably fails its pattern.`,
  ],
};
const NO_JSON = 'The answer holds no JSON value.';
const AMBIGUOUS = 'The answer holds several different JSON values, and it is not clear which one is meant.';

/** A compiled schema for a reply or a tool input. */
export interface OutputSchema {
  /** The JSON Schema that is sent to the model. */
  readonly json: JsonSchema;
  validate(value: unknown): SchemaValidationResult | Promise<SchemaValidationResult>;
}

let timeoutVm: { script: Script; scope: { check?: () => unknown } } | undefined;

/** Adds depth and time limits to `validateValue`. Only `vm` can interrupt catastrophic regex backtracking. */
export function toOutputSchema(json: JsonSchema, validateValue: OutputSchema['validate']): OutputSchema {
  return {
    json,
    validate(value) {
      if (isTooDeep(value)) return TOO_DEEP;
      timeoutVm ??= { script: new Script('check()'), scope: createContext({}) };
      timeoutVm.scope.check = () => validateValue(value);
      try {
        return timeoutVm.script.runInContext(timeoutVm.scope, { timeout: limits.validationMs });
      } catch (error) {
        if (Object(error).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return TIMED_OUT;
        throw error;
      } finally {
        timeoutVm.scope.check = undefined;
      }
    },
  };
}

/** Validates the JSON in `text`: the entire text, otherwise the last fence, otherwise the only valid value in prose. */
export async function parseAnswer(text: string, schema: OutputSchema): Promise<SchemaValidationResult> {
  const candidates = jsonCandidates(text);
  // Earlier fences are treated as drafts or examples, even if they are valid and the last one is not.
  const explicitCandidate = candidates.findLast(({ source }) => source !== 'prose');
  if (explicitCandidate) return schema.validate(explicitCandidate.value);

  if (candidates.some(({ value }) => isTooDeep(value))) return TOO_DEEP;
  const uniqueValues = new Map(candidates.map(({ value }) => [JSON.stringify(value), value]));
  // In prose, `[]` and `{}` are as likely to be a checkbox or source code as an answer.
  uniqueValues.delete('[]');
  uniqueValues.delete('{}');
  let acceptedResult: SchemaValidationResult | undefined;
  let longestResult: SchemaValidationResult | undefined;
  for (const [json, value] of [...uniqueValues].sort(([a], [b]) => b.length - a.length)) {
    const result = await schema.validate(value);
    if (result === TIMED_OUT) return result;
    longestResult ??= result;
    // If the longest value is invalid, treat a value such as "[1]" as a footnote marker.
    if (result.reasons || (longestResult.reasons && /^\[\d+\]$/.test(json))) continue;
    if (acceptedResult) return { reasons: [AMBIGUOUS] };
    acceptedResult = result;
  }
  return acceptedResult ?? longestResult ?? { reasons: [NO_JSON] };
}
