import { setImmediate as nextTick } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import type { ConversationSettings, Masker } from '@llmorch/protocol';
import { createMasker, findSecrets, LlmorchError, traitsOf } from '@llmorch/protocol';
import { raceWithTimeout } from '@llmorch/runtime';
import { openChannel } from '@llmorch/transport-pipe';
import type { AgentContext, Turn } from './adapter.ts';
import type { ProviderSetup } from './installation.ts';
import { message } from './messages.ts';
import { reportedError } from './reported-error.ts';
import { type SpawnedCli, spawnCli } from './spawn-cli.ts';
import { toProviderError } from './to-provider-error.ts';
import { truncateText } from './truncate-text.ts';
import { requireVersion } from './version.ts';

const EXIT_GRACE_MS = 500;
const BEFORE_STOP_TIMEOUT_MS = 15_000;
const MAX_STDERR_LENGTH = 1500;
const MAX_BUFFERED_DIAGNOSTICS = 16;
const MAX_DIAGNOSTIC_LENGTH = 64 * 1024;

/** A spawned CLI process and the state that its conversations share. */
export interface AgentProcess extends Pick<SpawnedCli, 'child' | 'sandbox' | 'tools'> {
  readonly setup: ProviderSetup;
  readonly context: AgentContext;
  readonly masker: Masker;
  readonly reusable: boolean;
  readonly ended: Promise<LlmorchError | undefined>;
  /** Forwards the process's diagnostics and failure to `turn`. Returns a function that detaches the turn. */
  attachTurn(turn: Turn): () => void;
  addSecrets(secrets: readonly string[]): void;
  /** Converts `thrown` to a masked `LlmorchError` of this provider. */
  toError(thrown: unknown): LlmorchError;
  /** Keeps the parent process's event loop alive until `work` settles. */
  keepAliveDuring<T>(work: Promise<T>): Promise<T>;
  stop(beforeShutdown?: () => void): Promise<void>;
}

export async function spawnAgent(setup: ProviderSetup, settings: ConversationSettings): Promise<AgentProcess> {
  const { adapter, provider } = setup;
  const cli = await spawnCli(setup, settings);
  const { child, context: launchContext } = cli;
  const secrets = new Set(cli.secrets);
  const parentSecrets = findSecrets(process.env);
  let masker = createMasker(secrets, parentSecrets);
  let isRetired = false;
  let hasRunTurn = false;
  let pendingAnswer: Promise<unknown> | undefined;
  let beforeStop: (() => Promise<unknown> | undefined) | undefined;
  let beforeStopResult: Promise<unknown> | undefined;
  let pendingCount = 0;
  let stopping: Promise<unknown> | undefined;
  const { promise: ended, resolve: onEnded } = Promise.withResolvers<LlmorchError | undefined>();
  const turns = new Set<Turn>();
  const bufferedDiagnostics: string[] = [];

  function toError(thrown: unknown): LlmorchError {
    const error = toProviderError(thrown, provider, masker, hasRunTurn);
    // If the temp directory with its settings was deleted, the CLI can report any error, including `auth`.
    if (stopping || traitsOf(error).fault === 'caller' || cli.hasTempDirectory()) return error;
    const errorMessage = message('agent.scratchGone', { provider, path: launchContext.scratch });
    return new LlmorchError('crashed', errorMessage, { provider, cause: error });
  }

  function emitDiagnostic(fullText: string, raw?: unknown): void {
    const text = truncateText(fullText, MAX_DIAGNOSTIC_LENGTH);
    // With concurrent turns the diagnostic cannot be attributed, and one task's output must not leak to another.
    const [turn] = turns;
    if (turn && turns.size === 1) turn.emit({ type: 'diagnostic', text, raw });
    else if (!hasRunTurn && bufferedDiagnostics.length < MAX_BUFFERED_DIAGNOSTICS) bufferedDiagnostics.push(text);
  }

  async function createExitError(): Promise<LlmorchError> {
    // A process that closed a pipe but is still running is unusable, so it is stopped.
    const { code, signal } = await Promise.race([child.exited, child.stop(EXIT_GRACE_MS).then(() => child.exited)]);
    channel.endInput();
    // An answer received just before the exit resolves its turn first.
    await pendingAnswer;
    await nextTick();
    const status = signal ?? `exit ${code}`;
    const stderrTail = stripVTControlCharacters(masker.diagnostic(child.getStderrTail())).trim();
    const stderr = stderrTail.length > MAX_STDERR_LENGTH ? `…${stderrTail.slice(-MAX_STDERR_LENGTH)}` : stderrTail;
    return new LlmorchError(
      'crashed',
      stderr
        ? message('agent.exited', { provider, status, stderr })
        : message('agent.exitedSilently', { provider, status }),
    );
  }

  let exitError: Promise<LlmorchError> | undefined;
  const channel = openChannel({
    input: child.stdout,
    output: child.stdin,
    onNoise: emitDiagnostic,
    getCloseReason() {
      isRetired = true;
      exitError ??= createExitError();
      return exitError;
    },
  });
  void child.exited.then(channel.endInput);

  const stoppedError = new LlmorchError('closed', message('agent.stopped', { provider }));
  channel.closed.addEventListener('abort', () => {
    isRetired = true;
    const cause = toError(channel.closed.reason);
    // An oversized line cannot be attributed to one turn, so use an error code that lets all tasks fail over.
    const isShared = cause.code === 'response_too_large' && turns.size > 1;
    const reason = isShared ? reportedError('protocol', provider, cause.message) : cause;
    for (const turn of turns) turn.fail(reason);
    onEnded(channel.closed.reason === stoppedError ? undefined : reason);
    const { exitGraceMs: gracePeriod = EXIT_GRACE_MS } = adapter;
    stopping = child
      .stop(typeof gracePeriod === 'number' ? gracePeriod : gracePeriod(launchContext))
      .then(cli.releaseResources);
  });

  return {
    setup,
    child,
    sandbox: cli.sandbox,
    tools: cli.tools,
    context: {
      ...launchContext,
      channel,
      diagnostic: emitDiagnostic,
      onStderr: (listener) => void child.stderr.on('data', listener),
      outlast(work) {
        pendingAnswer = Promise.allSettled([work]);
      },
      requireVersion: (version) => requireVersion(setup, version),
      finishBeforeStop(callback) {
        beforeStop = callback;
      },
      retire() {
        isRetired = true;
      },
    },
    get masker() {
      return masker;
    },
    get reusable() {
      isRetired ||= !cli.hasTempDirectory();
      return !isRetired;
    },
    ended,
    attachTurn(turn) {
      turns.add(turn);
      hasRunTurn = true;
      for (const text of bufferedDiagnostics.splice(0)) turn.emit({ type: 'diagnostic', text });
      if (channel.closed.aborted) turn.fail(channel.closed.reason);
      return () => turns.delete(turn);
    },
    addSecrets(newSecrets) {
      if (newSecrets.every((secret) => secrets.has(secret))) return;
      for (const secret of newSecrets) secrets.add(secret);
      masker = createMasker(secrets, parentSecrets);
    },
    toError,
    keepAliveDuring(work) {
      if (pendingCount++ === 0) child.setKeepAlive(true);
      return work.finally(() => --pendingCount === 0 && child.setKeepAlive(false));
    },
    async stop(beforeShutdown) {
      for (const turn of turns) turn.fail(stoppedError);
      if (beforeStop && !channel.closed.aborted) {
        isRetired = true;
        beforeStopResult ??= raceWithTimeout(
          Promise.try(beforeStop),
          BEFORE_STOP_TIMEOUT_MS,
          () => stoppedError,
          channel.closed,
        );
        await beforeStopResult.catch(() => {});
      }
      if (!channel.closed.aborted) beforeShutdown?.();
      channel.close(stoppedError);
      await stopping;
    },
  };
}
