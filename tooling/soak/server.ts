import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient, type ServerEvent, type TaskResult } from '@llmorch/server/client';
import { acts, setUpFake } from '@llmorch/testkit';
import { markProcesses } from '../survivors.ts';
import { createRandomInt } from './random.ts';
import { startServerProcess } from './server-process.ts';
import type { SoakCheck } from './soak.ts';

const MAX_HEAP_GROWTH_MB = 5;
const RETRY_TIMEOUT_MS = 180_000;

/** Runs clients that randomly disconnect and reconnect, against a server that is killed twice. */
export async function runServerSoak(taskCount: number, clientCount: number, seed: string): Promise<SoakCheck[]> {
  const markedProcesses = markProcesses();
  const providers = ['claude-code', 'codex'].map((adapter) => {
    const { options } = setUpFake(adapter === 'codex' ? 'codex' : 'claude-code');
    return { adapter, ...options, env: { ...options.env, ...markedProcesses.env } };
  });
  const server = await startServerProcess(providers);
  const client = createClient({ address: server.socket });
  const results = new Map<string, TaskResult>();
  const counts = { events: 0, disconnects: 0, gaps: 0, misnumbered: 0, wrong: 0, interrupted: 0, kills: 0 };
  const heapSamples: number[] = [];

  async function runTask(taskIndex: number): Promise<void> {
    const chunks = ['The answer ', 'to task ', `${taskIndex}.`];
    // Some tasks are slow, so that others queue and each kill affects tasks in every state.
    const wait = createRandomInt(seed, taskIndex)(20) === 0 ? 100 : 1;
    const prompt = acts(...chunks.flatMap((chunk) => [{ wait }, chunk]));
    const id = await retryUntilTimeout(() => client.submit({ prompt }, { idempotencyKey: `${taskIndex}` }));
    let [lastEventId, text, isContiguous] = [0, '', true];
    await retryUntilTimeout(async () => {
      for await (const [eventId, event] of readEvents(server.socket, id, lastEventId)) {
        // The event sequence is lost only after a kill, in which case the result does not have the next id.
        const increment = event.type === 'gap' ? (event.count ?? 0) : 1;
        if (
          eventId !== lastEventId + increment &&
          !(event.type === 'result' && !isContiguous && isInterrupted(event.result))
        )
          counts.misnumbered++;
        lastEventId = eventId;
        counts.events++;
        if (event.type === 'result') return results.set(id, event.result);
        if (event.type === 'text') text += event.text;
        if (event.type === 'gap') [isContiguous, counts.gaps] = [false, counts.gaps + 1];
        else if (createRandomInt(`${seed} ${eventId}`, taskIndex)(4) === 0) {
          counts.disconnects++;
          break;
        }
      }
      throw new Error(`The events of ${id} ended with no result.`);
    });
    const [result, answer] = [results.get(id), chunks.join('')];
    if (result && isInterrupted(result)) counts.interrupted++;
    else if (!result?.ok || result.text !== answer || (isContiguous ? text !== answer : !answer.startsWith(text)))
      counts.wrong++;
  }

  let nextIndex = 0;
  async function runClient(): Promise<void> {
    while (nextIndex < taskCount) {
      const taskIndex = nextIndex++;
      if (taskIndex === Math.floor(taskCount * 0.15) || taskIndex === Math.floor(taskCount * 0.3)) {
        // This task never finishes, so each kill interrupts at least one task.
        const blockedTaskId = await retryUntilTimeout(() => client.submit({ prompt: acts({ wait: 'forever' }) }));
        await server.killAndRestart();
        const view = await client.get(blockedTaskId);
        if (view.state === 'done' && isInterrupted(view)) counts.kills++;
      }
      if (taskIndex === Math.floor(taskCount * 0.65) || taskIndex === taskCount - 1)
        heapSamples.push(await server.getHeapMegabytes());
      await runTask(taskIndex);
    }
  }

  let [persistedCount, exitCode] = [0, null as number | null];
  try {
    await Promise.all(Array.from({ length: clientCount }, runClient));
    for (const [id, { ok }] of results) {
      const view = await client.get(id);
      if (view.state === 'done' && view.ok === ok) persistedCount++;
    }
  } finally {
    exitCode = await server.stop();
  }
  const [[firstHeap = 0, lastHeap = Infinity], orphanCount] = [heapSamples, markedProcesses.listProcesses().length];
  return [
    {
      description: 'no event is lost or duplicated without a gap event',
      passed: counts.misnumbered === 0 && counts.disconnects > 0,
      actual: `${counts.misnumbered} of ${counts.events}, with ${counts.disconnects} disconnects and ${counts.gaps} gaps`,
    },
    {
      description: 'each task receives the expected response, unless a kill interrupted it',
      passed: counts.wrong === 0 && counts.kills === 2 && counts.interrupted <= counts.kills * clientCount,
      actual: `${counts.wrong} wrong, ${counts.interrupted} interrupted by ${counts.kills} kills`,
    },
    {
      description: 'each accepted task has a persistent final state',
      passed: persistedCount === taskCount,
      actual: `${persistedCount} of ${taskCount}`,
    },
    {
      description: `the server's heap grows by under ${MAX_HEAP_GROWTH_MB} MB over the last third`,
      passed: lastHeap - firstHeap < MAX_HEAP_GROWTH_MB,
      actual: `${firstHeap.toFixed(1)} MB, then ${lastHeap.toFixed(1)} MB`,
    },
    {
      description: 'the server exits cleanly on SIGTERM',
      passed: exitCode === 0 && orphanCount === 0,
      actual: `exit code ${exitCode}, ${orphanCount} orphan processes`,
    },
  ];
}

const isInterrupted = (result: TaskResult) => !result.ok && result.error.reason === 'killed';

async function retryUntilTimeout<Value>(operation: () => Promise<Value>): Promise<Value> {
  for (const deadline = Date.now() + RETRY_TIMEOUT_MS; ; await sleep(20)) {
    try {
      return await operation();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Uses `node:http` directly, because the client does not expose the event ids under test. */
async function* readEvents(socketPath: string, id: string, lastEventId: number): AsyncIterable<[number, ServerEvent]> {
  const clientRequest = request({
    socketPath,
    path: `/v1/tasks/${id}/events`,
    headers: { 'last-event-id': lastEventId },
  });
  const [response] = (await once(clientRequest.on('error', () => {}).end(), 'response')) as [IncomingMessage];
  let remainder = '';
  for await (const chunk of response.setEncoding('utf8')) {
    const blocks = (remainder + chunk).split('\n\n');
    remainder = blocks.pop() ?? '';
    for (const block of blocks) {
      const [data, eventId] = [/^data: (.*)/m, /^id: (.*)/m].map((field) => field.exec(block)?.[1]);
      if (data) yield [Number(eventId), JSON.parse(data)];
    }
  }
}
