import {
  type Attachment,
  createAbortError,
  createInputError,
  getErrorMessage,
  isResourceError,
  LlmorchError,
  type Reply,
  type RunOptions,
  type ToolCall,
  toLlmorchError,
  traitsOf,
} from '@llmorch/protocol';
import { raceWithAbort } from '@llmorch/runtime';
import type { AgentSession } from './agent-session.ts';
import { getMasker } from './mask.ts';
import { message } from './messages.ts';
import { type OutputSchema, parseAnswer } from './output/output-schema.ts';
import type { TaskExecution } from './task-execution.ts';

const MAX_REASONS = 20;
const MAX_SUMMARY_LENGTH = 1000;

/** A validated prompt, and the requirements for its reply. */
export interface PromptRequest extends Pick<RunOptions, 'check' | 'repairs' | 'onMask'> {
  readonly prompt: string;
  readonly attachments: readonly Attachment[];
  readonly schema: OutputSchema | undefined;
  readonly model: string | undefined;
}

/** Sends the prompt, then up to `repairs` repair prompts with the validation errors from `schema` and `check`. */
export async function runAttempt(task: TaskExecution, session: AgentSession, request: PromptRequest): Promise<Reply> {
  const { schema, check, repairs = 1 } = request;
  const { provider } = session;
  const denied: ToolCall[] = [];
  const artifacts: Attachment[] = [];
  let { prompt, attachments } = request;
  task.startAttempt(provider, session.lease.agentId, request.model);
  request.onMask?.((text) => getMasker(session.conversation).diagnostic(text));
  for (let repairCount = 0; ; repairCount++) {
    const { text, ...result } = await session.runTurn(task, { prompt, attachments, schema: schema?.json });
    denied.push(...result.denied);
    artifacts.push(...(result.artifacts ?? []));
    const validation = schema && (await invokeCallback('schema', () => parseAnswer(text, schema), task));
    let validationErrors = validation?.reasons?.slice(0, MAX_REASONS) ?? [];
    if (!validation?.reasons) {
      const conversationId = session.getConversationId();
      const attemptSummary = task.summarizeAttempts(provider);
      const reply: Reply = { text, value: validation?.value, provider, conversationId, denied, ...attemptSummary };
      if (artifacts.length > 0) reply.artifacts = artifacts;
      const checkResult: unknown =
        check && (await invokeCallback('check', () => check(reply, session.conversation.deniedPaths), task));
      if (checkResult === undefined) return reply;
      // `false` and an empty string are ambiguous: they could mean success or failure.
      if (!checkResult || typeof checkResult !== 'string') throw createInputError(message('task.badComplaint'));
      validationErrors = [checkResult];
    }
    const reasons = validationErrors.map(getMasker(session.conversation).diagnostic);
    if (repairCount >= repairs) {
      const joinedReasons = reasons.join('; ');
      const summary =
        joinedReasons.length > MAX_SUMMARY_LENGTH ? `${joinedReasons.slice(0, MAX_SUMMARY_LENGTH)}…` : joinedReasons;
      const errorMessage = message('output.invalid', { provider, reasons: summary });
      throw new LlmorchError('invalid_output', errorMessage, { text, reasons, denied });
    }
    task.discardText('answer');
    task.emit({ type: 'repair', reasons });
    attachments = [];
    prompt = validation?.reasons
      ? `Your answer does not meet the JSON Schema:\n${validationErrors.join('\n')}\n\nReply with the corrected JSON value alone, and nothing else.`
      : `Your work was checked and not accepted:\n${validationErrors.join('\n')}\n\nPut it right, then give your answer again.`;
  }
}

/** Invokes a user callback. An error that it throws is not a provider failure, so it never causes a failover. */
async function invokeCallback<T>(name: string, callback: () => T | Promise<T>, { signal }: TaskExecution): Promise<T> {
  try {
    return await raceWithAbort(Promise.try(callback), signal);
  } catch (cause) {
    if (signal.aborted) throw createAbortError(signal);
    if (cause instanceof LlmorchError && !traitsOf(cause).failover) throw cause;
    if (isResourceError(cause)) throw toLlmorchError(cause);
    const detail = getErrorMessage(cause);
    throw createInputError(message('task.callbackThrew', { callback: name, detail }), { cause });
  }
}
