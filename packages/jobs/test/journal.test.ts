import { createReadStream, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, it } from 'vitest';
import { openJournal, type Result, readResults } from '../src/index.ts';
import { createDirectory } from './fixtures.ts';

const baseResult = { version: 1, id: 'a', fingerprint: 'f', runs: 1, usage: {} };

it('escapes U+2028 and U+2029, at which readline would split a result', async () => {
  const file = join(createDirectory(), 'results.jsonl');
  const result = { ...baseResult, ok: true, text: 'a\u2028b\u2029c' } as Result;
  await using journal = await openJournal(file);
  await journal.begin();
  await journal.record(result);
  const lines = await Array.fromAsync(createInterface(createReadStream(file)));
  expect(lines.map((line) => JSON.parse(line))).toEqual([result]);
});

it.each([
  ['batch.killed', 'killed'],
  ['server.interrupted', 'killed'],
  ['turn.cancelled', undefined],
])('reads a stored %s error that has no reason with the reason %s', async (messageId, reason) => {
  const file = join(createDirectory(), 'results.jsonl');
  writeFileSync(file, `${JSON.stringify({ ...baseResult, ok: false, error: { code: 'cancelled', messageId } })}\n`);
  const [result] = await Array.fromAsync(readResults(file));
  expect(Object(result).error.reason).toBe(reason);
});
