import { setTimeout as sleep } from 'node:timers/promises';
import { getHomeDirectory } from '@llmorch/permissions';
import {
  type Conversation,
  type ConversationSettings,
  createAbortError,
  createInputError,
  LlmorchError,
  mapStrings,
  type Timeouts,
  type ToolCall,
  type TurnRequest,
  type TurnResult,
  traitsOf,
} from '@llmorch/protocol';
import { raceWithAbort, raceWithTimeout } from '@llmorch/runtime';
import type { DriverConversation } from './adapter.ts';
import type { AgentProcess } from './agent-process.ts';
import { listExcludedInstructions } from './instructions.ts';
import { formatInEnglish, message } from './messages.ts';
import type { OrphanTracker } from './orphan-tracker.ts';
import type { PermissionChecker } from './permissions/permission-checker.ts';
import { type SupervisedTurn, superviseTurn } from './turn/supervise-turn.ts';
import { toTurnInput } from './turn/turn-input.ts';

const CANCEL_GRACE_MS = 3000;
const CLOSE_GRACE_MS = 5000;
// A tool process that the CLI has just killed does not exit immediately.
const EXIT_RECHECK_DELAY_MS = 50;

interface ConversationContext {
  readonly agent: AgentProcess;
  readonly driverConversation: DriverConversation;
  readonly checker: PermissionChecker;
  readonly settings: ConversationSettings;
  readonly timeouts: Timeouts;
  readonly orphanTracker: OrphanTracker;
  /** Called at the end of `close`. Stops a non-reusable agent that has no other conversation. */
  onClosed(): Promise<void>;
}

const isAliveAfterRecheck = async (isAlive: () => Promise<boolean>) =>
  (await isAlive()) && sleep(EXIT_RECHECK_DELAY_MS).then(isAlive);

export function superviseConversation(context: ConversationContext): Conversation {
  const { agent, driverConversation, checker, settings, timeouts, orphanTracker } = context;
  const { adapter, provider } = agent.setup;
  const { retire, channel } = agent.context;
  const effects = new Map<object, ToolCall>();
  const { instructionFiles = [] } = adapter;
  const excludedInstructions = settings.trustProject
    ? []
    : listExcludedInstructions(settings.cwd, instructionFiles, getHomeDirectory(agent.context.env));
  const createClosedError = () => new LlmorchError('closed', message('conversation.closed'), { provider });

  let activeTurn: SupervisedTurn | undefined;
  /** Resolves with true when the CLI has ended the last turn, or with false if it never confirmed the interrupt. */
  let driverIdle = Promise.resolve(true);
  /** Resolves when the active turn has been passed to the driver. */
  let turnDispatched: Promise<unknown> = driverIdle;
  let closing: Promise<void> | undefined;
  let firstTurnAt: number | undefined;
  let hasOrphans: (() => Promise<boolean>) | undefined;

  function startOrphanTracking(): void {
    hasOrphans ??= orphanTracker.trackConversation(firstTurnAt ?? 0);
  }

  async function prepareTurn(request: TurnRequest, turn: SupervisedTurn, previousIdle: Promise<boolean>) {
    if (!(await previousIdle)) throw createClosedError();
    const input = await toTurnInput(request, adapter, driverConversation);
    for (const { path } of request.attachments ?? []) checker.grant(path);
    await checker.beginTurn(turn.signal);
    for (const path of excludedInstructions.splice(0))
      turn.emit({ type: 'diagnostic', text: formatInEnglish('turn.leftOut', { path }) });
    return input;
  }

  async function steerTurn(text: string): Promise<void> {
    const turn = activeTurn;
    if (turn) await raceWithAbort(turnDispatched, turn.signal).catch(() => {});
    if (!turn || turn !== activeTurn || turn.signal.aborted)
      throw createInputError(message('turn.notRunning'), { provider });
    const sendSteering = async () => driverConversation.steer?.(text);
    await raceWithAbort(sendSteering(), turn.signal).catch((thrown) => Promise.reject(agent.toError(thrown)));
  }

  async function stopCommands(hasOpenTools: boolean): Promise<void> {
    if (!hasOrphans) return;
    await checker.stopCommands();
    // Unmarked commands can be killed only by stopping the agent, which is safe only if it has no other task.
    if (!hasOpenTools || adapter.confines === 'commands' || (adapter.conversationsPerAgent ?? 1) > 1) return;
    if (await isAliveAfterRecheck(() => orphanTracker.hasProcessSince(firstTurnAt ?? 0))) await agent.stop();
  }

  async function runTurn(request: TurnRequest): Promise<TurnResult> {
    const { signal } = request;
    if (closing) throw createClosedError();
    if (activeTurn) throw createInputError(message('conversation.busy'), { provider });
    if (signal?.aborted) throw createAbortError(signal);
    firstTurnAt ??= performance.now();
    // Hooks of a trusted project start processes without emitting an event.
    if (settings.trustProject) startOrphanTracking();

    const turn = superviseTurn({
      provider,
      settings,
      checker,
      retire,
      timeouts,
      effects,
      masker: agent.masker,
      onEvent(event) {
        if (event.type === 'tool_start' && ['command', 'mcp', 'other'].includes(event.tool.kind)) startOrphanTracking();
        request.onEvent?.(event);
      },
    });
    activeTurn = turn;
    const cancelTurn = () => signal && turn.fail(createAbortError(signal));
    signal?.addEventListener('abort', cancelTurn);
    const detachTurn = agent.attachTurn(turn);
    const previousIdle = driverIdle;
    const preparedInput = prepareTurn(request, turn, previousIdle);
    const pendingAnswer = preparedInput.then((input) => {
      turn.signal.throwIfAborted();
      return driverConversation.turn(input, turn);
    });
    turnDispatched = preparedInput;
    const driverSettled = pendingAnswer.then(
      () => previousIdle,
      () => previousIdle,
    );
    // The grace period starts at the failure: only a failed turn can still be running after `runTurn` settles.
    driverIdle = raceWithAbort(driverSettled, turn.signal)
      .catch(() => raceWithTimeout(driverSettled, CANCEL_GRACE_MS, createClosedError, channel.closed))
      .catch(() => {
        retire();
        return false;
      });

    try {
      const answer = await raceWithAbort(pendingAnswer, turn.signal);
      await turn.quarantineFiles();
      return turn.buildResult(answer);
    } catch (thrown) {
      const error = agent.toError(thrown);
      if (traitsOf(error).fault === 'agent') retire();
      // The caller may read the working directory next, so wait for a running tool to stop.
      const { hasOpenTools } = turn;
      if (hasOpenTools) await driverIdle;
      await stopCommands(hasOpenTools).then(turn.quarantineFiles).catch(retire);
      const { usage, denied } = turn.partialResult;
      throw error.with({ usage, denied: mapStrings(denied, agent.masker.diagnostic) });
    } finally {
      turn.settle();
      detachTurn();
      signal?.removeEventListener('abort', cancelTurn);
      activeTurn = undefined;
    }
  }

  async function closeConversation(): Promise<void> {
    activeTurn?.fail(createClosedError());
    if (await driverIdle) {
      const closeInDriver = async () => channel.closed.aborted || driverConversation.close();
      await raceWithTimeout(closeInDriver(), CLOSE_GRACE_MS, createClosedError, channel.closed).catch(retire);
    }
    if (effects.values().some(({ kind }) => kind !== 'edit')) startOrphanTracking();
    await checker.close().catch(retire);
    if (hasOrphans && (await isAliveAfterRecheck(hasOrphans).catch(() => true))) retire();
    await context.onClosed();
  }

  return {
    get id() {
      return driverConversation.id;
    },
    get effects() {
      return [...effects.values()];
    },
    get masker() {
      return agent.masker;
    },
    get deniedPaths() {
      return checker.getDeniedPaths();
    },
    turn: (request) => agent.keepAliveDuring(runTurn(request)),
    steer: driverConversation.steer && steerTurn,
    close() {
      closing ??= agent.keepAliveDuring(closeConversation());
      return closing;
    },
  };
}
