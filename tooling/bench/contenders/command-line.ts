import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { type CliSetup, writeFiles } from '@llmorch/testkit';
import { pinnedBin } from '../../pinned.ts';
import type { Contender } from '../harness.ts';
import { getPeerPath } from '../peers.ts';

export interface CommandLine {
  readonly file: string;
  readonly args: readonly string[];
  readonly env: NodeJS.ProcessEnv;
}

/** A CLI with the fastest settings that still load project context and persist sessions. */
export interface TunedCli extends CommandLine {
  /** Arguments that precede the prompt in a one-shot invocation. */
  readonly oneShotArgs: readonly string[];
  /** Arguments that start the CLI in its persistent server mode. */
  readonly serverArgs: readonly string[];
}

/** The same tools that llmorch enables, because each tool definition increases the request size. */
export const CLAUDE_TOOLS = [
  'Agent',
  'Bash',
  'Read',
  'Glob',
  'Grep',
  'Edit',
  'Write',
  'NotebookEdit',
  'WebFetch',
  'WebSearch',
];
const STREAM_JSON = ['-p', '--input-format=stream-json', '--output-format=stream-json', '--verbose'];

export function createTunedCli(name: string, { home, options: { env, model = '' } }: CliSetup): TunedCli {
  const NODE_COMPILE_CACHE = join(home, 'compile-cache');
  switch (name) {
    case 'claude-code':
      return {
        file: join(pinnedBin, 'claude'),
        env,
        args: [`--tools=${CLAUDE_TOOLS}`],
        oneShotArgs: ['-p'],
        serverArgs: STREAM_JSON,
      };
    case 'codex': {
      const args = ['-c', 'features.shell_snapshot=false', '-c', 'thread_unload_delay_secs=0'];
      return {
        file: findNativeCodex(),
        env,
        args,
        oneShotArgs: ['exec', '--skip-git-repo-check'],
        serverArgs: ['app-server'],
      };
    }
    case 'gemini': {
      const extraEnv = { NODE_COMPILE_CACHE, GEMINI_CLI_NO_RELAUNCH: 'true', GEMINI_CLI_TRUST_WORKSPACE: 'true' };
      return {
        file: 'gemini',
        env: { ...env, ...extraEnv },
        args: ['-m', model],
        oneShotArgs: ['-p'],
        serverArgs: ['--acp'],
      };
    }
    case 'qwen-code': {
      const memory = { enableManagedAutoMemory: false, enableManagedAutoDream: false, enableAutoSkill: false };
      const [path] = writeFiles(home, {
        'fast.json': { $version: 4, memory, ui: { enableFollowupSuggestions: false } },
      });
      const extraEnv = { NODE_COMPILE_CACHE, QWEN_CODE_NO_RELAUNCH: 'true', QWEN_CODE_SYSTEM_SETTINGS_PATH: path };
      return { file: 'qwen', env: { ...env, ...extraEnv }, args: [], oneShotArgs: ['-p'], serverArgs: ['--acp'] };
    }
    default: {
      const OPENCODE_CONFIG_CONTENT = JSON.stringify({ snapshot: false, agent: { title: { disable: true } } });
      const extraEnv = { OPENCODE_CONFIG_CONTENT, OPENCODE_PURE: '1' };
      return { file: 'opencode', env: { ...env, ...extraEnv }, args: [], oneShotArgs: ['run'], serverArgs: ['acp'] };
    }
  }
}

/** Returns the path of the native executable that the npm package's Node launcher spawns. */
function findNativeCodex(): string {
  const vendor = join(pinnedBin, `../@openai/codex-${process.platform}-${process.arch}/vendor`);
  return join(vendor, String(readdirSync(vendor)), 'bin/codex');
}

export async function readCommandOutput(
  { file, args, env }: CommandLine,
  cwd: string,
  timeout = 300_000,
): Promise<string> {
  const execution = promisify(execFile)(file, args, { cwd, env: { ...env, PWD: cwd }, timeout, maxBuffer: Infinity });
  execution.child.stdin?.end();
  return (await execution).stdout;
}

export function createOneShotClient(cli: TunedCli): Contender {
  return {
    runPrompt: (prompt, cwd) => readCommandOutput({ ...cli, args: [...cli.args, ...cli.oneShotArgs, prompt] }, cwd),
  };
}

export function createAcpxClient({ file, args, serverArgs, env }: TunedCli): Contender {
  const agentArgs = ['--agent', [file, ...args, ...serverArgs].join(' '), '--format', 'quiet'];
  return {
    runPrompt: (prompt, cwd) =>
      readCommandOutput({ file: getPeerPath('.bin/acpx'), args: [...agentArgs, 'exec', prompt], env }, cwd),
  };
}
