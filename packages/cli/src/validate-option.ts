import { batchOptionsSchema } from '@llmorch/jobs';
import { parseInput } from '@llmorch/runtime';

/** Validates the value of `flag`. A separate module, so that `llmorch run --server` does not load the schemas. */
export function validateOption(rawOptions: object, flag: string): void {
  parseInput(batchOptionsSchema, rawOptions, `--${flag}`);
}
