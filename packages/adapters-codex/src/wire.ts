import * as z from 'zod';

const text = z.string();
const optionalText = text.nullish();

export const initializedSchema = z.object({ userAgent: text, codexHome: text });
export const accountSchema = z.object({ account: z.unknown(), requiresOpenaiAuth: z.boolean() });
// Administrator requirements can override the requested policy, which would disable approval requests.
export const threadOpenedSchema = z.object({
  thread: z.object({ id: text }),
  approvalPolicy: z.literal('untrusted'),
  approvalsReviewer: z.literal('user'),
});

const modelProviderSchema = z.object({
  env_key: optionalText,
  env_http_headers: z.record(text, text).nullish(),
  requires_openai_auth: z.boolean().nullish(),
  stream_max_retries: z.number().nullish(),
});

const profileSchema = z.object({ extends: optionalText, filesystem: z.record(text, z.unknown()).nullish() });
const hookGroupsSchema = z.array(z.object({ hooks: z.array(z.unknown()) }));

export const configSchema = z.object({
  default_permissions: optionalText,
  permissions: z.record(text, profileSchema).nullish(),
  hooks: z.object({ PermissionRequest: hookGroupsSchema.nullish() }).nullish(),
  model_provider: optionalText,
  model_providers: z.record(text, modelProviderSchema).nullish(),
  openai_base_url: optionalText,
  cli_auth_credentials_store: optionalText,
  developer_instructions: optionalText,
  mcp_servers: z.record(text, z.unknown()).nullish(),
  project_doc_fallback_filenames: z.array(text).nullish(),
  project_root_markers: z.array(text).nullish(),
});
export const configReadSchema = z.object({ config: configSchema });
export type CodexConfig = z.infer<typeof configSchema>;

export const skillsSchema = z.object({ data: z.array(z.object({ skills: z.array(z.object({ name: text })) })) });

const hookSchema = z.object({
  key: text,
  eventName: text,
  enabled: z.boolean(),
  trustStatus: text,
  matcher: optionalText,
  command: optionalText,
  async: z.boolean().nullish(),
  timeoutSec: z.number(),
});
export type CodexHook = z.infer<typeof hookSchema>;
export const hooksSchema = z.object({ data: z.array(z.object({ hooks: z.array(hookSchema) })) });
export const hookRunSchema = z.object({
  run: z.object({ id: text, eventName: text, status: text, entries: z.array(z.object({ text })) }),
});
export const configWarningSchema = z.object({ path: optionalText });

const failureSchema = z.object({ message: text, codexErrorInfo: z.unknown(), additionalDetails: optionalText });
export type CodexFailure = z.infer<typeof failureSchema>;
export const errorSchema = z.object({ error: failureSchema, willRetry: z.boolean() });

export const turnSchema = z.object({ turn: z.object({ id: text, status: text, error: failureSchema.nullish() }) });
export const deltaSchema = z.object({ delta: text });

const tokensSchema = z.object({ inputTokens: z.number(), outputTokens: z.number(), cachedInputTokens: z.number() });
export const usageSchema = z.object({ tokenUsage: z.object({ total: tokensSchema, last: tokensSchema }) });

const windowSchema = z.object({ usedPercent: z.number(), resetsAt: z.number().nullish() }).nullish();
export const rateLimitsSchema = z.object({ rateLimits: z.object({ primary: windowSchema, secondary: windowSchema }) });

const itemSchema = z.looseObject({ type: text, id: text, status: optionalText });
export type ThreadItem = z.infer<typeof itemSchema>;
export const itemEventSchema = z.object({ item: itemSchema });
export const messageItemSchema = z.object({ text });
export const commandItemSchema = z.object({ command: text, cwd: text });
export const fileChangeItemSchema = z.object({
  changes: z.array(z.looseObject({ path: text, kind: z.looseObject({ move_path: optionalText }) })),
});
export const mcpItemSchema = z.object({ server: text, tool: text, arguments: z.unknown() });
export const imageItemSchema = z.object({ path: text });
export const outcomeSchema = z.object({
  exitCode: z.number().nullish(),
  aggregatedOutput: optionalText,
  result: z.object({ content: z.array(z.object({ text: optionalText })) }).nullish(),
  error: z.object({ message: text }).nullish(),
});

export const approvalSchema = z.object({
  itemId: text,
  approvalId: optionalText,
  kind: optionalText,
  command: optionalText,
  cwd: optionalText,
  reason: optionalText,
});
export const elicitationSchema = z.object({
  serverName: text,
  message: text,
  _meta: z.object({ codex_approval_kind: optionalText, tool_params: z.unknown().optional() }).nullish(),
});

/** Returns the thread id and turn id in `params`. Runs for every delta, so it skips schema validation. */
export function getRoutingIds(params: unknown): { threadId: unknown; turnId: unknown } {
  const { threadId, turnId, turn } = Object(params);
  return { threadId, turnId: turnId ?? turn?.id };
}

/** Redundant notifications, which the `initialize` request opts out of. */
export const IGNORED_NOTIFICATIONS = [
  'account/login/completed',
  'account/updated',
  'hook/started',
  'item/commandExecution/outputDelta',
  'item/commandExecution/terminalInteraction',
  'item/fileChange/outputDelta',
  'item/mcpToolCall/progress',
  'mcpServer/startupStatus/updated',
  'remoteControl/status/changed',
  'serverRequest/resolved',
  'skills/changed',
  'thread/goal/cleared',
  'thread/readState/changed',
  'thread/settings/updated',
  'thread/started',
  'thread/status/changed',
  'turn/diff/updated',
];
