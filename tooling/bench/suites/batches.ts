import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { codex } from '@llmorch/adapters-codex';
import { runBatch } from '@llmorch/batch';
import { createOrchestrator } from '@llmorch/orchestrator';
import { setUpFake, writeFiles } from '@llmorch/testkit';
import { execa, type ResultPromise } from 'execa';
import { findFreePort } from '../../free-port.ts';
import { llmorchBin } from '../contenders/llmorch.ts';
import { measureDuration } from '../measure.ts';
import { formatNumber, type Table } from '../table.ts';
import type { ScalingCase } from './scaling.ts';

const BATCH_ARGS = ['batch', 'tasks.jsonl', '--out', 'out.jsonl'];
const CSV_BATCH_ARGS = ['batch', 'tasks.csv', '--out', 'out.jsonl', '--prompt', '{{name}}'];

function setUpBatch(size: number, fields: object = {}) {
  const { options: fake, home: cwd } = setUpFake('codex');
  const options = { ...fake, maxConcurrent: 16 };
  const lines = Array.from({ length: size }, (_, id) => `${JSON.stringify({ id, prompt: `Task ${id}`, ...fields })}\n`);
  writeFiles(cwd, {
    'config.json': { providers: [{ adapter: 'codex', ...options }] },
    'tasks.jsonl': lines.join(''),
    'tasks.csv': `id;Name;Note\r\n${lines.map((_, id) => `${id};Task ${id};"one; ""two"""\r\n`).join('')}`,
    'no-ids.jsonl': lines.map((_, id) => `{"prompt":"Task ${id}"}\n`).join(''),
  });

  async function timeBatch(operation: () => unknown): Promise<number> {
    const durationMs = await measureDuration(operation);
    const results = readFileSync(join(cwd, 'out.jsonl'), 'utf8').trim().split('\n');
    const correctResults = results
      .map((line) => JSON.parse(line))
      .filter(({ id, text }) => text === `echo: Task ${id}`);
    assert.equal(correctResults.length, size);
    return durationMs;
  }
  const runLlmorch = (...args: string[]) => execa(llmorchBin, [...args, '--config', 'config.json'], { cwd });
  return { cwd, options, runLlmorch, timeBatch };
}

/** Waits until `server` writes `readyText` to `streamName`. Returns a disposable that kills the process. */
async function waitUntilReady(
  server: ResultPromise,
  streamName: 'stdout' | 'stderr',
  readyText: string,
): Promise<AsyncDisposable> {
  const ready = new Promise((resolve) =>
    server[streamName]?.on('data', (chunk) => chunk.includes(readyText) && resolve(chunk)),
  );
  await Promise.race([server, ready]);
  return { [Symbol.asyncDispose]: async () => void (await Promise.allSettled([server.kill(), server])) };
}

/** Measures the CLI's CPU time and peak memory until the first of `size` tasks completes. Linux only. */
export async function benchmarkLongTaskFile(size = 1_000_000): Promise<Table> {
  const { cwd, runLlmorch } = setUpBatch(size);
  const files = {
    'JSON lines': BATCH_ARGS,
    'JSON lines without ids': BATCH_ARGS.with(1, 'no-ids.jsonl'),
    CSV: CSV_BATCH_ARGS,
  };
  const rows = [[`${formatNumber(size)} tasks`, 'CPU seconds', 'Peak memory, MB']];
  for (const [name, args] of Object.entries(files)) {
    rmSync(join(cwd, 'out.jsonl'), { force: true });
    const batch = runLlmorch(...args, '--locale', 'en');
    await using _running = await waitUntilReady(batch, 'stderr', 'done by');
    const [stat = '', status = ''] = ['stat', 'status'].map((file) =>
      readFileSync(`/proc/${batch.pid}/${file}`, 'utf8'),
    );
    const [user = NaN, system = NaN] = stat.split(' ').slice(13, 15).map(Number);
    rows.push([
      name,
      ((user + system) / 100).toFixed(1),
      formatNumber(Number(/VmHWM:\s+(\d+)/.exec(status)?.[1]) / 1024),
    ]);
  }
  return rows;
}

const createReportCase = (operation: string, ...flags: string[]): ScalingCase => ({
  label: operation,
  size: 1000,
  sampleCount: 1,
  async measureAtSize(size) {
    const { runLlmorch, timeBatch } = setUpBatch(size);
    await timeBatch(() => runLlmorch(...BATCH_ARGS));
    return measureDuration(() => runLlmorch('report', 'out.jsonl', ...flags));
  },
});

export const batchCases: ScalingCase[] = [
  {
    label: '`runBatch`, N tasks',
    size: 10_000,
    sampleCount: 1,
    async measureAtSize(size) {
      const { cwd, options, timeBatch } = setUpBatch(size);
      await using runner = createOrchestrator({ providers: [codex(options)] });
      return await timeBatch(() => runBatch({ runner, tasks: join(cwd, 'tasks.jsonl'), out: join(cwd, 'out.jsonl') }));
    },
  },
  {
    label: '`llmorch batch`, N tasks',
    size: 10_000,
    sampleCount: 1,
    measureAtSize(size) {
      const { runLlmorch, timeBatch } = setUpBatch(size);
      return timeBatch(() => runLlmorch(...BATCH_ARGS));
    },
  },
  {
    label: '`llmorch batch`, a CSV of N rows and a template',
    size: 10_000,
    sampleCount: 1,
    measureAtSize(size) {
      const { runLlmorch, timeBatch } = setUpBatch(size);
      return timeBatch(() => runLlmorch(...CSV_BATCH_ARGS));
    },
  },
  createReportCase('`llmorch report`, N tasks'),
  createReportCase('`llmorch report --html`, N tasks', '--html', 'report.html'),
  {
    label: '`llmorch batch --worktree`, N tasks in a repository of 100 files',
    size: 30,
    sampleCount: 1,
    measureAtSize(size) {
      const { cwd, runLlmorch, timeBatch } = setUpBatch(size, { cwd: 'repository', permissions: 'edit' });
      const repository = join(cwd, 'repository');
      writeFiles(repository, Object.fromEntries(Array.from({ length: 100 }, (_, name) => [name, `${name}\n`])));
      const runGit = (...args: string[]) => execFileSync('git', args, { cwd: repository, stdio: 'ignore' });
      runGit('init');
      runGit('add', '.');
      runGit('-c', 'user.name=bench', '-c', 'user.email=bench@localhost', 'commit', '--no-gpg-sign', '-m', 'Start');
      return timeBatch(() => runLlmorch(...BATCH_ARGS, '--worktree'));
    },
  },
  {
    label: '`llmorch batch --queue`, N tasks on one worker',
    size: 1000,
    sampleCount: 1,
    async measureAtSize(size) {
      const { cwd, runLlmorch, timeBatch } = setUpBatch(size);
      const port = String(await findFreePort());
      const redis = execa('redis-server', ['--bind', '127.0.0.1', '--port', port, '--appendonly', 'yes'], { cwd });
      const queueArgs = ['--queue', `redis://127.0.0.1:${port}`];
      await using _redis = await waitUntilReady(redis, 'stdout', 'Ready to accept');
      await using _worker = await waitUntilReady(
        runLlmorch('worker', '--locale', 'en', ...queueArgs),
        'stderr',
        'Serving',
      );
      return await timeBatch(() => runLlmorch(...BATCH_ARGS, ...queueArgs));
    },
  },
];
