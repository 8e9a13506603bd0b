import { type ReportedErrorCode, reportedError, serviceError } from '@llmorch/adapter-base';
import { createInputError, LlmorchError } from '@llmorch/protocol';
import { RpcError } from '@llmorch/transport-pipe';
import { message } from './messages.ts';
import type { AcpQuirks } from './quirks.ts';

export const AUTH_REQUIRED = -32000;
export const METHOD_NOT_FOUND = -32601;

const ERROR_CODES_BY_RPC_CODE = new Map<number | undefined, ReportedErrorCode>([
  [-32700, 'protocol'],
  [-32600, 'protocol'],
  [METHOD_NOT_FOUND, 'protocol'],
  [-32602, 'invalid_input'],
  [AUTH_REQUIRED, 'auth'],
  [-32003, 'quota_exhausted'],
]);

/** Joins an error's `message` and `data`, because many agents set `message` to only "Internal error". */
export function formatRpcError({ message, data }: RpcError): string {
  const { details = data }: { details?: unknown } = Object(data);
  if (details === undefined || details === null) return message;
  return `${message}: ${typeof details === 'string' ? details : JSON.stringify(details)}`;
}

/** Converts an `RpcError` to an `LlmorchError`. Returns any other `thrown` value unchanged. */
export function toError(thrown: unknown, provider: string, quirks: AcpQuirks): unknown {
  if (!(thrown instanceof RpcError)) return thrown;
  const customError = quirks.toError?.(thrown);
  if (customError) return customError;
  const { code = 0 } = thrown;
  if (code === AUTH_REQUIRED && quirks.notLoggedIn) return new LlmorchError('auth', quirks.notLoggedIn);
  const detail = formatRpcError(thrown);
  const errorCode = ERROR_CODES_BY_RPC_CODE.get(code);
  if (errorCode) return reportedError(errorCode, provider, detail);
  return serviceError(provider, { text: detail, status: code >= 400 && code < 600 ? code : parseHttpStatus(detail) });
}

export function parseHttpStatus(text: string): number | undefined {
  const statusText = /(?:^|: |status(?: code)?\W{1,3}|HTTP )([45]\d\d)\b/i.exec(text)?.[1];
  return statusText ? Number(statusText) : undefined;
}

export function createUnsupportedError(provider: string, option: string): LlmorchError {
  return createInputError(message('agent.unsupported', { provider, option }));
}
