import { realpathSync } from 'node:fs';
import { basename, isAbsolute, resolve } from 'node:path';
import { needsVerifySandbox } from '@llmorch/permissions';
import { findBinary, runCommand, withoutSecrets } from '@llmorch/process';
import {
  createInputError,
  type DeniedPaths,
  defaultTimeouts,
  formatDuration,
  isResourceError,
  LlmorchError,
  type Message,
  type Runner,
  toTimeouts,
} from '@llmorch/protocol';
import { tryRealPath } from '@llmorch/runtime';
import { createPolicy, findSandbox, type Sandbox } from '@llmorch/sandbox';
import { removeGitLocationVariables } from '@llmorch/workspace';
import { message } from '../messages.ts';
import type { JobTask } from '../task.ts';
import type { JobContext } from './job-context.ts';

const MAX_LISTED_VARIABLES = 10;

/** `argv` is the command as the task specifies it. `file` and `args` are what is spawned. */
function resolveCommand(role: 'setup' | 'verify', argv: string[], cwd: string) {
  const [program = '', ...args] = argv;
  return { role, argv, file: findExecutable(program, cwd), args, cwd };
}

/** Resolves a bare name on PATH, and any other `program` relative to `cwd`. */
export function findExecutable(program: string, cwd: string): string {
  const binary = findBinary(isBareName(program) ? program : resolve(cwd, program), process.env.PATH);
  if (!binary) throw createInputError(message('batch.noProgram', { program }));
  return binary.path;
}

export function isBareName(program: string): boolean {
  return basename(program) === program;
}

/** Returns the sandbox for `verify`, if `task` needs one. Throws below `full` if none is available. */
export async function findVerifySandbox(
  runner: Runner,
  task: JobTask,
  denied?: DeniedPaths,
): Promise<Sandbox | undefined> {
  if (!needsVerifySandbox(task, denied)) return undefined;
  const sandbox = await findSandbox({}, ...runner.providers.map(({ sandboxSearch }) => sandboxSearch));
  if (sandbox.available) return sandbox;
  if (task.permissions === 'full') return undefined;
  throw createInputError(message('job.noSandbox', { reason: sandbox.reason }));
}

/** Runs `setup` with the user's privileges, and throws if it fails. */
export async function runSetup(job: JobContext, argv: string[], cwd: string): Promise<void> {
  const { failure, output } = await runTaskCommand(job, resolveCommand('setup', argv, cwd));
  if (!failure) return;
  const first = message('batch.setupFailed', { complaint: failure });
  if (isResourceError(output.slice(-1000))) throw new LlmorchError('internal', first);
  const second = describeRemovedVariables(job.work.task, output);
  throw createInputError(second ? message('job.twoLines', { first, second }) : first);
}

/** Runs `verify` under the task's path policy, with network access. Returns its failure, if any. */
export async function runVerify(
  job: JobContext,
  argv: string[],
  directory: string,
  denied?: DeniedPaths,
): Promise<Message | undefined> {
  const { permissions = 'read', allowRead, allowWrite } = job.work.task;
  const cwd = realpathSync(directory);
  const command = resolveCommand('verify', argv, cwd);
  const { file, args } = command;
  const sandbox = await findVerifySandbox(job.runner, job.work.task, denied);
  if (!sandbox) return (await runTaskCommand(job, command)).failure;
  const toRealPaths = (paths: string[] = []) => paths.flatMap((path) => tryRealPath(resolve(cwd, path)) ?? []);
  const grants = { allowRead: toRealPaths(allowRead), allowWrite: toRealPaths(allowWrite) };
  await using policy = createPolicy({ cwd, permissions, ...grants, ...denied });
  const readable = isAbsolute(argv[0] ?? '') && !policy.mayWrite(file) ? toRealPaths([file]) : [];
  const confinement = await sandbox.confine(policy, { network: true, readable });
  return (await runTaskCommand(job, { ...command, ...confinement.argv(file, args) })).failure;
}

/** Runs a command with the task's `tool` timeout, and logs its outcome. */
async function runTaskCommand(
  { work, signal, tracker, recorder }: JobContext,
  { role, argv, ...spawnOptions }: ReturnType<typeof resolveCommand>,
): Promise<{ output: string; failure?: Message }> {
  const command = argv.join(' ');
  const { tool: timeoutMs = defaultTimeouts.tool } = toTimeouts(work.task.timeouts);
  const timeoutSignals = timeoutMs < Infinity ? [AbortSignal.timeout(Math.ceil(timeoutMs))] : [];
  const env = { ...removeGitLocationVariables(withoutSecrets(process.env, work.task.passEnv)), PWD: spawnOptions.cwd };
  tracker.setActivity(command);
  const exit = await runCommand({ ...spawnOptions, env, signal: AbortSignal.any([signal, ...timeoutSignals]) })
    .catch((error) => {
      if (signal.aborted || !timeoutSignals[0]?.aborted) throw error;
    })
    .finally(() => tracker.setActivity(undefined));
  const [status, output] = exit ? [String(exit.code ?? exit.signal), exit.output.trim()] : ['timeout', ''];
  recorder.add({ type: 'command', role, command, ok: status === '0', status, output });
  if (!exit) return { output, failure: message('batch.commandOverdue', { command, limit: formatDuration(timeoutMs) }) };
  return { output, failure: exit.code === 0 ? undefined : message('batch.commandFailed', { command, status, output }) };
}

/** Lists the secret variables that a failed command did not receive: those in its `output`, or else all. */
function describeRemovedVariables({ passEnv }: JobTask, output: string): Message | undefined {
  const passed = withoutSecrets(process.env, passEnv);
  const removed = Object.keys(process.env).filter((name) => !(name in passed) && !name.startsWith('GIT_CONFIG_'));
  const mentioned = removed.filter((name) => output.includes(name));
  const names = mentioned.length > 0 ? mentioned : removed;
  if (names.length > MAX_LISTED_VARIABLES) names.splice(MAX_LISTED_VARIABLES, Infinity, '…');
  return names.length > 0 ? message('job.withheld', { names: names.join(', ') }) : undefined;
}
