import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { runBatch, tasksIn } from '../src/index.ts';
import {
  createDirectory,
  createFakeProvider,
  createResultsPath,
  createRunner,
  readResults,
  toJsonLines,
} from './fixtures.ts';

const BASELINE_JSONL = '{"prompt":"héllo 日本"}\n{"id":7,"prompt":"two"}\n';

async function runTaskFile(content: string | Uint8Array) {
  const out = createResultsPath();
  await runBatch({
    runner: createRunner(createFakeProvider('a')),
    tasks: join(createDirectory({ tasks: content }), 'tasks'),
    out,
    concurrency: 1,
  });
  return readResults(out).map((result) => [result.id, result.fingerprint, result.ok && result.text]);
}

describe('a task file', () => {
  it.each([
    ['a byte order mark', `\ufeff${BASELINE_JSONL}`],
    ['CRLF and blank lines', `\r\n${BASELINE_JSONL.replaceAll('\n', '\r\n \r\n')}`],
    ['no last newline', BASELINE_JSONL.trim()],
    ['null fields and another key order', '{"id":null,"prompt":"héllo 日本"}\n{"prompt":"two","cwd":null,"id":7}'],
    ['UTF-16', Buffer.from(`\ufeff${BASELINE_JSONL}`, 'utf16le')],
  ])('parses identically with %s', async (_name, content) => {
    const expected = await runTaskFile(BASELINE_JSONL);
    expect(expected.map(([, , text]) => text)).toEqual(['héllo 日本', 'two']);
    expect(await runTaskFile(content)).toEqual(expected);
  });

  it('is rejected if it is empty or in a legacy encoding', async () => {
    await expect(runTaskFile(Buffer.from('{"prompt":"é"}\n', 'latin1'))).rejects.toThrow('Save it as UTF-8');
    await expect(runTaskFile('\n')).rejects.toThrow('There are no tasks');
  });

  it('has all validation errors reported by line and field before any task runs or file is written', async () => {
    const lines = [
      { id: 1, prompt: 'fine' },
      { promt: 'x' },
      { id: '1', prompt: 'x' },
      { prompt: 'x', cwd: 'nowhere' },
      { prompt: 'x', verify: ['npm test'] },
      { prompt: 'x', setup: ['true'] },
      { prompt: 'x', providers: ['b'] },
      { prompt: 'x', schema: { type: 'text' } },
      { prompt: 'x', needs: { vision: true } },
      { prompt: 'x', attachments: ['gone.png'] },
      { prompt: ' ' },
    ];
    const root = createDirectory({ tasks: `${toJsonLines(lines)}{"prompt":\n` });
    const [onTurn, out] = [vi.fn(), createResultsPath()];
    const error = await runBatch({
      runner: createRunner(createFakeProvider('a', onTurn)),
      tasks: join(root, 'tasks'),
      out,
    }).catch((error) => error);
    const expected = [
      '"promt"',
      '"id" is 1.*line 1',
      '"cwd"',
      '"npm test"',
      '"setup"',
      '"b"',
      '"schema"',
      'vision',
      'gone.png',
      '"prompt"',
      'not valid JSON',
    ];
    expect(error.message.split('\n')).toEqual(
      expected.map((part, index) => expect.stringMatching(`line ${index + 2}: .*${part}`)),
    );
    expect([error.code, onTurn.mock.calls.length, existsSync(out)]).toEqual(['invalid_input', 0, false]);
  });

  it('reports the line number and depth limit for a value that is nested too deeply', async () => {
    const deeplyNestedLine = `{"prompt":"x","schema":${'{"not":'.repeat(20_000)}{}${'}'.repeat(20_000)}}`;
    await expect(runTaskFile(`${BASELINE_JSONL}${deeplyNestedLine}\n`)).rejects.toThrow(
      /^\S+, line 3: a value is nested more than 256 levels deep/,
    );
  });

  it("uses a line's `prompt` verbatim, and renders the batch's `prompt` from `meta`", async () => {
    const out = createResultsPath();
    const tasks = [
      { id: 'a', prompt: 'Route /users/{{id}} to {{view}}' },
      { id: 'b', meta: { view: '{{id}}', tags: [1] } },
    ];
    const options = { runner: createRunner(createFakeProvider('a')), out, concurrency: 1, prompt: '{{id}}: {{view}}' };
    await runBatch({ ...options, tasks });
    expect(readResults(out)).toMatchObject([{ text: tasks[0]?.prompt }, { text: 'b: {{id}}', meta: tasks[1]?.meta }]);
    await expect(runBatch({ ...options, tasks: [{ id: 'c' }] })).rejects.toThrow(
      'Task 1: The task has no value for {{view}}',
    );
  });

  it('has its relative paths resolved against its parent directory', async () => {
    const root = createDirectory({
      tasks: toJsonLines([{ prompt: 'x', cwd: 'sub', attachments: ['note'] }, { prompt: 'x' }]),
      'sub/file': '',
      note: '',
    });
    const out = createResultsPath();
    await runBatch({
      runner: createRunner(createFakeProvider('a', ({ cwd }) => cwd)),
      tasks: join(root, 'tasks'),
      out,
      concurrency: 1,
    });
    expect(readResults(out)).toMatchObject([{ text: join(root, 'sub') }, { text: root }]);
  });

  it('has stable ids when other lines are edited, and runs each duplicate line once', async () => {
    const [tasks, out, prompts] = [join(createDirectory(), 'tasks'), createResultsPath(), [] as string[]];
    const runner = createRunner(createFakeProvider('a', ({ prompt }) => void prompts.push(prompt)));
    for (const lines of [
      ['same', 'same', 'other'],
      ['new', 'other', 'same', 'same', 'same'],
    ]) {
      writeFileSync(tasks, toJsonLines(lines.map((prompt) => ({ prompt }))));
      await runBatch({ runner, tasks, out, concurrency: 1 });
    }
    expect(prompts).toEqual(['same', 'same', 'other', 'new', 'same']);
    expect(new Set(readResults(out).map(({ id }) => id)).size).toBe(5);
  });
});

it.each<[object, string]>([
  [{ budgetUsd: 2 }, '"budgetUsd" is not a known field'],
  [{ budget: { dollars: 2 } }, '"budget.dollars" is not a known field'],
  [{ defaults: { worktrees: true } }, '"defaults.worktrees" is not a known field'],
  [{ tasks: 7 }, '"tasks" must be the path of a file'],
  [{ runner: {} }, '"runner" must be an orchestrator'],
  [{ stop: true }, '"stop" must be an AbortSignal'],
])('runBatch rejects %j', async (invalidOptions, expectedMessage) => {
  const onTurn = vi.fn();
  const options = {
    runner: createRunner(createFakeProvider('a', onTurn)),
    out: createResultsPath(),
    tasks: [{ prompt: 'x' }],
  };
  const expectedError = { code: 'invalid_input', message: expect.stringContaining(expectedMessage) };
  await expect(runBatch(Object.assign(options, invalidOptions))).rejects.toMatchObject(expectedError);
  expect(onTurn).not.toHaveBeenCalled();
});

describe('tasksIn', () => {
  it.each([
    ['{{id}}', 'api'],
    ['{{ id }}', 'api'],
    ['{{ID}}', 'api'],
    ['\\{{ id }} \\{{name}}', '{{ id }} {{name}}'],
    ["{{ color: 'red' }}", "{{ color: 'red' }}"],
  ])('renders %s as a table does', async (prompt, expected) => {
    const [out, tasks] = [createResultsPath(), join(createDirectory({ 'tasks.csv': 'id\napi\n' }), 'tasks.csv')];
    await runBatch({ runner: createRunner(createFakeProvider('a')), tasks, prompt, out });
    expect(readResults(out)).toMatchObject([{ text: expected }]);
    expect(tasksIn(['api/'], prompt)).toMatchObject([{ id: 'api', prompt: expected }]);
  });

  it('leaves other placeholders as text', () => {
    expect(tasksIn(['api'], '{{ name }}')).toMatchObject([{ prompt: '{{ name }}' }]);
  });
});
