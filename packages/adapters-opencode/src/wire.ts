import * as z from 'zod';

const count = z.number().min(0);
const sessionRefSchema = z.object({ sessionId: z.string().optional(), nested: z.boolean() });

export const loadedSchema = z.object({ model: z.string(), shell: z.string() }).partial();

export const requestSchema = z.discriminatedUnion('method', [
  sessionRefSchema.extend({
    method: z.literal('_llmorch/prompt'),
    directory: z.string(),
    servers: z.record(z.string(), z.object({ status: z.string(), error: z.string().optional() })),
  }),
  sessionRefSchema.extend({ method: z.literal('_llmorch/system'), system: z.array(z.string()), vendor: z.string() }),
  sessionRefSchema.extend({ method: z.literal('_llmorch/continue') }),
  sessionRefSchema.extend({ method: z.literal('_llmorch/searchOutput'), path: z.string(), output: z.string() }),
  sessionRefSchema.extend({
    method: z.literal('_llmorch/tool'),
    id: z.string(),
    name: z.string(),
    args: z.record(z.string(), z.unknown()),
  }),
]);

const partSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('tool'),
    callID: z.string(),
    tool: z.string(),
    state: z.object({
      status: z.string(),
      output: z.string().optional(),
      error: z.string().optional(),
      metadata: z.object({ outputPath: z.string() }).optional().catch(undefined),
    }),
  }),
  z.object({ type: z.literal('step-start') }),
  z.object({
    type: z.literal('step-finish'),
    reason: z.string(),
    cost: count,
    tokens: z.object({ input: count, output: count, reasoning: count, cache: z.object({ read: count, write: count }) }),
  }),
]);

const statusSchema = z.object({
  type: z.string(),
  message: z.string().optional(),
  attempt: count.optional(),
  /** The time of the next retry, in milliseconds since the Unix epoch. */
  next: count.optional(),
});

const headers = z.record(z.string(), z.string());
/** A non-2xx HTTP response from the model service. */
const errorResponseSchema = z.object({ status: count, headers, body: z.string() });

const sessionErrorSchema = z.object({
  name: z.string(),
  data: z
    .object({ message: z.string(), statusCode: count, responseBody: z.string(), responseHeaders: headers })
    .partial()
    .default({}),
});

export const eventSchema = sessionRefSchema.extend({
  event: z.object({
    properties: z
      .object({
        part: partSchema,
        status: statusSchema,
        error: sessionErrorSchema,
        errorResponse: errorResponseSchema,
        message: z.object({ id: z.string(), summary: z.boolean() }),
      })
      .partial(),
  }),
});

export const modelsSchema = z.object({ currentValue: z.string(), options: z.array(z.object({ value: z.string() })) });

export type PluginRequest = z.infer<typeof requestSchema>;
export type PluginEvent = z.infer<typeof eventSchema>;
export type MessagePart = z.infer<typeof partSchema>;
export type SessionStatus = z.infer<typeof statusSchema>;
export type ErrorResponse = z.infer<typeof errorResponseSchema>;
export type SessionError = z.infer<typeof sessionErrorSchema>;
