import { type Checkpoint, type Execution, taskSchema, usageSchema } from '@llmorch/jobs';
import { type LlmorchError, toOutcome } from '@llmorch/protocol';
import * as z from 'zod';

export const JOB_VERSION = 1;

const hashSchema = z.string().regex(/^[0-9a-f]{16,64}$/);
// Earlier releases write no count.
const attemptCountSchema = z.int().min(0).default(0);

const checkpointSchema = z.object({
  usage: usageSchema,
  halfEdited: z.boolean().optional(),
  unrecorded: z.object({ branch: z.string().min(1), commit: hashSchema, previous: hashSchema.optional() }).optional(),
  before: hashSchema.optional(),
});

/** A job's data, which a worker validates as untrusted input. */
export const jobSchema = z.object({
  version: z.literal(JOB_VERSION),
  key: z.object({ task: hashSchema, run: z.string() }),
  id: z.string(),
  task: taskSchema,
  base: z.string(),
  trace: checkpointSchema,
  previousAttempts: attemptCountSchema,
  metered: z.array(z.enum(['usd', 'tokens'])),
});

/** A job's progress. It is stored in Redis, so the next worker continues from the same usage and attempt count. */
export const progressReportSchema = z.object({
  /** Orders reports, which arrive by both events and polling, so that the submitter can ignore stale ones. */
  sequence: z.int(),
  /** The number of deliveries in which an agent started the task. */
  tries: z.int(),
  /** The attempts in all deliveries. A delivery that was requeued counts as at least one. */
  attemptCount: attemptCountSchema,
  state: z.enum(['waiting', 'paused', 'working', 'answered']),
  provider: z.string().optional(),
  until: z.number().optional(),
  activity: z.string().optional(),
  trace: checkpointSchema,
});

export type ProgressReport = z.infer<typeof progressReportSchema>;

/** A job's result. Validates only the fields that a batch uses. */
export const executionSchema = z.discriminatedUnion('ok', [
  z.looseObject({ ...checkpointSchema.shape, ok: z.literal(true), text: z.string(), provider: z.string() }),
  z.looseObject({
    ...checkpointSchema.shape,
    ok: z.literal(false),
    error: z.looseObject({ code: z.string(), message: z.string() }),
  }),
]);

/** While this key exists, the worker cancels job `jobId` with the serialized error in its value. */
export const getCancelKey = (jobId: string) => `llmorch:cancel:${jobId}`;

export function createFailedExecution(error: LlmorchError, { usage, halfEdited, before }: Checkpoint): Execution {
  return { ...toOutcome(error), usage, halfEdited, before };
}
