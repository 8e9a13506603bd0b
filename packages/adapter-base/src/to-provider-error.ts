import { isResourceError, LlmorchError, type Masker, toLlmorchError } from '@llmorch/protocol';
import { message } from './messages.ts';

const WRITE_ERROR_PATTERNS = [
  /\b(EACCES|EPERM)\b[^\n]{0,40}\b(mkdir|open|rename|symlink)\b/,
  // Node's error when it cannot create parent directories on a read-only file system.
  /\bENOENT\b[^\n]{0,40}\bmkdir\b/,
  // Rust's error text, followed by SQLite's.
  /permission denied \(os error 13\)/i,
  /unable to open database file|readonly database|database or disk is full/,
];

// Node's error format. A model service reports its own disk errors in other formats.
const LOCAL_DISK_ERROR_PATTERN = /\b(ENOSPC|EDQUOT|EROFS): /;

/** Converts `thrown` to a masked `LlmorchError` of `provider`. `hasRunTurn` is whether the agent has run a turn. */
export function toProviderError(thrown: unknown, provider: string, masker: Masker, hasRunTurn = false): LlmorchError {
  const error = toLlmorchError(thrown, provider);
  // Not masked, because the caller may compare the `cause` of a cancellation by identity.
  if (error.code === 'cancelled') return error;
  if (!isLocalSystemError(error, hasRunTurn)) return masker.error(error);
  const detail = error.params.stderr ?? error.params.detail ?? error.wording;
  return masker.error(new LlmorchError('internal', message('agent.cannotWrite', { provider, detail }), { provider }));
}

/** Detects a crash or protocol error caused by a local write failure, which failover would not fix. */
function isLocalSystemError({ code, message: text }: LlmorchError, hasRunTurn: boolean): boolean {
  if (code === 'upstream') return LOCAL_DISK_ERROR_PATTERN.test(text);
  // After a turn has run, the stderr tail may contain unrelated earlier warnings.
  const mayBeLocal = code === 'protocol' || (code === 'crashed' && !hasRunTurn);
  return mayBeLocal && (isResourceError(text) || WRITE_ERROR_PATTERNS.some((pattern) => pattern.test(text)));
}
