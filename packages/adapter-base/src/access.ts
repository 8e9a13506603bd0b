import type { Protections } from '@llmorch/permissions';
import type { ToolKind } from '@llmorch/protocol';

/** The permissions of one conversation. Passed to `Driver.open`. */
export interface Access {
  /** Whether commands are sandboxed. If false, only read-only commands and `allowCommands` run below `full`. */
  readonly confined: boolean;
  /** System prompt text that describes the permissions. Its prefix is constant per level, for prompt caching. */
  readonly briefing: string | undefined;
  /** Environment variables for every command: `passEnv`, and the marker used to find its processes on cancellation. */
  readonly env: Readonly<Record<string, string>>;
  /** Returns false if no call of this `kind` can be allowed, so that the driver can omit such tools. */
  mayUse(kind: ToolKind): boolean;
  /** Adds deny and ask rules from the user's or the project's settings. They apply at every permission level. */
  protect(protections: Protections): void;
  /** Grants tools and commands read access to `path`, such as the directory where the CLI saves long output. */
  grant(path: string): void;
  /** Returns the unreadable paths in `directory`, which a search tool must exclude. */
  hiddenIn(directory: string): Promise<string[]>;
}

export interface PermissionDecision {
  readonly allowed: boolean;
  /** The deny reason and any permitted alternative, to be sent to the model. */
  readonly reason?: string;
  /** If the adapter sets `confines: 'commands'`, an allowed command must be started through this launcher. */
  readonly launcher?: Launcher;
}

/** Starts an executable under the task's sandbox policy. Inherits the working directory and the environment. */
export interface Launcher {
  /** Whether the command is sandboxed. If false, the launcher only sets the variables of `Access.env`. */
  readonly confined: boolean;
  /** Path of the launcher script. Usage: `/bin/sh PATH EXECUTABLE ARG...`. */
  readonly path: string;
  argv(file: string, args: readonly string[]): { file: string; args: string[] };
  /** Returns a POSIX shell command line that runs `command` in `shell`, which defaults to bash. */
  shell(command: string, shell?: string): string;
}
