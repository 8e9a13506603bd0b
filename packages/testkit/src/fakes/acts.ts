import { embedJson, type Fault, type FaultKind, findEmbeddedJson } from '../script.ts';

export type WireName = 'claude-code' | 'codex' | 'acp' | 'pipe';

/** A fault mode that stays enabled until the process exits. */
export type Habit =
  /** Keeps running after stdin closes, and ignores SIGTERM. */
  | 'never-exits'
  | 'ignores-cancel'
  | 'writes-bytewise'
  /** This mode and the next trigger when an incomplete input line exceeds 256 KiB. */
  | 'stops-reading-long-lines'
  | 'dies-on-long-lines'
  /** On a resume request, starts a new conversation and reports no error. */
  | 'forgets';

/** An action that a fake agent can run inside or outside a turn. */
export type ProcessAct =
  /** Waits this many milliseconds, or until the turn is cancelled. */
  | { readonly wait: number | 'forever' }
  /** Raw text, with no newline added. */
  | { readonly stdout: string; readonly times?: number }
  | { readonly stderr: string; readonly times?: number }
  | { readonly exit: number | 'SIGKILL' }
  /** Spawns a child process that sleeps for ten minutes. */
  | { readonly spawn: 'child' | 'new-group' | 'holds-stdout' }
  | { readonly habit: Habit };

/** An action that a fake agent runs in a turn. A string is a chunk of the answer. */
export type Act =
  | string
  | ProcessAct
  | { readonly think: string; readonly times?: number }
  /** Requests permission for this command and, if allowed, simulates running it. */
  | { readonly tool: string; readonly ms?: number; readonly outputBytes?: number }
  | { readonly tokens: number; readonly usd?: number }
  | { readonly retry: FaultKind }
  | { readonly unknown: string }
  /** Sends a response with this text for an unknown prompt id. */
  | { readonly stray: string }
  /** `fail` and `finish` send the turn's final message. Later acts still run. */
  | Fault
  | { readonly finish: 'whole' | 'torn' | 'no-newline' };

/** The behaviour of every process of one fake agent. */
export interface FakeBehaviour {
  /** Acts that run before the process reads stdin. */
  readonly atStart?: readonly ProcessAct[];
  /** Acts that run before the acts of each prompt. */
  readonly everyTurn?: readonly Act[];
  /** Whether the agent runs under a launcher process that does not forward signals. */
  readonly launcher?: boolean;
}

/** The content of `SETTINGS_FILE` in the fake agent's HOME. */
export interface FakeSettings extends FakeBehaviour {
  readonly wire: WireName;
}

export interface FakeProcess {
  readonly role: 'launcher' | 'agent' | 'child';
  readonly pid: number;
}

export const SETTINGS_FILE = 'fake.json';
export const PROCESS_LOG = '.processes.jsonl';

/** Returns prompt text that encodes `list` for a fake agent. It can be embedded in other text. */
export function acts(...list: readonly Act[]): string {
  return embedJson('acts', list);
}

/** Returns the acts in `prompt`. If there are none, returns an act that echoes the last line. */
export function parseActions(prompt: string): Act[] {
  const json = findEmbeddedJson('acts', prompt);
  return json ? JSON.parse(json) : [`echo: ${prompt.trimEnd().split('\n').at(-1)}`];
}
