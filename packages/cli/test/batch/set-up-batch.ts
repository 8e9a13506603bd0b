import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Task } from '@llmorch/batch';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { createDirectory, readResults, toJsonLines } from '../../../batch/test/fixtures.ts';
import { bin } from '../command-line.ts';

export const createNumberedTasks = (count: number, text = 'task'): Task[] =>
  Array.from({ length: count }, (_, id) => ({ id, prompt: `${text} ${id}` }));

/** Creates a temp directory with a task file and a config that uses `agent.js`. */
export function setUpBatch(tasks: Task[], { delayMs = 0, worker = {} } = {}) {
  const root = createDirectory({ 'tasks.jsonl': toJsonLines(tasks), log: '' });
  const env = { LOG: join(root, 'log'), GATE: join(root, 'gate'), DELAY_MS: String(delayMs) };
  const agent = {
    adapter: 'pipe',
    command: 'node',
    args: [join(import.meta.dirname, 'agent.js')],
    supports: ['cwd'],
    writable: [root],
    maxConcurrent: 2,
    env,
  };
  writeFileSync(join(root, 'config.json'), JSON.stringify({ allowedBinaries: ['node'], providers: [agent], worker }));

  /** Spawns the CLI. `launcher` is a command prefix, such as `nohup`. */
  function spawnCli(args: string[], launcher: string[] = []) {
    const [file = '', ...spawnArgs] = [...launcher, process.execPath, bin, ...args, '--config', 'config.json'];
    const child = execa(file, spawnArgs, { cwd: root, reject: false });
    let stderr = '';
    child.stderr.on('data', (chunk) => {
      stderr += chunk;
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    return Object.assign(child, { getStderr: () => stderr });
  }

  return {
    root,
    spawnCli,
    spawnBatch: (...flags: string[]) => spawnCli(['batch', 'tasks.jsonl', '--out', 'out.jsonl', ...flags]),
    getResults: () => readResults(join(root, 'out.jsonl')),
    readPrompts: () => readFileSync(env.LOG, 'utf8').split('\n').slice(0, -1),
    openGate: () => writeFileSync(env.GATE, ''),
  };
}

export function getExpectedResults(tasks: Task[]) {
  return tasks.map(({ id, prompt }) => ({ id, ok: true, text: prompt.toUpperCase() }));
}

export const sortById = <T extends { id: string | number }>(results: T[]) =>
  results.toSorted((a, b) => Number(a.id) - Number(b.id));
