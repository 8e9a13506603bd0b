import { rmSync } from 'node:fs';
import { createMutantFactory, overrideMembers } from './mutant.ts';

const createBatchMutant = createMutantFactory<typeof import('@llmorch/batch')>('batch');

export const batches = [
  createBatchMutant('results-are-deleted', 'batch/skips-successful-tasks', 'runBatch', (run) => (options) => {
    rmSync(options.out, { force: true });
    return run(options);
  }),
  createBatchMutant(
    'unknown-options-are-dropped',
    'batch/rejects-an-unknown-option',
    'runBatch',
    (run) =>
      ({ runner, tasks, out }) =>
        run({ runner, tasks, out }),
  ),
  createBatchMutant(
    'batches-do-not-retry',
    'batch/retries-transient-errors',
    'runBatch',
    (run) =>
      ({ runner, ...options }) =>
        run({
          ...options,
          runner:
            'run' in runner
              ? overrideMembers(runner, {
                  run: (prompt, runOptions) => runner.run(prompt, { ...runOptions, patient: false }),
                })
              : runner,
        }),
  ),
];
