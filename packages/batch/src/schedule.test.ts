import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { createSchedule } from './schedule.ts';

const queues = [{ capacity: 1 }, { capacity: 3 }];
const taskArbitrary = fc.record({
  queue: fc.constantFrom(...queues),
  writeDirectory: fc.constantFrom(undefined, '/a', '/a/b', '/a/c', '/ab'),
});

it('schedules each task once, within its queue capacity, and never two writers in overlapping directories', async () => {
  await fc.assert(
    fc.property(
      fc.array(taskArbitrary, { maxLength: 40, size: 'max' }),
      fc.iterator(fc.nat()),
      (placements, randomNumbers) => {
        const tasks = placements.map((placement, index) => ({ ...placement, index }));
        const schedule = createSchedule(tasks, (task) => task);
        const running: typeof tasks = [];
        const started: typeof tasks = [];
        do {
          for (const ended of running.splice(Number(randomNumbers.next().value) % (running.length || 1), 1)) {
            if (Number(randomNumbers.next().value) % 4 !== 3) schedule.finish(ended);
            else schedule.requeue(started.splice(started.indexOf(ended), 1)[0] ?? ended);
          }
          for (let next = schedule.next(); next; next = schedule.next()) {
            schedule.start(next.task);
            running.push(next.task);
            started.push(next.task);
          }
          const directories = running.flatMap(({ writeDirectory }) => (writeDirectory ? [`${writeDirectory}/`] : []));
          for (const directory of directories)
            expect(directories.filter((other) => other.startsWith(directory))).toHaveLength(1);
          for (const queue of queues)
            expect(running.filter((task) => task.queue === queue).length).toBeLessThanOrEqual(queue.capacity);
        } while (running.length > 0);
        expect(started.toSorted((a, b) => a.index - b.index)).toEqual(tasks);
        expect(started.filter(({ writeDirectory }) => writeDirectory === '/a')).toEqual(
          tasks.filter(({ writeDirectory }) => writeDirectory === '/a'),
        );
      },
    ),
  );
});
