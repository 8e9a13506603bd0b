import { toJsonLine } from '@llmorch/runtime/json-line';
import { DEFAULT_QUOTA_RESET_SECONDS, type Fault, type FaultKind } from '../script.ts';
import { type Act, parseActions } from './acts.ts';
import { runProcessAction, writeRepeatedText } from './process-acts.ts';
import { habits, sendMessage, writeBufferedText } from './stdio.ts';

/** A failure of the model service. `resetsAt` is in seconds since the epoch. */
export interface FakeServiceFailure {
  readonly kind: FaultKind;
  readonly status: number;
  readonly text: string;
  readonly resetsAt?: number;
}

type FakeTurnOutcome = 'answered' | 'cancelled' | FakeServiceFailure;

/** Encodes the events of one turn in one wire protocol. */
export interface TurnEncoder {
  sendText(text: string): void;
  formatThought(text: string): object;
  formatUnknown(type: string): object;
  /** Reports the start of `command`, and resolves with whether it is allowed. */
  requestPermission(id: string, command: string): Promise<boolean>;
  /** `output` is `undefined` if the command was denied. */
  sendToolResult(id: string, output: string | undefined): void;
  reportUsage(tokens: number, usd: number): void;
  /** Absent if the protocol has no retry notification. */
  reportRetry?(failure: FakeServiceFailure): void;
  sendUnsolicitedReply(text: string): void;
  /** Sends any messages that precede the turn's final message, and returns the final message. */
  prepareFinalMessage(outcome: FakeTurnOutcome): object;
}

/** Starts the acts in `prompt`, and returns a function that cancels them. */
type TurnStarter = (prompt: string, encoder: TurnEncoder) => () => void;
/** Sends the protocol's handshake, if any, and returns the handler for incoming messages. */
export type WireProtocol = (startTurn: TurnStarter) => (message: never) => void;

const FAILURES: Record<FaultKind, readonly [status: number, text: string]> = {
  auth: [401, 'Invalid API key'],
  'rate-limit': [429, 'Too many requests'],
  quota: [429, 'You have hit your usage limit'],
  server: [500, 'Internal server error'],
  context: [400, 'The prompt is too long'],
};

let lastToolId = 0;

export function runTurn(prompt: string, encoder: TurnEncoder, initialActs: readonly Act[] = []): () => void {
  const controller = new AbortController();
  const { signal } = controller;
  let ended = false;

  function endTurn(outcome: FakeTurnOutcome, framing = 'whole'): void {
    if (ended) return;
    ended = true;
    const line = JSON.stringify(encoder.prepareFinalMessage(outcome));
    writeBufferedText(framing === 'whole' ? `${line}\n` : framing === 'torn' ? line.slice(0, line.length / 2) : line);
  }

  async function runTool({ tool, ms, outputBytes = 0 }: Extract<Act, { tool: string }>): Promise<void> {
    const id = `tool-${++lastToolId}`;
    const allowed = await encoder.requestPermission(id, tool);
    if (allowed && ms) await runProcessAction({ wait: ms }, signal);
    encoder.sendToolResult(id, allowed ? 'x'.repeat(outputBytes) : undefined);
  }

  function runAction(act: Act): void | Promise<void> {
    if (typeof act === 'string') return encoder.sendText(act);
    if ('think' in act) return writeRepeatedText(1, toJsonLine(encoder.formatThought(act.think)), act.times, signal);
    if ('tool' in act) return runTool(act);
    if ('tokens' in act) return encoder.reportUsage(act.tokens, act.usd ?? 0);
    if ('retry' in act) return encoder.reportRetry?.(toFailure({ fail: act.retry }));
    if ('unknown' in act) return sendMessage(encoder.formatUnknown(act.unknown));
    if ('stray' in act) return encoder.sendUnsolicitedReply(act.stray);
    if ('fail' in act) return endTurn(toFailure(act));
    if ('finish' in act) return endTurn('answered', act.finish);
    return runProcessAction(act, signal);
  }

  async function runAllActions(): Promise<void> {
    for (const act of initialActs) await runAction(act);
    for (const act of ended ? [] : parseActions(prompt)) {
      signal.throwIfAborted();
      await runAction(act);
    }
    endTurn('answered');
  }

  void runAllActions().catch((error: unknown) => (signal.aborted ? endTurn('cancelled') : Promise.reject(error)));
  return () => void (ended || habits.has('ignores-cancel') || controller.abort());
}

function toFailure({
  fail: kind,
  retryAfter = kind === 'quota' ? DEFAULT_QUOTA_RESET_SECONDS : undefined,
}: Fault): FakeServiceFailure {
  const [status, text] = FAILURES[kind];
  return { kind, status, text, resetsAt: retryAfter && Date.now() / 1000 + retryAfter };
}
