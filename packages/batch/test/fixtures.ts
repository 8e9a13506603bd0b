import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createOrchestrator, preference } from '@llmorch/orchestrator';
import {
  type Conversation,
  type ConversationSettings,
  LlmorchError,
  message,
  type Provider,
  type ToolCall,
  type Usage,
} from '@llmorch/protocol';
import { raceWithAbort } from '@llmorch/runtime';
import { onTestFinished } from 'vitest';
import type { Result } from '../src/index.ts';

export interface FakeTurn {
  prompt: string;
  cwd: string;
  /** Writes a file, and reports it as a tool call. */
  write(path: string, text: string): void;
  spend(usage: Usage): void;
  say(text: string): void;
}

/** Creates a provider that replies with the result of `onTurn` if it is a string, and otherwise echoes the prompt. */
export function createFakeProvider(
  name: string,
  onTurn: (turn: FakeTurn) => unknown = () => {},
  overrides: Partial<Provider> = {},
): Provider {
  function openConversation({ cwd }: ConversationSettings): Conversation {
    const effects: ToolCall[] = [];
    return {
      id: undefined,
      effects,
      close: async () => {},
      async turn({ prompt, signal, onEvent }) {
        const turn: FakeTurn = {
          prompt,
          cwd,
          write(path, text) {
            const tool: ToolCall = { id: String(effects.length), name: 'write', kind: 'edit', paths: [path] };
            effects.push(tool);
            onEvent?.({ type: 'tool_start', tool });
            writeFiles(cwd, { [path]: text });
          },
          spend: (usage) => onEvent?.({ type: 'usage', usage }),
          say: (text) => onEvent?.({ type: 'text', text }),
        };
        const reply = await raceWithAbort(Promise.resolve(onTurn(turn)), signal);
        return { text: typeof reply === 'string' ? reply : prompt, usage: {}, denied: [] };
      },
    };
  }
  return {
    name,
    adapter: name,
    capabilities: { vision: false, streaming: true, tools: true, resume: false, cost: true },
    metadata: {},
    maxConcurrent: 8,
    conversationsPerAgent: 1,
    objection: () => undefined,
    agentKey: () => '',
    diagnose: async () => ({ provider: name }),
    async start() {
      const ended = createDeferred();
      const resolveUndefined = async () => undefined;
      return {
        reusable: true,
        ended: ended.promise,
        open: async (settings) => openConversation(settings),
        ping: resolveUndefined,
        memory: resolveUndefined,
        stop: async () => ended.resolve(),
      };
    },
    ...overrides,
  };
}

export function createRunner(...providers: Provider[]) {
  const runner = createOrchestrator({ providers, selector: preference() });
  onTestFinished(() => runner.close());
  return runner;
}

export function createError(code: LlmorchError['code'], pauseMs?: number): LlmorchError {
  const retryAt = pauseMs === undefined ? undefined : new Date(Date.now() + pauseMs);
  return new LlmorchError(code, message('task.unexpected', { detail: code }), { retryAt });
}

export function createDeferred() {
  let resolve = () => {};
  const promise = new Promise<undefined>((resolvePromise) => {
    resolve = () => resolvePromise(undefined);
  });
  return { promise, resolve };
}

export function writeFiles(root: string, files: Record<string, string | Uint8Array>): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

export function createDirectory(files: Record<string, string | Uint8Array> = {}): string {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'batch-')));
  writeFiles(root, files);
  return root;
}

export const createResultsPath = () => join(createDirectory(), 'results.jsonl');
export const toJsonLines = (values: unknown[]) => values.map((value) => `${JSON.stringify(value)}\n`).join('');

export function readResults(file: string): Result[] {
  return readFileSync(file, 'utf8')
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}

export function runGit(cwd: string, ...args: string[]): string {
  return execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
    cwd,
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim();
}

export function createRepository(files: Record<string, string> = { 'a.txt': 'a' }): string {
  const root = createDirectory(files);
  runGit(root, 'init', '-b', 'main');
  runGit(root, 'add', '.');
  runGit(root, 'commit', '-m', 'Start');
  return root;
}

export const listBranches = (root: string) => runGit(root, 'branch', '--format=%(refname:short)').split('\n');
