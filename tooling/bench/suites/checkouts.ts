import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { codex } from '@llmorch/adapters-codex';
import { runBatch } from '@llmorch/batch';
import { createOrchestrator } from '@llmorch/orchestrator';
import { codexRecipe, script, setUpCli, startModelServer, writeFiles } from '@llmorch/testkit';
import { execa } from 'execa';
import { measureDuration } from '../measure.ts';
import { formatNumber, formatRatio, type Table } from '../table.ts';

const GIT_IDENTITY_ARGS = ['-c', 'user.name=bench', '-c', 'user.email=bench@localhost'];
const runGit = (cwd: string, ...args: string[]) => execa('git', [...GIT_IDENTITY_ARGS, ...args], { cwd });
const createDirectory = () => mkdtempSync(join(tmpdir(), 'p'));

async function createRepository(fileCount: number): Promise<string> {
  const cwd = createDirectory();
  writeFiles(
    cwd,
    Object.fromEntries(Array.from({ length: fileCount }, (_, n) => [`src/${n % 1000}/${n}.js`, `// ${n}\n`])),
  );
  for (const args of [['init'], ['add', '--all'], ['commit', '--quiet', '--message=Start']]) await runGit(cwd, ...args);
  return cwd;
}

/** Runs tasks that each write one file with the real Codex and commit to a branch. `wrapBatch` excludes CLI startup. */
async function withBatch<T>(
  cwd: string,
  taskCount: number,
  concurrency: number,
  wrapBatch: (run: () => Promise<void>) => Promise<T>,
): Promise<T> {
  await using server = await startModelServer({ record: false });
  await using runner = createOrchestrator({
    providers: [codex({ ...setUpCli(codexRecipe, server).options, maxConcurrent: concurrency })],
  });
  const prompt = script({ call: { write: 'new.txt', content: 'new\n' } }, 'Done.');
  await runner.run(prompt, { cwd: createDirectory(), permissions: 'edit' });
  const lines = Array.from({ length: taskCount }, (_, id) => ({ id, prompt, cwd }));
  return await wrapBatch(async () => {
    const out = join(createDirectory(), 'out.jsonl');
    const { succeeded, unchanged } = await runBatch({
      runner,
      tasks: lines,
      out,
      defaults: { permissions: 'edit', worktree: true },
    });
    assert.deepEqual([succeeded, unchanged], [taskCount, []]);
  });
}

export async function benchmarkCheckouts(fileCount = 20_000, taskCount = 40, concurrency = 2): Promise<Table> {
  const cwd = await createRepository(fileCount);
  let nextTaskIndex = 0;
  async function runGitBaseline(): Promise<void> {
    for (let taskIndex = nextTaskIndex++; taskIndex < taskCount; taskIndex = nextTaskIndex++) {
      const worktree = join(createDirectory(), 'tree');
      await runGit(cwd, 'worktree', 'add', '--quiet', '-b', `plain-${taskIndex}`, worktree);
      writeFileSync(join(worktree, 'new.txt'), 'new\n');
      for (const args of [
        ['add', '--all'],
        ['commit', '--quiet', '--message=New'],
      ])
        await runGit(worktree, ...args);
      await runGit(cwd, 'worktree', 'remove', worktree);
    }
  }
  const gitMs = await measureDuration(() => Promise.all(Array.from({ length: concurrency }, runGitBaseline)));
  const llmorchMs = await withBatch(cwd, taskCount, concurrency, measureDuration);
  return [
    ['llmorch, with the agent, ms a task', '`git worktree`, ms a task', 'Ratio'],
    [formatNumber(llmorchMs / taskCount), formatNumber(gitMs / taskCount), formatRatio(gitMs, llmorchMs)],
  ];
}

/** The mock model server also runs in this process, so the measured delay includes its work. */
export async function benchmarkEventLoopDelay(): Promise<Table> {
  const cwd = await createRepository(100);
  // A shell spawns the 1,000 background processes, because direct children would increase this process's heap usage.
  const spawnScript = 'for n in $(seq 1000); do sleep 600 & done; echo; wait';
  const backgroundShell = execa('sh', ['-c', spawnScript], { killDescendants: true, reject: false });
  try {
    await once(backgroundShell.stdout, 'data');
    const delay = monitorEventLoopDelay({ resolution: 1 });
    await withBatch(cwd, 64, 16, async (run) => {
      delay.enable();
      await run();
      delay.disable();
    });
    return [
      ['99th percentile, ms', 'Longest, ms'],
      [formatNumber(delay.percentile(99) / 1e6), formatNumber(delay.max / 1e6)],
    ];
  } finally {
    backgroundShell.kill();
    await backgroundShell;
  }
}
