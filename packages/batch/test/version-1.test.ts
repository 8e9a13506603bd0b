import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { runBatch } from '../src/index.ts';
import { createDirectory, createFakeProvider, createRunner, type FakeTurn } from './fixtures.ts';

// Users have files in this format. If this test fails, fix the code and do not change the fixtures.
const fixtureDirectory = join(import.meta.dirname, 'version-1');

it('resumes from a results file in format 1, and preserves its completed lines byte for byte', async () => {
  const root = createDirectory();
  cpSync(fixtureDirectory, root, { recursive: true });
  const onTurn = vi.fn((_turn: FakeTurn) => 'Now done.');
  const summary = await runBatch({
    runner: createRunner(createFakeProvider('a', onTurn)),
    tasks: join(root, 'tasks.jsonl'),
    out: join(root, 'results.jsonl'),
  });

  expect(onTurn.mock.calls.map(([{ prompt }]) => prompt)).toEqual(['Refuse']);
  expect(summary).toMatchObject({ total: 5, succeeded: 4, halfEdited: ['half'], spent: { costUsd: 5 } });
  const readResultLines = (directory: string) => readFileSync(join(directory, 'results.jsonl'), 'utf8').split('\n');
  const rerun = expect.stringMatching(/^\{"version":1,"id":"failed","ok":true,"text":"Now done\.".*"runs":2\}$/);
  expect(readResultLines(root)).toEqual(readResultLines(fixtureDirectory).with(3, rerun));
});
