import type { LlmorchError } from './error.ts';
import type { TurnEvent } from './events.ts';
import type { Timeouts } from './limits.ts';
import type { Masker } from './masker.ts';
import type { Message } from './message.ts';
import type { DeniedPaths, ToolCall } from './permissions.ts';
import type { ModelMetadata } from './provider-options.ts';
import type { Attachment } from './reply.ts';
import type { ConversationSettings, OptionalSetting } from './settings.ts';
import type { JsonSchema } from './task-options.ts';
import type { Usage } from './usage.ts';

export interface Capabilities {
  readonly vision: boolean;
  readonly streaming: boolean;
  readonly tools: boolean;
  readonly resume: boolean;
  /** Whether text can be added to a running turn. Default: false. */
  readonly steer?: boolean;
  /** Whether its usage includes `costUsd`. */
  readonly cost: boolean;
  /** In tokens. Absent if it depends on an unknown model. */
  readonly contextSize?: number;
}

/** Where to find a sandbox executable. */
export interface SandboxSearch {
  /** The directories to search for `bwrap` and `codex`. Default: the PATH of this process. */
  readonly searchPath?: string;
  /** The path of a Codex executable that is not on `searchPath`. */
  readonly codex?: string;
}

export interface ProviderInfo {
  readonly name: string;
  /** The adapter's name, which two accounts of one CLI share. */
  readonly adapter: string;
  readonly capabilities: Capabilities;
  readonly metadata: ModelMetadata;
  /** The maximum number of concurrent conversations, over all its agents. */
  readonly maxConcurrent: number;
  /** Its own PATH and command, which may be the only location of a sandbox for `verify`. */
  readonly sandboxSearch?: SandboxSearch;
}

/** One configured CLI and account. */
export interface Provider extends ProviderInfo {
  /** The maximum number of concurrent conversations in one agent. */
  readonly conversationsPerAgent: number;
  /** Recycling thresholds that are lower than the pool's. */
  readonly recycle?: { readonly afterTasks?: number; readonly aboveBytes?: number };
  /** Whether its commands or its whole process run in the sandbox. */
  readonly confines?: 'commands' | 'process';
  /** Overrides the default timeouts. */
  readonly timeouts?: Readonly<Timeouts>;
  /** The optional settings that it supports. A task with any other does not match. Default: `basicSettings`. */
  readonly honours?: readonly OptionalSetting[];
  /** Returns the reason that a value in `settings` is unsupported, or `undefined`. Called after the `honours` check. */
  objection(settings: ConversationSettings): Message | undefined;
  /** An agent is reused only for settings with the same key as those it was started with. */
  agentKey(settings: ConversationSettings): string;
  /** Resolves when the agent is ready. If it rejects, no process is left running. */
  start(settings: ConversationSettings, signal?: AbortSignal): Promise<Agent>;
  /** Checks the installation and the credentials without a model call. Never rejects. */
  diagnose(signal?: AbortSignal): Promise<Diagnosis>;
}

/** One CLI process. It keeps the parent process alive only while a conversation is open. */
export interface Agent {
  readonly pid?: number;
  /** False after a crash, with orphan processes, or in an unknown state. Its open conversations may still finish. */
  readonly reusable: boolean;
  /** Resolves when the process exits: with the error, or with `undefined` after `stop`. */
  readonly ended: Promise<LlmorchError | undefined>;
  open(settings: ConversationSettings, signal?: AbortSignal): Promise<Conversation>;
  /** Resolves if the process responds. Makes no model call. */
  ping(signal?: AbortSignal): Promise<void>;
  /** The resident bytes of its process tree, if the system reports them. Too slow to call for each task. */
  memory(): Promise<number | undefined>;
  /** Resolves when the whole process tree has exited. Idempotent, and never rejects. */
  stop(): Promise<void>;
}

/** One message history in an agent. */
export interface Conversation {
  /** The CLI's id, for `resume`. Some CLIs report it only during the first turn. */
  readonly id: string | undefined;
  /** The calls with side effects that have started, over all turns. Excludes denied calls. */
  readonly effects: readonly ToolCall[];
  /** Masks the secrets that the agent received, for errors that higher layers create. */
  readonly masker?: Masker;
  readonly deniedPaths?: DeniedPaths;
  /** Not concurrent. Rejects with an `LlmorchError`: if `signal` aborts, with `createAbortError(signal)`. */
  turn(request: TurnRequest): Promise<TurnResult>;
  /** Adds text to the running turn, and resolves when the CLI has received it. Requires the `steer` capability. */
  steer?(text: string): Promise<void>;
  /**
   * Cancels any turn, stops the conversation's processes, and resets the agent or makes it not `reusable`.
   * Idempotent, has a timeout, and never rejects.
   */
  close(): Promise<void>;
}

export interface TurnRequest {
  readonly prompt: string;
  readonly attachments?: readonly Attachment[];
  /** The provider requests JSON that matches this schema from the model, and does not validate it. */
  readonly schema?: JsonSchema;
  readonly signal?: AbortSignal;
  /** Must not throw. It is never called after the turn has settled. */
  readonly onEvent?: (event: TurnEvent) => void;
}

export interface TurnResult {
  readonly text: string;
  /** The sum of the turn's `usage` events. A failed turn has it on its error. */
  readonly usage: Usage;
  readonly denied: readonly ToolCall[];
  readonly artifacts?: readonly Attachment[];
}

/** The credential source: the CLI's stored credentials, or an API key in an environment variable. */
export type Payer = { readonly kind: 'login' } | { readonly kind: 'key'; readonly variable: string };

/** The result of `doctor` for one provider. A check that did not run is absent. */
export interface Diagnosis {
  readonly provider: string;
  readonly path?: string;
  readonly version?: string;
  /** The newest version that the adapter was tested on. Present only if `version` is newer. */
  readonly newestTested?: string;
  readonly starts?: boolean;
  /** Whether it has credentials. They are not validated against the service. */
  readonly loggedIn?: boolean;
  readonly payer?: Payer;
  /** The first failed check, with its remedy. */
  readonly error?: LlmorchError;
}
