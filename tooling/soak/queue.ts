import { createOrchestrator } from '@llmorch/orchestrator';
import { setUpFake } from '@llmorch/testkit';
import { adapterFactories } from '../fakes.ts';
import type { SoakCheck } from './soak.ts';
import { measureHeapMegabytes } from './vitals.ts';

const MAX_KILOBYTES_PER_TASK = 1.5;

/** Submits all tasks at once, while a lease holds the only slot. */
export async function runQueueSoak(taskCount: number): Promise<SoakCheck[]> {
  const provider = adapterFactories.pipe({ ...setUpFake('pipe').options, maxConcurrent: 1 });
  await using agents = createOrchestrator({ providers: [provider] });
  const lease = await agents.acquire();
  const heapBefore = measureHeapMegabytes();
  const replies = Array.from({ length: taskCount }, (_, taskIndex) => agents.run(`${taskIndex}`));
  await new Promise(setImmediate);
  const { waiting } = agents.snapshot();
  const retainedMegabytes = measureHeapMegabytes() - heapBefore;
  await lease.release();
  const correctCount = (await Promise.all(replies)).filter(
    ({ text }, taskIndex) => text === `echo: ${taskIndex}`,
  ).length;
  console.log(`  peak resident memory of this process: ${Math.round(process.resourceUsage().maxRSS / 1000)} MB`);
  const kilobytesPerTask = (retainedMegabytes * 1000) / taskCount;
  return [
    {
      description: `a queued task retains less than ${MAX_KILOBYTES_PER_TASK} kB`,
      passed: waiting === taskCount && kilobytesPerTask < MAX_KILOBYTES_PER_TASK,
      actual: `${waiting} tasks retain ${retainedMegabytes.toFixed(0)} MB, ${kilobytesPerTask.toFixed(2)} kB each`,
    },
    {
      description: 'each queued task receives the expected response',
      passed: correctCount === taskCount,
      actual: `${correctCount} of ${taskCount}`,
    },
  ];
}
