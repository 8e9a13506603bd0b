import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runBatch } from '@llmorch/batch';
import { type Act, acts } from '@llmorch/testkit';
import { expect, it } from 'vitest';
import { createHarness } from './harness.ts';

it.each<[string, 'edit' | 'full', Act[], true | undefined, true | undefined]>([
  ['is read-only', 'edit', [{ tool: 'cat notes' }, 'Done.'], true, undefined],
  ['has side effects in the sandbox', 'edit', [{ tool: 'rm notes' }, 'Done.'], undefined, undefined],
  ['has side effects', 'full', [{ tool: 'rm notes' }, 'Done.'], undefined, undefined],
  ['is read-only and the task fails', 'edit', [{ tool: 'cat notes' }, { fail: 'context' }], undefined, undefined],
  ['has side effects and the task fails', 'full', [{ tool: 'rm notes' }, { fail: 'context' }], undefined, true],
])(
  'a batch sets unchanged and halfEdited correctly when a command %s',
  async (_description, permissions, steps, unchanged, halfEdited) => {
    await using harness = createHarness('codex');
    const [cwd = '', resultsDirectory = ''] = ['task-', 'results-'].map((name) => mkdtempSync(join(tmpdir(), name)));
    const out = join(resultsDirectory, 'out.jsonl');
    await runBatch({ runner: harness.agents, out, tasks: [{ prompt: acts(...steps), cwd, permissions }] });
    const result = JSON.parse(readFileSync(out, 'utf8'));
    expect([result.unchanged, result.halfEdited]).toEqual([unchanged, halfEdited]);
  },
);
