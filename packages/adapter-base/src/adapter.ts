import type {
  Attachment,
  Capabilities,
  ConversationSettings,
  Environment,
  JsonSchema,
  LlmorchError,
  Message,
  OptionalSetting,
  Payer,
  Provider,
  Timeouts,
  ToolCall,
  TurnEvent,
} from '@llmorch/protocol';
import type { Channel } from '@llmorch/transport-pipe';
import type { Access, PermissionDecision } from './access.ts';

/** The CLI-specific part of a provider. `createProvider` adds lifecycle, timeouts, limits, permissions and masking. */
export interface Adapter {
  /** The adapter name, which is also the default provider name. */
  readonly name: string;
  /** The executable name that is allowed on PATH by default. Undefined for a generic adapter. */
  readonly command?: string;
  /** The command that installs the CLI, for error messages. */
  readonly install?: string;
  /** A version below `oldest` is rejected. One above `newestTested` runs, and `doctor` reports it as untested. */
  readonly versions?: { readonly oldest: string; readonly newestTested: string; readonly upgrade: string };
  readonly capabilities: Capabilities;
  /** The supported task options. A task with any other option is routed elsewhere. Default: `basicSettings`. */
  readonly honours?: readonly OptionalSetting[];
  /**
   * The sandbox mode. `commands`: the driver starts each command through `PermissionDecision.launcher`. `process`: the
   * whole process is sandboxed, for a CLI that does not request permission. If unset, only read-only commands run below
   * `full`.
   */
  readonly confines?: 'commands' | 'process';
  /**
   * Set if the CLI requests permission for all calls of a step before it runs any. A file tool then cannot wait for a
   * command, so mixing the two in one step is denied, unless the command is read-only.
   */
  readonly asksAhead?: boolean;
  /** Maximum number of concurrent conversations per process. Default: 1. */
  readonly conversationsPerAgent?: number;
  readonly recycle?: Provider['recycle'];
  /** Overrides for the default timeouts. */
  readonly timeouts?: Partial<Timeouts>;
  /** Milliseconds between closing stdin and sending SIGTERM. Default: 500. */
  readonly exitGraceMs?: number | ((context: LaunchContext) => number);
  /** Environment variables by which the CLI detects that it is nested in another agent. They are not inherited. */
  readonly nestingMarkers?: readonly string[];
  /** Names of the CLI's configuration files and directories. They are not writable at the `edit` level. */
  readonly settingsNames?: readonly string[];
  /** Names of the CLI's instruction files. A diagnostic is emitted for each that `followInstructions` excludes. */
  readonly instructionFiles?: readonly string[];
  /**
   * Serves a task's `tools` as an extra HTTP server in `mcpServers`, which is not passed to `key` or `spends`. With
   * `per-process`, `launch` also receives it, and tasks share a process only if their tool definitions are equal.
   */
  readonly servesTools?: 'per-conversation' | 'per-process';
  /** Set if the driver sends attachments itself. Otherwise images are loaded and other paths listed in the prompt. */
  readonly takesAttachments?: boolean;

  /** Reads the user's CLI settings, located through `env`, to determine which inherited secrets the CLI needs. */
  credentials?(env: Environment): Credentials | Promise<Credentials>;
  /** Returns the reason if a value in `settings` is unsupported. `resume` is already checked against `capabilities`. */
  objection?(settings: ConversationSettings, provider: string): Message | undefined;
  /** Returns the settings that a running process cannot change, as a JSON value. Agents are matched by this key. */
  key?(settings: ConversationSettings): unknown;
  /** Returns whether a task changes process state irreversibly. Such a task gets a dedicated, non-reusable process. */
  spends?(settings: ConversationSettings): boolean;
  launch(context: LaunchContext): Launch | Promise<Launch>;
  /** Starts listening on `context.channel` and performs the handshake. */
  connect(context: AgentContext): Promise<Driver>;
  /** Returns whether `argv` is a helper process of the CLI, which is excluded from orphan process detection. */
  isHelper?(argv: readonly string[]): boolean;
}

export interface Credentials {
  /** API key variables, in the CLI's order of precedence. Not inherited if stored credentials take precedence. */
  readonly keys: readonly string[];
  /** Other secret variables, such as cloud credentials or a user-configured key variable. Always inherited. */
  readonly others?: readonly string[];
  /** Values to mask that cannot be detected by variable name, such as a key in the user's settings file. */
  readonly secrets?: readonly string[];
  readonly hasLogin: boolean;
}

export interface LaunchContext {
  /** The provider name, for error messages. */
  readonly provider: string;
  /** The allowed binary, with symlinks resolved. */
  readonly binary: string;
  /** The environment of the agent process. */
  readonly env: Readonly<Record<string, string>>;
  /** The first task's settings, with `model` defaulting to the provider's. Rely only on the fields in `key`. */
  readonly settings: ConversationSettings;
  readonly payer: Payer | undefined;
  /** A private, empty temp directory. It is removed with the agent, even if the parent process is killed. */
  readonly scratch: string;
  /** Whether the whole process will be sandboxed at the task's permission level. */
  readonly confined?: boolean;
}

export interface Launch {
  /** Command-line arguments. The provider's `args` option is appended to them. */
  readonly args: readonly string[];
  /** Environment overrides. `undefined` removes a variable. Secret values are masked. */
  readonly env?: Environment;
  /** The working directory. Default: the temp directory `scratch`, so that no project settings are loaded. */
  readonly cwd?: string;
  /** The executable to spawn instead of `binary`, such as the native executable behind a launcher script. */
  readonly file?: string;
  /** Paths that a sandboxed process needs besides its temp directory and the dot-directories in the user's home. */
  readonly readable?: readonly string[];
  readonly writable?: readonly string[];
  /** Project files that the process would execute. They are hidden at every level, which requires a sandbox. */
  readonly hidden?: readonly string[];
}

export interface AgentContext extends LaunchContext {
  /** The process's stdin and stdout. When it closes, all pending operations reject with the close reason. */
  readonly channel: Channel;
  /** Registers `listener` for stderr chunks of any size. The tail of stderr is buffered regardless. */
  onStderr(listener: (chunk: Buffer) => void): void;
  /** Emits a process-level diagnostic, such as an unknown message, to the running turn if there is exactly one. */
  diagnostic(text: string, raw?: unknown): void;
  /** If the process exits, delays failing its turns and removing its temp directory until `work` settles. */
  outlast(work: Promise<unknown>): void;
  /** Throws `unsupported_version` if `version` is too old. For drivers that receive it early in the handshake. */
  requireVersion(version: string | undefined): void;
  /**
   * Registers `unfinished`, which is called and awaited for up to 15 s before the process is stopped, with the channel
   * still open. Use it for uninterruptible work, such as saving credentials renewed with a single-use token.
   */
  finishBeforeStop(unfinished: () => Promise<unknown> | undefined): void;
  /** Marks the agent as non-reusable. Its open conversations continue. */
  retire(): void;
}

/**
 * A connected process. The caller applies timeouts and handles process exit, so the methods need not. A thrown value
 * that is not an `LlmorchError` is converted to a `protocol` error.
 */
export interface Driver {
  /** The CLI version from the handshake. If undefined, `--version` is run when the version is needed. */
  readonly version?: string;
  /** Opens a conversation with no state from earlier ones. Throws `auth` if the CLI has no credentials. */
  open(settings: ConversationSettings, access: Access): Promise<DriverConversation>;
  /** Checks that the process is responsive, without consuming tokens. */
  ping(): Promise<void>;
  /** Called once before stdin is closed. */
  farewell?(): void;
}

export interface DriverConversation {
  readonly id: string | undefined;
  /** Returns whether the CLI enforces `schema` natively. If not, the schema is appended to the prompt. */
  enforces?(schema: JsonSchema): boolean;
  /**
   * Resolves on this turn's terminal message. When `turn.signal` aborts, it must interrupt the CLI's turn and running
   * tool, and resolve or reject once the CLI confirms the interrupt. Otherwise the agent is retired.
   */
  turn(input: TurnInput, turn: Turn): Promise<Answer>;
  /**
   * Requires the `steer` capability. Adds `text` to the running turn, which must not end before the model has received
   * it. Called only while `turn` is pending.
   */
  steer?(text: string): Promise<void>;
  /** Releases the conversation in the CLI, after the caller has the reply. If it rejects, the agent is retired. */
  close(): Promise<void>;
}

export interface TurnInput {
  readonly text: string;
  readonly images: readonly { readonly mimeType: string; readonly base64: string }[];
  /** The paths of the attached files, which `text` lists as JSON strings. */
  readonly files?: readonly string[];
  /** Empty unless the adapter sets `takesAttachments`. */
  readonly attachments: readonly Attachment[];
  /** Present only if `enforces` returned true. `Answer.text` must then be JSON that matches this schema. */
  readonly schema?: JsonSchema;
}

export interface Answer {
  /** The final assistant message. Default: the text streamed since the last tool call or `message` event. */
  readonly text?: string;
  readonly artifacts?: readonly Attachment[];
}

export type DriverEvent =
  | Extract<TurnEvent, { type: 'text' | 'thought' | 'tool_start' | 'usage' | 'retry' | 'diagnostic' }>
  | { type: 'tool_end'; id: string; ok: boolean; output?: string; raw?: unknown }
  /** The CLI denied this call itself, without a permission request. */
  | { type: 'denied'; tool: ToolCall; raw?: unknown }
  /** Starts a new assistant message. Implied by a tool call. */
  | { type: 'message' }
  /** Discards the text of the current message, which the CLI will resend. */
  | { type: 'discard' }
  /** Activity without output, such as streamed tool arguments. Resets the idle timeout. */
  | { type: 'progress' };

/** A driver's handle to one turn. After the turn has settled, `emit` is a no-op and `ask` resolves with false. */
export interface Turn {
  readonly signal: AbortSignal;
  /** A repeated `tool_start` with the same id updates the call. `usage` is the delta since the last `usage` event. */
  emit(event: DriverEvent): void;
  /** Checks `tool` against the level or `onPermission`. Grant it once, never "always". Resolves early on abort. */
  decide(tool: ToolCall, raw?: unknown): Promise<PermissionDecision>;
  /** Like `decide`, but resolves with only `allowed`. */
  ask(tool: ToolCall, raw?: unknown): Promise<boolean>;
  /** Fails the turn with `error` and aborts `signal`, for example if the CLI would retry the error for minutes. */
  fail(error: LlmorchError): void;
}
