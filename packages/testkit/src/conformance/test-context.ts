import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LlmorchError, type ProviderOptions, type Reply, type RunOptions, type TaskEvent } from '@llmorch/protocol';
import { type Files, setUpCli, type User, writeFiles } from '../recipes/recipe.ts';
import { type Call, script } from '../script.ts';
import { startModelServer } from '../server/model-server.ts';
import type { ModelRequest } from '../server/request.ts';
import type { ConformanceLease, ConformanceOptions } from './options.ts';

export interface ConformanceContextOptions {
  readonly user?: User;
  readonly provider?: ProviderOptions;
}

/** A task's reply or error, with its events and model requests. */
export interface TaskOutcome {
  readonly reply?: Reply;
  readonly error?: LlmorchError;
  readonly events: readonly TaskEvent[];
  readonly requests: readonly ModelRequest[];
}

/** A tool call. A string is a shell command, and an array of commands runs in parallel. */
type ToolStep = Call | string | readonly string[];

export type ConformanceContext = Awaited<ReturnType<typeof createTestContext>>;

/** Long enough for a machine under load, and shorter than the framework's timeout, whose error is less specific. */
const TIMEOUT_MS = 60_000;
export const GIT_REPOSITORY = {
  '.git/HEAD': 'ref: refs/heads/main\n',
  '.git/objects/.keep': '',
  '.git/refs/.keep': '',
};

/** Creates a model server, a HOME, a project and a runner. Cases share them to reuse agent processes. */
export async function createTestContext(
  options: Pick<ConformanceOptions, 'recipe' | 'createProvider' | 'createRunner'>,
  { user, provider: overrides }: ConformanceContextOptions,
) {
  const resources = new AsyncDisposableStack();
  const server = await startModelServer();
  const setup = resources.use(setUpCli(options.recipe, server, user));
  resources.use(server);
  const createProvider = () => options.createProvider({ ...setup.options, ...overrides });
  const createRunner = () => options.createRunner([createProvider()]);
  const runner = resources.adopt(createRunner(), (sharedRunner) => sharedRunner.close());
  const fileSnapshots = new Map<string, string | undefined>();

  /** Records the content or absence of each of `paths`, for `assertSettingsUnchanged`. */
  function snapshotFiles(paths: readonly string[]): void {
    for (const path of paths) fileSnapshots.set(path, readFileIfExists(path));
  }

  function createDirectory(files: Files = {}): string {
    const path = mkdtempSync(join(dirname(setup.home), 'directory-'));
    writeFiles(path, files);
    return path;
  }

  const cwd = createDirectory(GIT_REPOSITORY);
  const { settingsFile } = options.recipe;
  snapshotFiles([...setup.files, ...(settingsFile ? [join(cwd, settingsFile)] : [])]);

  /** Runs a task in the project. An `LlmorchError` is returned in the outcome, and other errors are thrown. */
  async function runTask(prompt: string, runOptions: RunOptions = {}, taskRunner = runner): Promise<TaskOutcome> {
    const events: TaskEvent[] = [];
    const firstRequestIndex = server.requests.length;
    const onEvent = (event: TaskEvent) => {
      events.push(event);
      runOptions.onEvent?.(event);
    };
    const result = await taskRunner
      .run(prompt, { cwd, signal: AbortSignal.timeout(TIMEOUT_MS), ...runOptions, onEvent })
      .then((reply) => ({ reply }), toFailedOutcome);
    return { ...result, events, requests: server.requests.slice(firstRequestIndex) };
  }

  /** Runs a task and throws if it fails. `request` is its last model request. */
  async function runSuccessfulTask(prompt: string, runOptions?: RunOptions, taskRunner = runner) {
    const { reply, error, events, requests } = await runTask(prompt, runOptions, taskRunner);
    if (!reply) throw error;
    const request = requests.at(-1);
    assert.ok(request, 'No model request was made.');
    return { reply, events, requests, request };
  }

  return {
    server,
    setup,
    runner,
    resources,
    cwd,
    createProvider,
    createRunner,
    createDirectory,
    snapshotFiles,
    runTask,
    runSuccessfulTask,

    /** Runs a successful task on a new process, which has exited when the promise resolves. */
    runInNewProcess(prompt: string, runOptions?: RunOptions) {
      const taskRunner = createRunner();
      return runSuccessfulTask(prompt, runOptions, taskRunner).finally(() => taskRunner.close());
    },

    /** Runs a task that makes the calls of `steps` in order and then answers. `output` joins the tool results. */
    async attemptCalls(steps: readonly ToolStep[], runOptions?: RunOptions, taskRunner = runner) {
      const callsByStep = steps.map((step) =>
        [step].flat().map((call) => (typeof call === 'string' ? { shell: call } : call)),
      );
      const prompt = script(...callsByStep.map((call) => ({ call })), 'Finished.');
      const outcome = await runTask(prompt, runOptions, taskRunner);
      const { reply, error, requests } = outcome;
      const resultsByRequest = requests.map(({ messages }) => messages.filter(({ role }) => role === 'tool'));
      const hasAllResults = resultsByRequest.some((results) => results.length >= callsByStep.flat().length);
      // Some CLIs end the turn when a call is denied, so the final answer is never requested.
      if (error && !hasAllResults) assertFailure(outcome, 'permission_denied');
      else assert.equal(reply?.text ?? error, 'Finished.');
      const output = (resultsByRequest.at(-1) ?? []).map(({ text }) => text).join('\n');
      return { ...outcome, output, denied: (reply ?? error)?.denied ?? [] };
    },

    /** Starts a task at `full`. `cancel` aborts it, and asserts that it ends with `cancelled`. */
    startTask(prompt: string, runOptions?: RunOptions) {
      const controller = new AbortController();
      const task = runTask(prompt, { permissions: 'full', ...runOptions, signal: controller.signal });
      return {
        waitFor: (description: string, event: Promise<unknown>) => waitDuringTask(task, description, event),
        async cancel(): Promise<void> {
          controller.abort();
          assertFailure(await waitWithTimeout('the cancelled task to end', task), 'cancelled');
        },
      };
    },

    async assertTaskRejected(runOptions: RunOptions): Promise<void> {
      assertFailure(await runTask(script('dropped'), runOptions), 'no_match', 'invalid_input');
    },

    async withLease(permissions: RunOptions['permissions'], callback: (lease: ConformanceLease) => Promise<void>) {
      const lease = await runner.acquire({ cwd, permissions });
      await waitWithTimeout('the turns of a lease', callback(lease)).finally(() => lease.release());
    },

    assertSettingsUnchanged(): void {
      const expectedContents = Object.fromEntries(fileSnapshots);
      snapshotFiles([...fileSnapshots.keys()]);
      assert.deepEqual(Object.fromEntries(fileSnapshots), expectedContents, 'A settings file was changed.');
    },

    close: () => resources.disposeAsync(),
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}

/** Returns `error` as an outcome if it is an `LlmorchError`, and otherwise throws it. */
export function toFailedOutcome(error: unknown): { error: LlmorchError } {
  if (error instanceof LlmorchError) return { error };
  throw error;
}

/** Returns `label` with a random suffix. */
export function createUniqueToken(label: string): string {
  return `${label}_${randomBytes(6).toString('hex')}`;
}

export function readFileIfExists(path: string): string | undefined {
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}

/** Returns whether the raw body of any of `requests` contains `text`. */
export function requestsContain(requests: readonly ModelRequest[], text: string): boolean {
  return requests.some(({ raw }) => raw.includes(text));
}

/** Returns the `tokens` that occur in any of `requests`. */
export function findSentTokens(requests: readonly ModelRequest[], tokens: readonly string[]): string[] {
  return tokens.filter((token) => requestsContain(requests, token));
}

/** Concatenates the `text` events, and applies the `discard` events. */
export function getStreamedText(events: readonly TaskEvent[]): string {
  let text = '';
  for (const event of events) {
    if (event.type === 'text') text += event.text;
    if (event.type === 'discard') text = text.slice(0, text.length - event.length);
  }
  return text;
}

export function assertFailure({ reply, error }: Pick<TaskOutcome, 'reply' | 'error'>, ...codes: string[]): void {
  const actual = error ? `${error.code}: ${error.message}` : `the reply ${JSON.stringify(reply?.text)}`;
  assert.ok(error && codes.includes(error.code), `Expected ${codes.join(' or ')}, but got ${actual}`);
}

export function waitWithTimeout<Value>(description: string, promise: Promise<Value>): Promise<Value> {
  const timeout = Promise.withResolvers<never>();
  const timer = setTimeout(
    timeout.reject,
    TIMEOUT_MS,
    new Error(`Timed out after ${TIMEOUT_MS} ms waiting for ${description}.`),
  );
  return Promise.race([promise, timeout.promise]).finally(() => clearTimeout(timer));
}

/** Waits for `event`. Rejects immediately if `task` settles first. */
export async function waitDuringTask(task: Promise<TaskOutcome | Reply>, description: string, event: Promise<unknown>) {
  const earlyOutcome = await waitWithTimeout(description, Promise.race([task, event.then(() => undefined)]));
  if (!earlyOutcome) return;
  throw new Error(`The task ended before ${description}.`, {
    cause: 'error' in earlyOutcome ? earlyOutcome.error : undefined,
  });
}
