import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { getLogPath, openLog, readLog } from '../src/index.ts';
import { AGENT_SECRET, createAgent, createDirectory, createRepository, runTask } from './fixtures.ts';

afterEach(() => vi.unstubAllEnvs());

it('logs each step of a task, with secrets masked', async () => {
  const key = 'dummy-key-0123456789';
  vi.stubEnv('SERVICE_KEY', key);
  const working = createAgent(({ prompt, run, emit, denyWrite }) => {
    if (prompt.includes('missing')) return run(`echo ${key} > good`);
    for (const text of [`It is ${key.slice(0, 8)}`, key.slice(8)]) emit({ type: 'text', text });
    denyWrite('.git/config');
    return 'Done.';
  });
  const { log, progress } = await runTask(
    { cwd: createRepository(), verify: ['sh', '-c', 'test -e good || ! echo missing'] },
    working,
  );
  expect(log).toMatchObject([
    { type: 'task', prompt: 'Change it' },
    { type: 'start', provider: 'a' },
    { type: 'text', text: 'It is [secret]' },
    { type: 'refused', call: 'Write (.git/config)' },
    { type: 'command', role: 'verify', ok: false, status: '1', output: 'missing' },
    { type: 'repair' },
    { type: 'tool', call: 'Bash (echo [secret] > good)', ok: true },
    { type: 'command', ok: true },
    { type: 'diff', text: expect.stringContaining('\n+[secret]\n'), truncated: false },
  ]);
  expect(progress.map(({ activity }) => activity)).toContain('Bash (echo [secret] > good)');
});

it("masks the agent's own key in verify's output and in the diff", async () => {
  const leaking = createAgent(({ write }) => write({ 'a.txt': AGENT_SECRET }));
  const { log } = await runTask({ cwd: createRepository(), verify: ['cat', 'a.txt'] }, leaking);
  expect(log).toContainEqual(expect.objectContaining({ output: '[secret]' }));
  expect([log.at(-1)?.type, JSON.stringify(log).includes(AGENT_SECRET)]).toEqual(['diff', false]);
});

it('retains the head and the tail of a long run, and counts the omitted entries', async () => {
  const noisy = createAgent(({ emit, write }) => {
    for (let n = 0; n < 2000; n++) emit({ type: 'diagnostic', text: `${n} ${'x'.repeat(n ? 1000 : 1_000_000)}` });
    write({ large: 'a line\n'.repeat(100_000) });
  });
  const { log } = await runTask({ cwd: createRepository() }, noisy);
  const loggedNumbers = log.flatMap((entry) => (entry.type === 'diagnostic' ? Number.parseInt(entry.text, 10) : []));
  expect([loggedNumbers[0], loggedNumbers.at(-1), log.at(-1)]).toMatchObject([
    0,
    1999,
    { type: 'diff', truncated: true },
  ]);
  expect(log.find(({ type }) => type === 'omitted')).toMatchObject({ count: 2000 - loggedNumbers.length });
  expect(JSON.stringify(log).length).toBeLessThan(600_000);
});

it('returns a serializable result for a denied call with deeply nested input', async () => {
  const input = JSON.parse(`${'['.repeat(6000)}${']'.repeat(6000)}`);
  const deep = createAgent(({ emit }) =>
    emit({ type: 'permission', tool: { id: '1', name: 'x', kind: 'other', input }, allowed: false }),
  );
  const { result, log } = await runTask({ cwd: createDirectory(), worktree: false }, deep);
  expect(JSON.parse(JSON.stringify([result, log]))).toMatchObject([
    { ok: true },
    expect.arrayContaining([expect.objectContaining({ type: 'refused' })]),
  ]);
});

it('reads back each run of any id, past a torn line', async () => {
  const results = join(createDirectory(), 'results.jsonl');
  const ids = ['../a', 'a', 'A', '語'.repeat(900), 7];
  for (const id of [...ids, ...ids]) {
    using log = openLog(results, id);
    log.write({ type: 'task', time: 0, prompt: String(id) });
    appendFileSync(getLogPath(results, id), '{"type":"te');
  }
  for (const id of ids)
    expect(await readLog(results, id)).toMatchObject([{ prompt: String(id) }, { prompt: String(id) }]);
  expect(await readLog(results, 'other')).toEqual([]);
});
