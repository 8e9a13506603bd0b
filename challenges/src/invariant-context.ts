import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { type PipeOptions, pipe } from '@llmorch/adapters-pipe';
import { createOrchestrator, LlmorchError, type OrchestratorOptions, type Reply } from '@llmorch/orchestrator';

/** Invariant checks by name. A check throws an `AssertionError` if its invariant is violated. */
export type Invariants = Record<string, (context: InvariantContext) => Promise<void> | void>;

const getScriptPath = (name: string) => join(import.meta.dirname, '../programs', `${name}.js`);

/** The temp directory and processes of one invariant. `cleanUp` removes them. */
export class InvariantContext {
  readonly directory = realpathSync(mkdtempSync(join(tmpdir(), 'invariant-')));
  readonly #cleanupCallbacks: (() => unknown)[] = [];

  defer(callback: () => unknown): void {
    this.#cleanupCallbacks.unshift(callback);
  }

  /** Creates an orchestrator with one single-slot `programs/agent.js` provider per entry in `providerOptions`. */
  createOrchestrator(providerOptions: Partial<PipeOptions>[] = [{}], options: Partial<OrchestratorOptions> = {}) {
    const defaultOptions = {
      command: 'node',
      args: [getScriptPath('agent')],
      allowedBinaries: ['node'],
      maxConcurrent: 1,
    };
    const providers = providerOptions.map((overrides) => pipe({ ...defaultOptions, supports: ['cwd'], ...overrides }));
    const orchestrator = createOrchestrator({ providers, ...options });
    this.defer(() => orchestrator.close());
    return orchestrator;
  }

  spawnProcess(file: string, ...args: string[]) {
    const child = spawn(file, args, { stdio: ['pipe', 'pipe', 'inherit'] });
    const exited = once(child, 'exit');
    const killProcess = async () => {
      child.kill('SIGKILL');
      await exited;
    };
    this.defer(killProcess);
    return { stdin: child.stdin, stdout: child.stdout, killProcess };
  }

  /** Starts the script `name` in `programs/`, and waits for its first line of stdout. */
  async startScript(name: string, ...args: string[]) {
    const { stdout, killProcess } = this.spawnProcess(process.execPath, getScriptPath(name), ...args);
    for await (const line of createInterface(stdout)) return { line, killProcess };
    throw new Error(`The script ${name} closed stdout before printing its first line.`);
  }

  async cleanUp(): Promise<void> {
    for (const callback of this.#cleanupCallbacks) await callback();
    rmSync(this.directory, { recursive: true, force: true });
  }
}

/** Returns the error code that `promise` rejects with, or `ok` if it resolves. */
export function getOutcomeCode(promise: Promise<unknown>): Promise<string> {
  return promise.then(() => 'ok', toErrorCode);
}

/** Returns the name of the provider that answered `task`, or the error code if it failed. */
export function getProviderOrErrorCode(task: Promise<Reply>): Promise<string> {
  return task.then(({ provider }) => provider, toErrorCode);
}

function toErrorCode(error: unknown): string {
  if (error instanceof LlmorchError) return error.code;
  throw error;
}
