import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { openMailbox } from '../src/index.ts';

function startPeer(...args: string[]) {
  const peerPath = fileURLToPath(new URL('peer.mjs', import.meta.url));
  const child = spawn(process.execPath, [peerPath, ...args], { stdio: ['pipe', 'pipe', 'inherit'] });
  onTestFinished(() => void child.kill('SIGKILL'));
  const lines: string[] = [];
  const output = createInterface(child.stdout).on('line', (line) => lines.push(line));
  return { child, lines, output, ended: once(child, 'close') };
}

it('reads every sent message once, and no partial one, when writers are killed mid-write', async () => {
  const directory = mkdtempSync(join(tmpdir(), 'mailbox-'));
  const writers = Array.from({ length: 10 }, (_, index) => startPeer('write', directory, `w${index}`));
  for (const [index, { child, lines, output }] of writers.slice(0, 5).entries()) {
    output.on('line', () => lines.length === 5 + index * 7 && child.kill('SIGKILL'));
  }
  for (const { child } of writers.slice(5)) child.stdin.end();
  const exitResults = await Promise.all(writers.map(({ ended }) => ended));
  expect(exitResults.map(([code, signal]) => signal ?? code)).toEqual([
    ...Array(5).fill('SIGKILL'),
    ...Array(5).fill(0),
  ]);

  const readers = Array.from({ length: 3 }, () => startPeer('drain', directory));
  expect(await Promise.all(readers.map(({ ended }) => ended))).toEqual(Array(3).fill([0, null]));

  const receivedIds = readers.flatMap(({ lines }) => lines);
  const uniqueIds = new Set(receivedIds);
  expect(receivedIds).toHaveLength(uniqueIds.size);
  expect(receivedIds.filter((line) => line.startsWith('torn'))).toEqual([]);
  expect(writers.flatMap(({ lines }) => lines).filter((id) => !uniqueIds.has(id))).toEqual([]);
  expect(readdirSync(join(directory, 'inbox'))).toEqual([]);
});

it('transfers the claim of a killed consumer to a waiting one, and deletes its partial file', async () => {
  const mailbox = await openMailbox(mkdtempSync(join(tmpdir(), 'mailbox-')));
  await mailbox.inbox.send({ id: 'job', type: 'instruction' });
  const holder = startPeer('hold', mailbox.path);
  await once(holder.output, 'line');
  expect(await mailbox.inbox.tryClaim()).toBeUndefined();

  const pendingClaim = mailbox.inbox.claim();
  holder.child.kill('SIGKILL');
  expect((await pendingClaim).message.id).toBe('job');

  const tempDirectory = join(mailbox.path, '.mailbox/drafts');
  expect(readdirSync(tempDirectory)).toHaveLength(1);
  expect(await (await openMailbox(mailbox.path)).shared.list()).toEqual([]);
  expect(readdirSync(tempDirectory)).toEqual([]);
  await mailbox.close();
});
