import {
  createInputError,
  durationSchema,
  limits,
  nameSchema,
  nonEmptyStringSchema,
  taskOptionsSchema,
  taskTimeoutsSchema,
} from '@llmorch/protocol';
import { createCallbackSchema, signalSchema, translatorSchema } from '@llmorch/runtime';
import * as z from 'zod';
import { message } from './messages.ts';

const optionalCallbackSchema = createCallbackSchema().optional();
const toolSchema = z.strictObject({
  description: nonEmptyStringSchema,
  input: z.unknown().nonoptional(),
  run: createCallbackSchema(),
});

/** Not strict, because the pool validates the remaining options and rejects unknown keys. */
export const orchestratorSchema = z.looseObject({
  translator: translatorSchema.optional(),
  timeouts: taskTimeoutsSchema.optional(),
  breaker: z.strictObject({ failures: z.int().min(1).optional(), openFor: durationSchema.optional() }).optional(),
  healthInterval: durationSchema.optional(),
});

export const sendSchema = z.strictObject({
  attachments: taskOptionsSchema.shape.attachments,
  schema: z.unknown().optional(),
  check: optionalCallbackSchema,
  repairs: z.int().min(0).optional(),
  signal: signalSchema.optional(),
  onEvent: optionalCallbackSchema,
});
export const acquireSchema = taskOptionsSchema.omit({ attachments: true, schema: true, escalate: true }).extend({
  signal: signalSchema.optional(),
  onEvent: optionalCallbackSchema,
  onPermission: optionalCallbackSchema,
  tools: z.record(nameSchema, toolSchema).optional(),
  patient: z.boolean().optional(),
});
export const warmSchema = acquireSchema.omit({ onEvent: true }).extend({ agents: z.int().min(1).optional() });
export const runSchema = acquireSchema.extend({
  ...sendSchema.shape,
  rollback: optionalCallbackSchema,
  previousAttempts: z
    .int()
    .min(0)
    .max(limits.attempts - 1)
    .optional(),
  beforeRetry: optionalCallbackSchema,
  onMask: optionalCallbackSchema,
  escalate: taskOptionsSchema.shape.escalate,
});

export function validatePrompt(prompt: string): void {
  if (typeof prompt !== 'string') throw createInputError(message('task.promptType'));
  if (!/\S/.test(prompt)) throw createInputError(message('task.emptyPrompt'));
  if (prompt.length > limits.promptBytes || Buffer.byteLength(prompt) > limits.promptBytes) {
    throw createInputError(message('task.promptTooLarge', { limit: limits.promptBytes }));
  }
}
