import * as z from 'zod';

/** ACP requires a null or malformed optional field to be treated as absent. */
const toLenient = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
const flagSchema = toLenient(z.boolean());
const capabilitySchema = toLenient(z.object({}));
const countSchema = z.number().min(0);

export const handshakeSchema = z.object({
  protocolVersion: z.literal(1),
  agentInfo: toLenient(z.object({ name: toLenient(z.string()), version: z.string() })),
  agentCapabilities: toLenient(
    z.object({
      loadSession: flagSchema,
      promptCapabilities: toLenient(z.object({ image: flagSchema })),
      mcpCapabilities: toLenient(z.object({ http: flagSchema })),
      sessionCapabilities: toLenient(
        z.object({
          resume: capabilitySchema,
          list: capabilitySchema,
          close: capabilitySchema,
          systemPrompt: capabilitySchema,
        }),
      ),
    }),
  ),
});

export const sessionStateSchema = z.looseObject({
  configOptions: toLenient(
    z.array(z.looseObject({ id: z.string(), category: toLenient(z.string()), currentValue: z.unknown().optional() })),
  ),
});

export const newSessionSchema = sessionStateSchema.extend({ sessionId: z.string().min(1) });

export const sessionListSchema = z.object({
  sessions: z.array(z.object({ sessionId: z.string() })),
  nextCursor: toLenient(z.string()),
});

export const promptResultSchema = z.looseObject({
  stopReason: z.string(),
  usage: toLenient(
    z.object({
      inputTokens: countSchema,
      outputTokens: countSchema,
      totalTokens: toLenient(countSchema),
      thoughtTokens: toLenient(countSchema),
      cachedReadTokens: toLenient(countSchema),
      cachedWriteTokens: toLenient(countSchema),
    }),
  ),
});

export const updateSchema = z.object({ update: z.looseObject({ sessionUpdate: z.string() }) });

export const chunkSchema = z.object({
  content: z.object({ type: z.string(), text: z.string().optional() }),
  messageId: toLenient(z.string()),
});

export const costSchema = z.object({ cost: toLenient(z.object({ amount: countSchema, currency: z.literal('USD') })) });

export const toolCallSchema = z.looseObject({
  toolCallId: z.string(),
  name: toLenient(z.string()),
  title: toLenient(z.string()),
  kind: toLenient(z.string()),
  status: toLenient(z.string()),
  // Not lenient, because a path that is dropped during parsing would skip the permission check.
  locations: z.array(z.object({ path: z.string() })).nullish(),
  content: z
    .array(z.looseObject({ path: z.string().optional(), content: toLenient(z.object({ text: z.string() })) }))
    .nullish(),
  rawInput: z.unknown().optional(),
  rawOutput: z.unknown().optional(),
});

export const permissionRequestSchema = z.object({
  toolCall: toolCallSchema,
  options: z.array(z.object({ optionId: z.string(), kind: z.string() })),
});

export type AgentCapabilities = NonNullable<z.infer<typeof handshakeSchema>['agentCapabilities']>;
/** The response to `session/new`, `session/load` or `session/resume`. */
export type SessionState = z.infer<typeof sessionStateSchema>;
export type PromptResult = z.infer<typeof promptResultSchema>;
export type AcpUpdate = z.infer<typeof updateSchema>['update'];
export type AcpToolCall = z.infer<typeof toolCallSchema>;
