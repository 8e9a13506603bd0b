import { type ErrorCode, type LlmorchError, needsUserAction, toOutcome } from '@llmorch/protocol';
import type { Output } from './output.ts';

const INPUT_ERROR_CODES: readonly ErrorCode[] = ['invalid_input', 'not_allowed', 'no_match'];

/** Prints `error`. Returns exit code 2 if the user must fix the input or setup before a task can start, otherwise 1. */
export function reportFailure(error: LlmorchError, json: boolean, output: Output): 1 | 2 {
  if (json) output.writeJson(toOutcome(output.maskError(error)));
  else output.logMessage(`llmorch: ${output.sanitize(error.wording)}`);
  return INPUT_ERROR_CODES.includes(error.code) || needsUserAction(error.code) ? 2 : 1;
}
