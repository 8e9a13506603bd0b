import { findBinary, runCommand, withoutSecrets } from '@llmorch/process';
import { isResourceError, LlmorchError } from '@llmorch/protocol';
import { message } from './messages.ts';

// Variables that select a repository. A batch that is started from a git hook or alias inherits them.
const LOCATION_VARIABLE =
  /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|PREFIX|NAMESPACE)$/;

const SETTINGS = [
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'core.alternateRefsCommand=',
  'submodule.recurse=false',
  // Other values would hide a change, or make the private index depend on the user's.
  'core.ignoreStat=false',
  'core.checkStat=default',
  'core.trustctime=true',
  'core.splitIndex=false',
  'core.untrackedCache=false',
  'index.sparse=false',
  'core.safecrlf=false',
  // A result refers to the written objects, so they must survive a power failure too.
  'core.fsync=loose-object,reference',
  'core.filesRefLockTimeout=10000',
  'core.packedRefsTimeout=10000',
];

export interface GitOptions {
  input?: string;
  env?: Record<string, string>;
  /** `NAME=VALUE` entries for `git -c`. */
  settings?: readonly string[];
  /** `latin1` preserves the bytes of file names. */
  encoding?: 'utf8' | 'latin1';
  /** The approximate maximum of stdout, in bytes. The rest is dropped. */
  limit?: number;
  signal?: AbortSignal;
}

/** Runs git, and resolves with stdout without its final newline. */
export type Git = (args: string[], options?: GitOptions) => Promise<string>;

/** Returns `variables` without those that would make git use another repository than that of its cwd. */
export function removeGitLocationVariables(variables: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(variables).filter(([name]) => !LOCATION_VARIABLE.test(name)));
}

/** Returns a function that runs git in `cwd`, with hooks disabled. */
export function createGit(cwd: string): Git {
  const inherited = removeGitLocationVariables(withoutSecrets(process.env));
  const file = findBinary('git', process.env.PATH)?.path;
  if (!file) throw new LlmorchError('not_installed', message('batch.noGit'));
  return async (args, { input, env, settings = [], encoding, limit = Infinity, signal } = {}) => {
    const stdout: Buffer[] = [];
    let size = 0;
    const { code, output } = await runCommand({
      file,
      args: ['-C', cwd, ...[...SETTINGS, ...settings].flatMap((setting) => ['-c', setting]), ...args],
      cwd: '/',
      env: { ...inherited, GIT_OPTIONAL_LOCKS: '0', GIT_TERMINAL_PROMPT: '0', LANGUAGE: 'en', ...env },
      input,
      signal,
      onStdout(chunk) {
        if (size <= limit) stdout.push(chunk);
        size += chunk.length;
      },
    });
    if (code === 0) return Buffer.concat(stdout).toString(encoding).replace(/\n$/, '');
    const errorMessage = message('batch.gitFailed', { command: args.join(' '), folder: cwd, output: output.trim() });
    // Without an exit code git was killed, as by the OOM killer, so `tryGit` must not take it for a negative answer.
    const errorCode = code === null || isResourceError(output) ? 'internal' : 'invalid_input';
    throw new LlmorchError(errorCode, errorMessage, { reason: 'git_failed', exitCode: code ?? undefined });
  };
}

/** Returns `git` with `env` and `settings` added to every call. */
export function extendGit(git: Git, { env, settings = [] }: Pick<GitOptions, 'env' | 'settings'>): Git {
  return (args, options = {}) =>
    git(args, { ...options, env: { ...env, ...options.env }, settings: [...settings, ...(options.settings ?? [])] });
}

/** Resolves with `undefined` if git exits with an error, as for a missing branch. Resource errors still reject. */
export function tryGit<T>(command: Promise<T>): Promise<T | undefined> {
  return command.catch((error) => {
    if (error.reason !== 'git_failed' || error.code === 'internal') throw error;
    return undefined;
  });
}

/** Runs a command with `-z` output, and returns its entries as latin1 strings. */
export async function runGitList(git: Git, args: string[], options?: GitOptions): Promise<string[]> {
  return (await git(args, { ...options, encoding: 'latin1' })).split('\0').slice(0, -1);
}
