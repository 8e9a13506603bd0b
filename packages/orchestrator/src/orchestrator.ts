import { type CloseOptions, type LeaseRequest, parseCloseTimeout } from '@llmorch/pool';
import { createAbortError, LlmorchError, type Reply, type RunOptions, toTimeouts } from '@llmorch/protocol';
import { parseInput, waitWithTimeout } from '@llmorch/runtime';
import * as z from 'zod';
import { AttemptRunner } from './attempt-runner.ts';
import { createContext, type OrchestratorContext, type Subscriber } from './context.ts';
import type { AcquireOptions, Lease, Orchestrator, OrchestratorOptions, WarmOptions } from './contract.ts';
import { isImage, resolveAttachments } from './files.ts';
import { toLease } from './lease.ts';
import { toMaskedError } from './mask.ts';
import { message } from './messages.ts';
import { acquireSchema, orchestratorSchema, runSchema, validatePrompt, warmSchema } from './options.ts';
import { type PromptRequest, runAttempt } from './run-attempt.ts';
import { toStream } from './stream.ts';
import { TaskExecution } from './task-execution.ts';
import { toRequest } from './to-request.ts';
import { addTools } from './tools.ts';

type PreparedTask = Readonly<{ request: LeaseRequest; promptRequest: PromptRequest }>;

const subscribeSchema = z.strictObject({ turns: z.boolean().default(false) });
const createClosedError = () => new LlmorchError('closed', message('pool.closed'));

/** Creates an orchestrator, which runs tasks on a pool of agents with breakers, failover and structured output. */
export function createOrchestrator(options: OrchestratorOptions): Orchestrator {
  const { translator } = parseInput(orchestratorSchema, options, message('subject.orchestrator'));
  const translateError = (error: LlmorchError) => (translator ? error.translated(translator) : error);
  let context: OrchestratorContext;
  try {
    context = createContext(options, translateError);
  } catch (thrown) {
    rethrowTranslatedError(thrown);
  }
  const { pool, activeWork, compileSchema, subscriptions } = context;
  const getTotalTimeout = ({ timeouts }: AcquireOptions) => toTimeouts(timeouts).total ?? context.defaultTotalMs;
  let isClosing = false;

  /** Used at the public API boundary, so that callers receive only masked, translated `LlmorchError` instances. */
  function rethrowTranslatedError(thrown: unknown): never {
    throw translateError(toMaskedError(thrown));
  }

  /** Throws if closing. Returns a validated copy, so that later mutations of `rawOptions` have no effect. */
  function parseTaskOptions<Options>(schema: z.ZodType, rawOptions: Options): Options {
    if (isClosing) throw createClosedError();
    return parseInput(schema, rawOptions, message('subject.task')) as Options;
  }

  /** Returns a promise only if `schema` or `tools` is set, so that other tasks reach the queue in submission order. */
  function prepareTask(prompt: string, options: RunOptions): PreparedTask | Promise<PreparedTask> {
    const request = toRequest(options, context);
    const { settings, needs } = request;
    const attachments = resolveAttachments(options.attachments, settings.cwd);
    const { check, repairs, onMask } = options;
    const prepared = {
      request: attachments.some(isImage) ? { ...request, needs: { ...needs, vision: true } } : request,
      promptRequest: { prompt, attachments, schema: undefined, model: settings.model, check, repairs, onMask },
    };
    return options.schema === undefined && !options.tools ? prepared : compileSchemas(prepared, options);
  }

  async function compileSchemas({ request, promptRequest }: PreparedTask, options: RunOptions): Promise<PreparedTask> {
    const schema = options.schema === undefined ? undefined : await compileSchema(options.schema);
    const settings = schema ? { ...request.settings, schema: schema.json } : request.settings;
    const requestWithTools = await addTools({ ...request, settings }, options.tools, compileSchema);
    return { request: requestWithTools, promptRequest: { ...promptRequest, schema } };
  }

  // Not async, nor is `enqueueTask`: a suspended async function would add 50% to the memory of a queued task.
  function runTask(task: TaskExecution, prompt: string, rawOptions: RunOptions = {}): Promise<Reply> {
    const rejectTask = (thrown: unknown) => Promise.reject(task.fail(thrown));
    try {
      validatePrompt(prompt);
      const options = parseTaskOptions(runSchema, rawOptions);
      task.begin(options, getTotalTimeout(options), prompt);
      const prepared = prepareTask(prompt, options);
      if (prepared instanceof Promise)
        return prepared.then((compiled) => enqueueTask(task, compiled, options), rejectTask);
      return enqueueTask(task, prepared, options);
    } catch (thrown) {
      return rejectTask(thrown);
    }
  }

  function enqueueTask(task: TaskExecution, { request, promptRequest }: PreparedTask, options: RunOptions) {
    const runner = new AttemptRunner(task, request, options, context);
    async function completeTask(): Promise<Reply> {
      try {
        const reply = await runner.run((session) => runAttempt(task, session, promptRequest).finally(session.end));
        return task.succeed(reply);
      } catch (thrown) {
        throw task.fail(thrown);
      }
    }
    return runner.enqueue().then(completeTask, completeTask);
  }

  async function validateTask(prompt: string, rawOptions: RunOptions = {}): Promise<string[]> {
    validatePrompt(prompt);
    const { request } = await prepareTask(prompt, parseTaskOptions(runSchema, rawOptions));
    return pool.match(request).map(({ name }) => name);
  }

  async function acquireLease(rawOptions: AcquireOptions = {}): Promise<Lease> {
    const task = new TaskExecution(context);
    try {
      const options = parseTaskOptions(acquireSchema, rawOptions);
      const startOptions = { signal: options.signal, onEvent: options.onEvent, totalMs: getTotalTimeout(options) };
      task.begin(startOptions, startOptions.totalMs);
      const request = await addTools(toRequest(options, context), options.tools, compileSchema);
      return await new AttemptRunner(task, request, options, context).run(async (session) => {
        if (task.signal.aborted) await session.end().then(() => Promise.reject(createAbortError(task.signal)));
        const lease = toLease(session, request.settings, startOptions, context);
        task.end();
        return lease;
      });
    } catch (thrown) {
      throw task.fail(thrown);
    }
  }

  async function warmAgents(rawOptions: WarmOptions = {}): Promise<void> {
    const options = parseTaskOptions(warmSchema, rawOptions);
    const request: LeaseRequest = { ...toRequest(options, context), signal: options.signal };
    await pool.warm(options.tools ? await addTools(request, options.tools, compileSchema) : request, options.agents);
  }

  async function closeOrchestrator(closeOptions?: CloseOptions): Promise<void> {
    const timeoutMs = parseCloseTimeout(closeOptions);
    isClosing = true;
    if (timeoutMs > 0) await waitWithTimeout(timeoutMs, activeWork.waitUntilDrained(), context.clock);
    // Close the pool first. Otherwise each aborted task would release its agent to the next queued task.
    const stopped = pool.close();
    context.monitor.stop();
    activeWork.abortAllTasks(createClosedError());
    await stopped;
  }

  // Ignore the rejection: a start failure is emitted as a lifecycle event, and reported to the first affected task.
  if (options.minWarm) warmAgents().catch(() => {});

  return {
    providers: context.providers,
    // The casts are safe because `value` was validated against the schema that determines its type.
    run: ((prompt, rawOptions?: RunOptions) =>
      runTask(new TaskExecution(context), prompt, rawOptions)) as Orchestrator['run'],
    stream: ((prompt, rawOptions?: RunOptions) =>
      toStream(context, (task) => runTask(task, prompt, rawOptions))) as Orchestrator['stream'],
    validate: (prompt, rawOptions) => validateTask(prompt, rawOptions).catch(rethrowTranslatedError),
    acquire: acquireLease,
    warm: (rawOptions) => warmAgents(rawOptions).catch(rethrowTranslatedError),
    register(provider, agent, rawOptions = {}) {
      try {
        pool.register(provider, agent, toRequest(parseTaskOptions(acquireSchema, rawOptions), context).settings);
      } catch (thrown) {
        rethrowTranslatedError(thrown);
      }
    },
    subscribe(listener: (event: never) => void, rawOptions = {}) {
      const { turns } = parseInput(subscribeSchema, rawOptions, 'subscribe');
      const subscription = { listener: listener as Subscriber, turns };
      subscriptions.add(subscription);
      return () => void subscriptions.delete(subscription);
    },
    snapshot() {
      const { providers, waiting } = pool.snapshot();
      return { providers, waiting: waiting + context.delayedTasks.size };
    },
    close: (closeOptions) => closeOrchestrator(closeOptions).catch(rethrowTranslatedError),
    [Symbol.asyncDispose]: () => closeOrchestrator(),
  };
}
