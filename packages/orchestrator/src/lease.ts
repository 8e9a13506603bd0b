import { type ConversationSettings, createInputError, LlmorchError, type Reply } from '@llmorch/protocol';
import { notifyListener, parseInput } from '@llmorch/runtime';
import type { AgentSession } from './agent-session.ts';
import type { OrchestratorContext } from './context.ts';
import type { Lease, SendOptions } from './contract.ts';
import { isImage, resolveAttachments } from './files.ts';
import { message } from './messages.ts';
import { sendSchema, validatePrompt } from './options.ts';
import { runAttempt } from './run-attempt.ts';
import { toStream } from './stream.ts';
import { TaskExecution, type TaskStartOptions } from './task-execution.ts';

/** Wraps `session` in the public `Lease` interface. `leaseOptions` come from `acquire`, and apply to every turn. */
export function toLease(
  session: AgentSession,
  settings: ConversationSettings,
  leaseOptions: TaskStartOptions & { readonly totalMs: number | undefined },
  context: OrchestratorContext,
): Lease {
  const { provider, lease, conversation } = session;
  const { activeWork, translate, compileSchema } = context;
  const createUnsupportedError = (need: string) =>
    new LlmorchError('no_match', message('pool.lacks', { provider, need }), { provider });
  let runningTask: TaskExecution | undefined;
  let ended: { reason: unknown; closed: Promise<void> } | undefined;

  const abortable = {
    abort(reason: unknown): void {
      runningTask?.abort(reason);
      ended ??= { reason, closed: session.end().finally(() => activeWork.delete(abortable)) };
    },
  };
  activeWork.add(abortable);
  session.hooks.shouldAbortRetry = undefined;
  lease.suspend();

  async function sendPrompt(task: TaskExecution, prompt: string, rawOptions: SendOptions = {}): Promise<Reply> {
    try {
      if (ended) throw ended.reason;
      validatePrompt(prompt);
      const options = parseInput(sendSchema, rawOptions, message('subject.task')) as SendOptions;
      if (runningTask) throw createInputError(message('conversation.busy'), { provider });
      const attachments = resolveAttachments(options.attachments, settings.cwd);
      if (attachments.some(isImage) && !lease.provider.capabilities.vision) throw createUnsupportedError('vision');
      const onEvent: SendOptions['onEvent'] = (event) => {
        for (const listener of [leaseOptions.onEvent, options.onEvent]) notifyListener(listener, event);
      };
      runningTask = task;
      task.begin({ signal: options.signal, onEvent }, leaseOptions.totalMs, prompt);
      const schema = options.schema === undefined ? undefined : await compileSchema(options.schema);
      lease.resume();
      const promptRequest = { ...options, prompt, attachments, schema, model: settings.model };
      const reply = await runAttempt(task, session, promptRequest).catch((thrown) => {
        const error = session.toError(thrown);
        task.failAttempt(provider, error);
        throw error;
      });
      return task.succeed(reply);
    } catch (thrown) {
      throw task.fail(thrown);
    } finally {
      if (runningTask === task) {
        runningTask = undefined;
        lease.suspend();
      }
    }
  }

  async function steerTurn(text: string): Promise<void> {
    try {
      if (ended) throw ended.reason;
      validatePrompt(text);
      if (!conversation.steer || !lease.provider.capabilities.steer) throw createUnsupportedError('steer');
      if (!runningTask) throw createInputError(message('lease.noTurn'), { provider });
      await conversation.steer(text);
    } catch (thrown) {
      throw translate(session.toError(thrown));
    }
  }

  async function releaseLease(): Promise<void> {
    abortable.abort(new LlmorchError('closed', message('conversation.closed'), { provider }));
    await ended?.closed;
  }

  return {
    provider,
    get conversationId() {
      return session.getConversationId();
    },
    // The casts are safe because `value` was validated against the schema that determines its type.
    send: ((prompt, options?: SendOptions) => sendPrompt(new TaskExecution(context), prompt, options)) as Lease['send'],
    stream: ((prompt, options?: SendOptions) =>
      toStream(context, (task) => sendPrompt(task, prompt, options))) as Lease['stream'],
    steer: steerTurn,
    release: releaseLease,
    [Symbol.asyncDispose]: releaseLease,
  };
}
