import type { ErrorCode, ErrorReason, Fault } from './error-codes.ts';
import { englishTranslator, type Message, type MessageParams, type Translator } from './message.ts';
import { message } from './messages.ts';
import type { ToolCall } from './permissions.ts';
import type { Attempt } from './reply.ts';
import type { Usage } from './usage.ts';

const BRAND = Symbol.for('llmorch.error');

/** Details of the failed task, as far as they are known. */
export interface ErrorContext {
  provider?: string;
  /** Overrides the error source that `code` implies. */
  fault?: Fault;
  reason?: ErrorReason;
  exitCode?: number;
  /** The reset time that the provider reported. */
  retryAt?: Date;
  /** Pass it as `resume` to continue the conversation. */
  conversationId?: string;
  /** The truncated or rejected answer. `reasons` has its validation errors. */
  text?: string;
  reasons?: readonly string[];
  usage?: Usage;
  denied?: readonly ToolCall[];
  /** Tool calls with side effects that had already run. */
  effects?: readonly ToolCall[];
  attempts?: readonly Attempt[];
}

export interface ErrorJson extends Omit<ErrorContext, 'retryAt'> {
  code: ErrorCode;
  message: string;
  messageId: string;
  params: MessageParams;
  retryAt?: string;
}

export class LlmorchError extends Error {
  readonly code: ErrorCode;
  readonly messageId: string;
  readonly params: MessageParams;
  declare readonly provider?: string;
  declare readonly fault?: Fault;
  declare readonly reason?: ErrorReason;
  declare readonly exitCode?: number;
  declare readonly retryAt?: Date;
  declare readonly conversationId?: string;
  declare readonly text?: string;
  declare readonly reasons?: readonly string[];
  declare readonly usage?: Usage;
  declare readonly denied?: readonly ToolCall[];
  declare readonly effects?: readonly ToolCall[];
  declare readonly attempts?: readonly Attempt[];

  static {
    Object.defineProperties(LlmorchError.prototype, { name: { value: 'LlmorchError' }, [BRAND]: { value: true } });
  }

  /** `instanceof` also holds for errors from another copy of this package. */
  static override [Symbol.hasInstance](value: unknown): value is LlmorchError {
    return typeof value === 'object' && value !== null && BRAND in value;
  }

  constructor(code: ErrorCode, { id, params }: Message, { cause, ...context }: ErrorContext & ErrorOptions = {}) {
    super(englishTranslator.t(id, params), cause === undefined ? undefined : { cause });
    this.code = code;
    this.messageId = id;
    this.params = params;
    Object.assign(this, Object.fromEntries(Object.entries(context).filter(([, value]) => value !== undefined)));
  }

  /** The untranslated message, for use as a parameter of another message. */
  get wording(): Message {
    return { id: this.messageId, params: this.params };
  }

  /** Returns a copy with `changes` applied. Errors are immutable, because several tasks can share one. */
  with(changes: ErrorContext & ErrorOptions, wording: Message = this.wording): LlmorchError {
    const { code, messageId: _id, params: _params, ...context } = this;
    return new LlmorchError(code, wording, { cause: this.cause, ...context, ...changes });
  }

  /** Returns a copy whose `message` is in the language of `translator`. */
  translated(translator: Translator): LlmorchError {
    const copy = this.with({});
    copy.message = translator.t(this.messageId, this.params);
    return copy;
  }

  toJSON(): ErrorJson {
    const { code, message, retryAt, ...rest } = this;
    return { code, message, ...rest, retryAt: retryAt?.toISOString() };
  }

  static fromJSON({ code, message, messageId, params, retryAt, ...context }: ErrorJson): LlmorchError {
    const retryDate = retryAt === undefined ? undefined : new Date(retryAt);
    return new LlmorchError(code, { id: messageId, params }, { ...context, retryAt: retryDate }).translated({
      t: () => message,
    });
  }
}

/** Returns `signal.reason` if it is an `LlmorchError`, and otherwise a `cancelled` error. */
export function createAbortError(signal: AbortSignal): LlmorchError {
  const { reason } = signal;
  if (reason instanceof LlmorchError) return reason;
  return new LlmorchError('cancelled', message('turn.cancelled'), { cause: reason });
}

export function createInputError(wording: Message, context?: ErrorContext & ErrorOptions): LlmorchError {
  return new LlmorchError('invalid_input', wording, context);
}

const RESOURCE_ERROR_PATTERN =
  /\b(ENOSPC|EDQUOT|EFBIG|EROFS|EMFILE|ENFILE|ENOMEM)\b|no space left on device|disk quota exceeded|read-only file system|too many open files/i;

/** Whether an error or a command's output reports a full or read-only disk, or no free memory or descriptors. */
export function isResourceError(thrown: unknown): boolean {
  return RESOURCE_ERROR_PATTERN.test(`${Object(thrown).code} ${getErrorMessage(thrown)}`);
}

/** Converts any thrown value to an `LlmorchError`. Pass `provider` if that provider's adapter threw it. */
export function toLlmorchError(thrown: unknown, provider?: string): LlmorchError {
  if (thrown instanceof LlmorchError)
    return !provider || thrown.provider === provider ? thrown : thrown.with({ provider });
  const [detail, context] = [getErrorMessage(thrown), { provider, cause: thrown }];
  if (isResourceError(thrown)) return new LlmorchError('internal', message('internal.machine', { detail }), context);
  if (provider) return new LlmorchError('protocol', message('pool.providerThrew', { provider, detail }), context);
  return new LlmorchError('internal', message('task.unexpected', { detail }), context);
}

/** Returns the message of any thrown value. */
export function getErrorMessage(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
