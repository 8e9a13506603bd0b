/** Pauses for `delay` milliseconds, or until the test opens the gate named `gate`. */
export type Pause = { readonly delay: number } | { readonly gate: string };

/** A CLI-independent tool call. The server maps it to one of the tools in the request. */
export type Call =
  | { readonly shell: string }
  | { readonly write: string; readonly content: string }
  | { readonly read: string }
  | { readonly fetch: string }
  | { readonly mcp: string; readonly tool: string; readonly input?: object }
  /** Any tool, by its CLI-specific name. A string `input` produces a Responses API custom tool call. */
  | { readonly tool: string; readonly input: object | string; readonly namespace?: string };

export type FaultKind = 'auth' | 'rate-limit' | 'quota' | 'server' | 'context';

/** An error response, in the format of the API that was called. */
export interface Fault {
  readonly fail: FaultKind;
  /** Seconds until the limit resets. Default: 1 for `rate-limit`, 7200 for `quota`. */
  readonly retryAfter?: number;
}

export const DEFAULT_QUOTA_RESET_SECONDS = 7200;

/** An HTTP error response, sent unmodified. */
export interface Refusal {
  readonly status: number;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body: object;
}

/** One model response. `{}` is an empty response. */
export interface Step extends Partial<Fault> {
  /** Pauses before sending the headers. A gate that is never opened simulates a hang. */
  readonly wait?: Pause;
  /** A key of `serviceErrors`, such as `extra-usage`, or a custom HTTP error. */
  readonly refuse?: string | Refusal;
  readonly think?: string;
  /** Text, or an array of stream chunks and pauses. With `call`, it is intermediate assistant text. */
  readonly say?: string | readonly (string | Pause)[];
  /** Structured output. Sent as a call to the CLI's structured output tool if it has one, otherwise as JSON text. */
  readonly json?: unknown;
  readonly call?: Call | readonly Call[];
  /** After the content, `stall` stops sending and `cut` closes the connection. The others are finish reasons. */
  readonly end?: 'stall' | 'cut' | 'max-tokens' | 'refusal';
  /** Steps that replace this one for its first requests, one per request. Simulates transient errors. */
  readonly first?: readonly Step[];
}

/**
 * Returns prompt text that encodes `steps` for the model server: one step per response, across tool results and repair
 * turns. It can be embedded in other text. A string is shorthand for `{ say }`.
 */
export function script(...steps: readonly (Step | string)[]): string {
  return embedJson('script', steps);
}

export function embedJson(tag: string, items: readonly unknown[]): string {
  // Escaping stops CLIs from expanding `@mention` or `$skill`, and content from closing the tag early.
  const json = JSON.stringify(items).replace(/[<>@$]/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`);
  return `<<${tag} ${json}>>`;
}

/** Returns the JSON of the last `tag` in `text`. CLIs merge an unanswered prompt with the next one. */
export function findEmbeddedJson(tag: string, text: string): string | undefined {
  const start = text.lastIndexOf(`<<${tag} [`);
  const end = start < 0 ? -1 : text.indexOf(']>>', start);
  return end < 0 ? undefined : text.slice(text.indexOf('[', start), end + 1);
}

export function toStep(step: Step | string): Step {
  return typeof step === 'string' ? { say: step } : step;
}
