import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Progress, Work } from '@llmorch/jobs';
import type { Provider } from '@llmorch/protocol';
import { Queue } from 'bullmq';
import { onTestFinished } from 'vitest';
import { findFreePort } from '../../../tooling/free-port.ts';
import { createDirectory, createRunner } from '../../batch/test/fixtures.ts';
import { type CapsOptions, openQueue, startWorker } from '../src/index.ts';

/** Starts a redis-server on loopback, which is stopped after the test. Resolves with its URL. */
async function startRedis(): Promise<string> {
  const port = await findFreePort();
  const args = ['--port', String(port), '--bind', '127.0.0.1', '--dir', createDirectory(), '--save', ''];
  const server = spawn('redis-server', args, { stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void server.kill('SIGKILL'));
  let output = '';
  await new Promise<void>((resolve, reject) => {
    server.stdout.on('data', (chunk) => {
      output += chunk;
      if (output.includes('Ready to accept connections')) resolve();
    });
    once(server, 'exit').then(() => reject(new Error(`redis-server exited: ${output}`)), reject);
  });
  return `redis://127.0.0.1:${port}`;
}

export async function setUpQueue() {
  const [url, base] = [await startRedis(), createDirectory()];
  const queue = await openQueue({ url });
  const rawQueue = new Queue('llmorch', { connection: { url } });
  onTestFinished(async () => void (await Promise.all([queue.close(), rawQueue.close()])));
  const reports: Progress[] = [];
  const work: Work = {
    key: { task: '0123456789abcdef', run: 'run' },
    id: 'task',
    task: { prompt: 'hello' },
    base,
    trace: { usage: {} },
    metered: [],
  };
  return {
    url,
    base,
    queue,
    /** BullMQ's own client, to read and write jobs as another release does. */
    rawQueue,
    reports,
    /** Submits a task as the job `run`. */
    submitTask: (overrides: Partial<Work> = {}, signal = new AbortController().signal) =>
      queue.execute({ ...work, ...overrides }, signal, async (progress) => void reports.push(progress)),
    async addWorker(provider: Provider, caps?: CapsOptions) {
      const worker = await startWorker({ url, runner: createRunner(provider), caps });
      onTestFinished(() => worker.close({ cancel: true }));
      return worker;
    },
  };
}
