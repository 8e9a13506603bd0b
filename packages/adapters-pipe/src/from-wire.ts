import { type ReportedErrorCode, readWire, reportedError, serviceError } from '@llmorch/adapter-base';
import { english, type LlmorchError, type PipeMessage, type ToolCall, type Usage } from '@llmorch/protocol';
import * as z from 'zod';
import { usageKeys } from './wire.ts';

const toolSchema = z.object({
  tool_id: z.string(),
  name: z.string(),
  kind: z.enum(['read', 'edit', 'command', 'web', 'mcp', 'think', 'other']).catch('other'),
  paths: z.array(z.string()).optional(),
  command: z.string().optional(),
  server: z.string().optional(),
  input: z.unknown().optional(),
});

export function toToolCall({ metadata }: PipeMessage): ToolCall {
  const [paths, input] = [metadata?.paths, metadata?.input].map((json) => (json ? JSON.parse(json) : undefined));
  const { tool_id: id, ...call } = readWire(toolSchema, { ...metadata, paths, input });
  return { id, ...call };
}

export function toUsage({ metadata }: PipeMessage): Usage | undefined {
  const entries = Object.entries(usageKeys)
    .map(([field, key]) => [field, parseNonNegativeNumber(metadata?.[key])])
    .filter(([, amount]) => amount !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function toError({ error, content, metadata }: PipeMessage, provider: string): LlmorchError {
  const errorText = error || content || '';
  const retryAfterSeconds = parseNonNegativeNumber(metadata?.retry_after);
  const code = metadata?.code;
  const retryAt = retryAfterSeconds === undefined ? undefined : new Date(Date.now() + retryAfterSeconds * 1000);
  if (code === undefined) return serviceError(provider, { text: errorText, status: retryAt && 429, retryAt });
  return reportedError(isReportedErrorCode(code) ? code : 'upstream', provider, errorText, retryAt);
}

function isReportedErrorCode(code: string): code is ReportedErrorCode {
  return `reported.${code}` in english;
}

function parseNonNegativeNumber(text: string | undefined): number | undefined {
  const amount = text ? Number(text) : NaN;
  return amount >= 0 && amount < 1e12 ? amount : undefined;
}
