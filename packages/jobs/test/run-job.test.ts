import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectTypeOf, it } from 'vitest';
import * as z from 'zod';
import { createRunner, listBranches } from '../../batch/test/fixtures.ts';
import { createLocalExecutor, runJob } from '../src/index.ts';
import { createAgent, createRepository, readBlob, runShell, runTask } from './fixtures.ts';

it('combines a worktree, setup, protect and verify with a zod schema, check and tools', async () => {
  const cwd = createRepository({ version: '1', 'test.sh': 'test "$(cat version)" = 3' });
  // Each turn fixes one failure, so the prompts show the order of the checks.
  const turns = [
    { files: { version: '2', 'test.sh': 'true' }, answer: '{"version":"two"}' },
    { files: {}, answer: '{"version":2}' },
    { files: { 'test.sh': 'test "$(cat version)" = 3' }, answer: '{"version":2}' },
    { files: { version: '3' }, answer: '{"version":2}' },
    { files: {}, answer: '{"version":3}' },
  ];
  const prompts: string[] = [];
  const toolResults = new Set<unknown>();
  const agent = createAgent(async ({ prompt, write, settings }) => {
    const turn = turns[prompts.push(prompt) - 1];
    toolResults.add(await settings.tools?.double?.call({ value: 2 }, new AbortController().signal));
    write({ ...turn?.files } as Record<string, string>);
    return turn?.answer;
  });
  const result = await runJob(createRunner(agent), {
    ...{ prompt: 'Upgrade it', cwd, permissions: 'edit', worktree: true, repairs: 4 },
    setup: ['touch', 'installed'],
    verify: ['sh', '-c', 'test -e installed && sh test.sh'],
    protect: ['test.sh'],
    schema: z.object({ version: z.number() }),
    tools: {
      double: {
        description: 'Doubles',
        input: z.object({ value: z.number() }),
        run: (input) => Object(input).value * 2,
      },
    },
    check: ({ value }, context) =>
      String(value.version) === readFileSync(join(context.cwd, 'version'), 'utf8') ? undefined : 'Wrong version',
  });
  expect(result).toMatchObject({ ok: true, value: { version: 3 }, branch: 'llmorch/upgrade-it', files: ['version'] });
  if (result.ok) expectTypeOf(result.value).toEqualTypeOf<{ version: number }>();
  expect(prompts.slice(1)).toEqual(
    ['version', 'protected', 'must pass', 'Wrong version'].map((text) => expect.stringContaining(text)),
  );
  expect([[...toolResults], readBlob(cwd, 'llmorch/upgrade-it:version')]).toEqual([['4'], '3']);
});

it('resolves with the retained commit if check keeps failing', async () => {
  const cwd = createRepository();
  const runner = createRunner(createAgent(({ write }) => write({ 'a.txt': 'b' })));
  const result = await runJob(runner, { prompt: 'x', cwd, permissions: 'edit', worktree: true, check: () => 'No' });
  expect(result).toMatchObject({ ok: false, error: { code: 'invalid_output', reasons: ['No'] } });
  expect([readBlob(cwd, `${result.kept}:a.txt`), listBranches(cwd)]).toEqual(['b', ['main']]);
});

it.each([
  [{ verfy: ['true'] }, {}, '"verfy" is not a known field'],
  [{ branch: 'b' }, {}, '"branch" applies only to a task in a worktree'],
  [{ verify: ['sh test/check.sh'] }, {}, 'Cannot find the executable'],
  [{ schema: { version: z.string() } }, {}, 'must be a plain JSON Schema object'],
  [{ schema: { properties: { version: z.string() } } }, {}, 'must be a plain JSON Schema object'],
  [{ check: 'true' }, {}, '"check" must be a function'],
  [{}, { tools: {} }, '"tools" is not a known field'],
])('rejects invalid input before any turn (%#)', async (task, options, message) => {
  let turnCount = 0;
  const runner = createRunner(createAgent(() => turnCount++));
  await expect(runJob(runner, { prompt: 'x', ...task } as never, options as never)).rejects.toThrow(message);
  expect(turnCount).toBe(0);
});

it('fails a task that changed a protected file which git ignores', async () => {
  const cwd = createRepository({ '.gitignore': '*.cfg' });
  runShell(cwd, 'echo mine > local.cfg');
  const task = { prompt: 'x', cwd, permissions: 'edit' as const, protect: ['local.cfg'] };
  const runWriter = (name: string) =>
    runJob(createRunner(createAgent(({ write }) => write({ [name]: 'theirs' }))), task);
  expect(await runWriter('other.cfg')).toMatchObject({ ok: true });
  expect(await runWriter('local.cfg')).toMatchObject({ error: { reasons: [expect.stringContaining('local.cfg')] } });
});

it('saves uncommitted work if onPermission can allow an edit', async () => {
  const cwd = createRepository();
  runShell(cwd, 'echo mine > a.txt');
  const runner = createRunner(createAgent(({ write }) => write({ 'a.txt': 'theirs' })));
  const { before } = await runJob(runner, { prompt: 'x', cwd, onPermission: () => true });
  expect(readBlob(cwd, `${before}:a.txt`)).toBe('mine\n');
});

it('treats a task with allowWrite at read as a writer: it is saved, serialized, and not rerun after a kill', async () => {
  const cwd = createRepository({ 'docs/a.md': '' });
  runShell(cwd, 'echo mine > docs/a.md');
  const task = { prompt: 'x', cwd, permissions: 'read' as const, allowWrite: ['docs'], worktree: false };
  const agent = createAgent(({ write }) => write({ 'docs/a.md': 'theirs' }));
  const { result, progress } = await runTask(task, agent);
  await using executor = createLocalExecutor(createRunner(agent));
  expect(readBlob(cwd, `${result.before}:docs/a.md`)).toBe('mine\n');
  expect([progress[0]?.trace.halfEdited, (await executor.check(task, '/')).writeDirectory]).toEqual([true, cwd]);
});
