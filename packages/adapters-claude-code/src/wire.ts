import * as z from 'zod';

const text = z.string();
const count = z.number().nullish();
const input = z.record(text, z.unknown());
const subagentFields = { parent_tool_use_id: text.nullish() };

export const controlResponse = z.object({
  response: z.object({ request_id: text, response: z.unknown().optional(), error: text.optional() }),
});
export const controlRequest = z.object({ request_id: text, request: z.looseObject({ subtype: text }) });
export const toolRequest = z.object({
  tool_name: text,
  tool_use_id: text,
  input,
  decision_reason_type: text.nullish(),
  decision_reason: text.nullish(),
  hook_ask_reason: text.optional(),
});
export type ToolRequest = z.output<typeof toolRequest>;
export const hookRequest = z.object({
  input: z.object({
    hook_event_name: text,
    tool_name: text.optional(),
    tool_use_id: text.optional(),
    tool_input: input.catch({}),
    agent_id: text.optional(),
  }),
});

export const initializeResponse = z.object({
  account: z.object({ tokenSource: text, apiKeySource: text, apiProvider: text }).partial(),
});
export const binaryVersion = z.object({ version: text.optional() });
export const setCwdResponse = z.object({ status: text, reason: text.optional(), message: text.optional() });
export const setServersResponse = z.object({ errors: z.record(text, text) });
export const interruptResponse = z.object({ cancelled: z.array(text).default([]) });

const tokens = z.object({
  input_tokens: count,
  output_tokens: count,
  cache_read_input_tokens: count,
  cache_creation_input_tokens: count,
});
export type TokenCounts = z.output<typeof tokens>;

export const streamEvent = z.object({
  ...subagentFields,
  event: z.object({
    type: text,
    message: z.object({ id: text.optional(), usage: tokens.nullish() }).optional(),
    delta: z.object({ text: text.optional(), thinking: text.optional(), stop_reason: text.nullish() }).optional(),
    usage: tokens.nullish(),
  }),
});

const block = z.object({
  type: text,
  text: text.optional(),
  thinking: text.optional(),
  id: text.optional(),
  name: text.optional(),
  input: input.catch({}),
  tool_use_id: text.optional(),
  is_error: z.boolean().nullish(),
  content: z.union([text, z.array(z.object({ text: text.optional() }))]).catch(''),
});

export const chatMessage = z.object({
  ...subagentFields,
  message: z.object({
    id: text.optional(),
    model: text.optional(),
    stop_reason: text.nullish(),
    content: z.union([z.array(block), text.transform(() => [])]),
  }),
  error: text.optional(),
  isSynthetic: z.boolean().optional(),
  tool_result_meta: z
    .array(z.object({ id: text, permission_decision: z.object({ decision: text }).optional() }))
    .catch([]),
});

export const apiRetry = z.object({
  attempt: z.number().optional(),
  retry_delay_ms: z.number().optional(),
  error_status: count,
  error: text.default('unknown'),
  usage_limit: z.object({ resets_at: z.number() }).optional(),
});
export type ApiFailure = z.output<typeof apiRetry>;

export const rateLimit = z.object({
  rate_limit_info: z.object({ status: text, resetsAt: z.number().optional(), isUsingOverage: z.boolean().optional() }),
});

const modelUsage = z.object({
  inputTokens: z.number(),
  outputTokens: z.number(),
  cacheReadInputTokens: z.number().default(0),
  cacheCreationInputTokens: z.number().default(0),
  costUSD: z.number().optional(),
  costBasis: text.optional(),
});
export type ModelUsage = z.output<typeof modelUsage>;

export const result = z.object({
  subtype: text,
  is_error: z.boolean().optional(),
  session_id: text.optional(),
  result: text.optional(),
  errors: z.array(text).optional(),
  structured_output: z.unknown().optional(),
  stop_reason: text.nullish(),
  terminal_reason: text.optional(),
  api_error_status: count,
  local_command: text.optional(),
  modelUsage: z.record(text, modelUsage).optional(),
  model_usage_since_last_result: z.record(text, modelUsage).optional(),
});
export type ResultMessage = z.output<typeof result>;
