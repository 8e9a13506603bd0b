import { readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { createOrchestrator, type Orchestrator } from '@llmorch/orchestrator';
import type { LlmorchError, Provider, RunOptions, TaskEvent } from '@llmorch/protocol';
import type { ProcessMarker } from '../survivors.ts';
import { countOpenDescriptors, measureHeapMegabytes } from './vitals.ts';

export interface SoakCheck {
  readonly description: string;
  readonly passed: boolean;
  readonly actual: string;
}

export interface SoakTask {
  readonly prompt: string;
  readonly options: RunOptions;
  /** The expected outcome. A task with no injected fault must succeed, regardless of the faults in concurrent tasks. */
  readonly expectation: 'success' | 'either' | 'failure';
}

export interface SoakPlan {
  readonly taskCount: number;
  /** The number of concurrent tasks. */
  readonly concurrency: number;
  readonly providers: readonly Provider[];
  readonly markedProcesses: ProcessMarker;
  /** Creates a task whose expected response is `answer`. */
  createTask(taskIndex: number, answer: string): SoakTask;
  /** Closes other resources that hold file descriptors in this process. */
  tearDown?(): Promise<void>;
}

const ROUNDS = 10;
const MAX_HEAP_GROWTH_MB = 5;
const STALL_TIMEOUT_MS = 180_000;
/** An agent's three stdio pipes, plus its connections to the model server if that runs in this process. */
const DESCRIPTORS_PER_SLOT = 6;

/** Runs `plan` in rounds on one orchestrator, and measures heap size and file descriptors after each round. */
export async function runSoak(plan: SoakPlan): Promise<SoakCheck[]> {
  const { taskCount, concurrency, providers, markedProcesses } = plan;
  const descriptorsBefore = countOpenDescriptors();
  const startTime = performance.now();
  // Short intervals, so that the run does not spend most of its time waiting.
  const agents = createOrchestrator({ providers, breaker: { openFor: '200ms' }, healthInterval: '1s' });
  const settleCounts = new Uint8Array(taskCount);
  const counts = new Map<string, number>();
  const incrementCount = (key: string) => void counts.set(key, (counts.get(key) ?? 0) + 1);
  const getCount = (key: string) => counts.get(key) ?? 0;
  const formatCounts = (prefix: string) =>
    [...counts].flatMap(([key, n]) => (key.startsWith(prefix) ? `${key.slice(prefix.length)} ${n}` : [])).sort();

  const stallTimer = setTimeout(() => {
    throw new Error(`No task has settled for ${STALL_TIMEOUT_MS / 1000} s: ${JSON.stringify(agents.snapshot())}`);
  }, STALL_TIMEOUT_MS);
  agents.subscribe((event) => {
    if (event.type === 'agent_started' || event.type === 'failover') incrementCount(event.type);
    if (event.type !== 'task_succeeded' && event.type !== 'task_failed') return;
    settleCounts[event.task - 1] = (settleCounts[event.task - 1] ?? 0) + 1;
    stallTimer.refresh();
  });

  const heapSamples: number[] = [];
  const descriptorSamples: number[] = [];
  let nextIndex = 0;
  for (let round = 1; round <= ROUNDS; round++) {
    const runWorker = async () => {
      while (nextIndex < (taskCount * round) / ROUNDS) await runTask(agents, plan, nextIndex++, incrementCount);
    };
    await Promise.all(Array.from({ length: concurrency }, runWorker));
    if (process.stderr.isTTY) process.stderr.write(`  ${nextIndex} of ${taskCount}\r`);
    heapSamples.push(measureHeapMegabytes());
    descriptorSamples.push(countOpenDescriptors());
  }
  const processCount = markedProcesses.listProcesses().length;
  await agents.close();
  clearTimeout(stallTimer);
  const leaks = [
    ...markedProcesses.listProcesses().map(({ command }) => command),
    ...readdirSync(tmpdir()).filter(isTempDirectory),
  ];
  await plan.tearDown?.();
  const descriptorsAfter = countOpenDescriptors();

  const seconds = Math.round((performance.now() - startTime) / 1000);
  console.log(
    `  ${taskCount} tasks in ${seconds} s, ${getCount('agent_started')} agents, ${getCount('failover')} failovers`,
  );
  console.log(`  tasks by expected outcome: ${formatCounts('expected ').join(', ')}`);
  console.log(`  answered by: ${formatCounts('by ').join(', ')}`);
  console.log(`  failed with: ${formatCounts('code ').join(', ') || 'nothing'}`);

  const settledOnceCount = settleCounts.filter((times) => times === 1).length;
  const [firstHeap = 0, lastHeap = 0] = [heapSamples[0], heapSamples.at(-1)];
  const slotCount = providers.reduce((sum, { maxConcurrent }) => sum + maxConcurrent, 0);
  const createZeroCountCheck = (description: string, key: string) => ({
    description,
    passed: getCount(key) === 0,
    actual: `${getCount(key)} violations`,
  });
  return [
    {
      description: 'every task settles exactly once',
      passed: settledOnceCount === taskCount,
      actual: `${settledOnceCount} of ${taskCount}`,
    },
    createZeroCountCheck('no task receives an event after it settles', 'event after settle'),
    createZeroCountCheck("no task returns or streams another task's response", 'wrong response'),
    createZeroCountCheck('no task succeeds whose agents all failed', 'unexpected success'),
    createZeroCountCheck('no task fails without an injected fault', 'unexpected failure'),
    {
      description: 'no process or temp directory is leaked',
      passed: processCount > 0 && leaks.length === 0,
      actual: `${processCount} processes before close, after it ${leaks.join('; ') || 'nothing'}`,
    },
    {
      description: 'the heap size is stable',
      passed: lastHeap - firstHeap < MAX_HEAP_GROWTH_MB,
      actual: `${heapSamples.map((sample) => sample.toFixed(1)).join(' ')} MB`,
    },
    {
      description: 'the file descriptor count is stable',
      passed:
        descriptorsAfter <= descriptorsBefore &&
        Math.max(...descriptorSamples) <= descriptorsBefore + slotCount * DESCRIPTORS_PER_SLOT,
      actual: `${descriptorsBefore} before, ${descriptorSamples.join(' ')}, ${descriptorsAfter} after`,
    },
  ];
}

const isTempDirectory = (name: string) => name.startsWith('llmorch-');

async function runTask(
  agents: Orchestrator,
  plan: SoakPlan,
  taskIndex: number,
  incrementCount: (key: string) => void,
): Promise<void> {
  const answer = `The answer to task ${taskIndex}.`;
  const { prompt, options, expectation } = plan.createTask(taskIndex, answer);
  let streamedText = '';
  let isSettled = false;

  function onEvent(event: TaskEvent): void {
    if (isSettled) incrementCount('event after settle');
    if (event.type === 'text') streamedText += event.text;
    if (event.type === 'discard') streamedText = streamedText.slice(0, -event.length);
    options.onEvent?.(event);
  }

  incrementCount(`expected ${expectation}`);
  try {
    const { text, provider } = await agents.run(prompt, { ...options, onEvent });
    incrementCount(`by ${provider}`);
    if (text !== answer || streamedText !== answer) incrementCount('wrong response');
    if (expectation === 'failure') incrementCount('unexpected success');
  } catch (thrown) {
    const { code, message, attempts } = thrown as LlmorchError;
    incrementCount(`code ${code}`);
    if (!answer.startsWith(streamedText)) incrementCount('wrong response');
    if (expectation !== 'success') return;
    incrementCount('unexpected failure');
    console.log(
      `  task ${taskIndex}: ${message} ${JSON.stringify(attempts?.map(({ provider, error }) => [provider, error?.code]))}`,
    );
  } finally {
    isSettled = true;
  }
}
