import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { pipe } from '@llmorch/adapters-pipe';
import { createOrchestrator } from '@llmorch/orchestrator';
import { expect, it, onTestFinished } from 'vitest';

it('counts the words of large prompts and attachments, and returns an artifact', async () => {
  const args = [fileURLToPath(new URL('agent.py', import.meta.url))];
  const agents = createOrchestrator({ providers: [pipe({ command: 'python3', args, allowedBinaries: ['python3'] })] });
  onTestFinished(() => agents.close());
  const cwd = mkdtempSync(join(tmpdir(), 'words-'));
  writeFileSync(join(cwd, 'log.txt'), '灯台 tide');

  const lease = await agents.acquire({ cwd });
  expect((await lease.send('one two')).text).toBe('2 words, 2 so far');
  const { text, artifacts } = await lease.send('tide '.repeat(100_000), { attachments: ['log.txt'] });
  await lease.release();
  expect(text).toBe('100002 words, 100004 so far');
  expect((await agents.run('three', { cwd })).text).toBe('1 words, 1 so far');

  await agents.close();
  expect(artifacts?.map(({ path }) => readFileSync(path, 'utf8'))).toEqual(['tide\n灯台']);
});
