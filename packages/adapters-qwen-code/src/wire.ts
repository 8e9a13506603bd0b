import * as z from 'zod';

const count = z.number().min(0);

/** A model call event, sent by the preload. */
export const modelCallSchema = z
  .object({
    start: z.object({ messages: count, vision: z.boolean() }),
    end: z.object({ reason: z.string(), empty: z.boolean() }),
    failure: z.object({
      text: z.string(),
      status: count.optional(),
      body: z.unknown().optional(),
      headers: z.record(z.string(), z.string()).optional(),
    }),
    tool: z.object({ id: z.string(), input: z.record(z.string(), z.unknown()) }),
    tokens: z
      .object({
        promptTokenCount: count,
        candidatesTokenCount: count,
        cachedContentTokenCount: count,
        totalTokenCount: count,
      })
      .partial(),
  })
  .partial();

export const metaSchema = z.object({
  _meta: z
    .object({
      toolName: z.string(),
      phase: z.string(),
      toolLifecycle: z.unknown(),
      hookLifecycle: z.object({ outcome: z.string().optional() }),
    })
    .partial()
    .default({}),
});

export const modelsSchema = z.object({
  models: z.object({ currentModelId: z.string(), availableModels: z.array(z.object({ modelId: z.string() })) }),
});

export const resourcesSchema = z.object({
  mcp: z.object({ servers: z.array(z.object({ name: z.string(), mcpStatus: z.string().optional() })) }),
});

export type ModelCall = z.infer<typeof modelCallSchema>;
