import { join } from 'node:path';
import type { Result } from '@llmorch/jobs';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { formatReport, readReport, renderReportPage } from '../src/index.ts';
import { createFailure, createSuccess, writeResults, XSS_PAYLOAD } from './results.ts';

/** Returns the report's lines, with table padding replaced by ` | `. */
const getReportLines = async (file: string, id?: string) =>
  (await formatReport(await readReport(file, id)))
    .trimEnd()
    .replace(/(?<=\S) {2,}/g, ' | ')
    .split('\n');

describe('formatReport', () => {
  it('groups failures that differ only in paths, numbers and the provider, sorted by count', async () => {
    const file = writeResults([
      createFailure('slow', 'timeout', 'a took too long.'),
      createFailure('api', 'invalid_output', 'In /r/api, a ended with status 1. Its output:\nFAIL sum\n1 of 9'),
      createFailure('web', 'invalid_output', 'In /r/web, b ended with status 2. Its output:\nno such file', {
        provider: 'b',
      }),
      createFailure('odd', 'invalid_output', 'The answer is not JSON.'),
      createSuccess('done', { onSuccess: { ok: false, error: 'No network.' } }),
    ]);
    expect((await getReportLines(file)).slice(0, 15).filter(Boolean)).toEqual([
      '1 of 5 succeeded',
      'Done: 1 · Failed: 4 · $1.00 · 100 tokens',
      '2 × invalid_output: In /r/api, a ended with status 1.',
      '  api: FAIL sum',
      '  web: no such file',
      ...['1 × timeout: a took too long.', '  slow'],
      ...['1 × invalid_output: The answer is not JSON.', '  odd'],
      ...['1 × --on-success: No network.', '  done'],
    ]);
  });

  it('compares providers per task, excluding cancelled runs', async () => {
    const createTrialFields = (provider: string, of: string) => ({ provider, trial: { of, provider } });
    const file = writeResults([
      createSuccess('x@a', createTrialFields('a', 'x')),
      createSuccess('x@a#2', { ...createTrialFields('a', 'x'), usage: { inputTokens: 300, costUsd: 2 } }),
      createSuccess('x@b', createTrialFields('b', 'x')),
      createFailure('x@b#2', 'invalid_output', 'Wrong.', createTrialFields('b', 'x')),
      createSuccess('y@a', createTrialFields('a', 'y')),
      createFailure('y@b', 'cancelled', 'Interrupted.', createTrialFields('b', 'y')),
    ]);
    expect(await getReportLines(file)).toEqual(
      expect.arrayContaining([
        'a | 3/3 | 100% | $1.33 | 167 | 60 sec',
        'b | 1/2 | 50% | $1.00 | 100 | 60 sec',
        ...['Task | a | b', 'x | 2/2 | 1/2', 'y | 1/1 | –'],
      ]),
    );
  });

  it('counts an escalation as a failure of the first provider, and excludes its cost from the second', async () => {
    const attempts = [
      {
        provider: 'cheap',
        durationMs: 1000,
        usage: { inputTokens: 5, costUsd: 1 },
        error: { code: 'invalid_output', message: '' },
      },
      { provider: 'strong', durationMs: 2000, usage: { inputTokens: 7 } },
    ] as const;
    const file = writeResults([
      createSuccess('x', { provider: 'strong', attempts, usage: { inputTokens: 12, costUsd: 1 } }),
    ]);
    expect(await getReportLines(file)).toEqual(
      expect.arrayContaining(['cheap | 0/1 | 0% | – | – | –', 'strong | 1/1 | 100% | – | 7 | 2 sec']),
    );
  });

  it("prints a task's log and latest diff, with control characters escaped", async () => {
    const file = writeResults(
      [createFailure('api', 'invalid_output', 'Wrong.', { kept: 'c0ffee', meta: { Team: 'Core' } })],
      () => [
        { type: 'task', time: 0, prompt: 'Old prompt' },
        { type: 'diff', time: 1, text: '+old run', truncated: false },
        { type: 'task', time: 5000, prompt: 'Fix it' },
        { type: 'refused', time: 7000, kind: 'command', call: 'Bash (curl)' },
        {
          type: 'command',
          time: 70_000,
          role: 'verify',
          command: 'make',
          ok: false,
          status: '2',
          output: '\x1b[31mred\x1b[0m \x08',
        },
        { type: 'diff', time: 70_001, text: '+new run\n', truncated: false },
      ],
    );
    const lines = await getReportLines(file, 'api');
    expect(lines).toEqual(expect.arrayContaining(['api: Failed', '  Wrong.', 'Saved work | c0ffee', 'Team | Core']));
    expect(lines.slice(-7).map((line) => line.trim())).toEqual([
      ...['0:00 | Prompt', 'Fix it', '0:02 | Denied: Bash (curl)'],
      ...['1:05 | verify failed with status 2: make', 'red ␈', '', '+new run'],
    ]);
  });

  it('reads a version 1 results file that has no logs', async () => {
    const file = join(import.meta.dirname, '../../batch/test/version-1/results.jsonl');
    expect((await getReportLines(file, '7')).at(-1)).toMatch(/git diff d89d99\w+ c1d919\w+$/);
  });

  it('counts a task as unfinished by the reason of its error, not by its message id', async () => {
    const createCrash = (id: string, fields: object) =>
      ({
        ...createFailure(id, 'crashed', ''),
        error: { code: 'crashed', message: 'Ended.', params: {}, ...fields },
      }) as Result;
    const file = writeResults([
      createCrash('killed', { messageId: 'test', reason: 'killed' }),
      createCrash('crashed', { messageId: 'test' }),
    ]);
    expect((await getReportLines(file)).slice(0, 5)).toEqual([
      '0 of 2 succeeded',
      'Unfinished: 1 · Failed: 1',
      '',
      '1 × crashed: Ended.',
      '  crashed',
    ]);
  });
});

describe('renderReportPage', () => {
  it('escapes all task content in the HTML page', async () => {
    const fields = {
      provider: XSS_PAYLOAD,
      branch: XSS_PAYLOAD,
      meta: { [XSS_PAYLOAD]: XSS_PAYLOAD },
      trial: { of: XSS_PAYLOAD },
    };
    const file = writeResults(
      [
        createSuccess(XSS_PAYLOAD, { ...fields, text: XSS_PAYLOAD }),
        createFailure('b', 'refused', XSS_PAYLOAD, fields),
      ],
      () => [
        { type: 'tool', time: 0, kind: 'read', call: XSS_PAYLOAD, ok: true, output: XSS_PAYLOAD },
        { type: 'diff', time: 0, text: XSS_PAYLOAD, truncated: false },
      ],
    );
    const text = await renderReportPage(await readReport(file));
    expect(text).toContain('&#60;img src=x');
    expect([text.match(/<img|onerror="/), text.match(/<\/?script/g)]).toEqual([null, ['<script', '</script']]);
  });

  it('renders the same page from the built package', async () => {
    const file = writeResults([createSuccess('a')]);
    const source = `import { readReport, renderReportPage } from '@llmorch/report';
      console.log(await renderReportPage(await readReport(process.argv[1])));`;
    const { stdout } = await execa(process.execPath, ['-e', source, file], { cwd: import.meta.dirname });
    expect(stdout).toBe(await renderReportPage(await readReport(file)));
  });
});
