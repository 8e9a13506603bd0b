import { randomUUID } from 'node:crypto';
import { createMasker, type Provider, type ToolCall } from '@llmorch/protocol';
import { createRunner, writeFiles } from '../../batch/test/fixtures.ts';
import { createMemoryProvider, type ScriptedTurn } from '../../pool/test/memory-provider.ts';
import { runShell } from '../../workspace/test/fixtures.ts';
import { type Checkpoint, createLocalExecutor, type LogEntry, type Progress, type Task } from '../src/index.ts';

export { createError } from '../../pool/test/memory-provider.ts';
export { createDirectory, createRepository, readBlob, runGit, runShell } from '../../workspace/test/fixtures.ts';

/** Only the conversation's masker has this secret. */
export const AGENT_SECRET = 'known-to-the-agent-alone';

export interface AgentActions extends ScriptedTurn {
  cwd: string;
  write(files: Record<string, string>): void;
  /** Runs a shell script, reported as a command with side effects. */
  run(script: string): string;
  /** Reports a denied request to write `path`. */
  denyWrite(path: string): void;
}

/** Creates an in-process provider that supports every option and `resume`. */
export function createAgent(act: (turn: AgentActions) => unknown, name = 'a'): Provider {
  const denied: ToolCall[] = [];
  const provider = createMemoryProvider(name, {
    honours: ['resume', 'allowNetwork', 'allowRead', 'allowWrite', 'passEnv', 'tools', 'onPermission'],
    async onTurn(turn) {
      const { cwd } = turn.settings;
      const answer = await act({
        ...turn,
        cwd,
        write(files) {
          for (const path of Object.keys(files)) turn.edit(path);
          writeFiles(cwd, files);
        },
        run(command) {
          const [tool, output] = [{ id: 'c', name: 'Bash', kind: 'command', command } as const, runShell(cwd, command)];
          turn.emit({ type: 'tool_start', tool });
          turn.emit({ type: 'tool_end', tool, ok: true, output });
          return output;
        },
        denyWrite(path) {
          const tool: ToolCall = { id: 'r', name: 'Write', kind: 'edit', paths: [path] };
          denied.push(tool);
          turn.emit({ type: 'permission', tool, allowed: false });
        },
      });
      return typeof answer === 'string' ? answer : 'Done.';
    },
  });
  return {
    ...provider,
    async start(...args) {
      const started = await provider.start(...args);
      const open = started.open.bind(started);
      started.open = async (settings) => {
        const { turn, ...rest } = await open(settings);
        const id = settings.resume ?? randomUUID();
        return {
          ...rest,
          id,
          masker: createMasker([AGENT_SECRET]),
          turn: async (request) => ({ ...(await turn(request)), denied: denied.splice(0) }),
        };
      };
      return started;
    },
  };
}

interface RunTaskOptions {
  trace?: Checkpoint;
  signal?: AbortSignal;
  /** Closes the runner while the task runs. */
  closeWhen?: Promise<unknown>;
}

/** Checks and runs one task, which by default may edit a worktree. */
export async function runTask(line: Partial<Task>, providers: Provider | Provider[], options: RunTaskOptions = {}) {
  const { trace = { usage: {} }, signal = new AbortController().signal } = options;
  const task: Task = { prompt: 'Change it', permissions: 'edit', worktree: true, ...line };
  const [log, progress]: [LogEntry[], Progress[]] = [[], []];
  const runner = createRunner(...[providers].flat());
  void options.closeWhen?.then(() => runner.close());
  await using executor = createLocalExecutor(runner);
  await executor.check(task, '/');
  const work = { key: { task: 'k', run: 'k' }, id: 't', task, base: '/', trace, metered: [] };
  const result = await executor.execute(work, signal, async (update) => void progress.push(update), {
    onLog: (entry) => log.push(entry),
  });
  const resume = result.ok ? result.conversationId : result.error.conversationId;
  return { result, resume, log, progress };
}
