import type { ToolKind } from '@llmorch/protocol';
import * as z from 'zod';

const text = z.string();
const toolCallFields = {
  /** In one line, such as `Bash (npm test)`. */
  call: text,
  kind: z.custom<ToolKind>((kind) => typeof kind === 'string'),
  /** Its arguments as JSON, possibly truncated. */
  input: text.optional(),
};
const errorFields = { code: text, message: text };
const createEntrySchema = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), time: z.number(), ...shape });

export const logEntrySchema = z.discriminatedUnion('type', [
  /** The first entry of each run. */
  createEntrySchema('task', { prompt: text }),
  createEntrySchema('start', { provider: text, model: text.optional() }),
  createEntrySchema('text', { text }),
  /** A tool call that finished, or that was still running when its attempt ended. */
  createEntrySchema('tool', { ...toolCallFields, ok: z.boolean(), output: text.optional() }),
  createEntrySchema('refused', toolCallFields),
  /** `status` is the exit code, the signal, or `timeout`. */
  createEntrySchema('command', {
    role: z.enum(['setup', 'verify']),
    command: text,
    ok: z.boolean(),
    status: text,
    output: text,
  }),
  createEntrySchema('repair', { reasons: z.array(text) }),
  createEntrySchema('retry', errorFields),
  createEntrySchema('failover', { ...errorFields, provider: text }),
  createEntrySchema('paused', { ...errorFields, provider: text, until: z.number() }),
  createEntrySchema('diagnostic', { text }),
  /** Replaces entries that exceeded the log's size limit. */
  createEntrySchema('omitted', { count: z.int() }),
  /** The task's change, or its retained commit, as a patch. */
  createEntrySchema('diff', { text, truncated: z.boolean() }),
]);

/** One line of a task's log. Secrets are masked, and long texts are truncated. `time` is in ms since the epoch. */
export type LogEntry = z.infer<typeof logEntrySchema>;
