import { readFileSync } from 'node:fs';
import { formatReport, readReport, renderReportPage } from '@llmorch/report';
import { describe, expect, it } from 'vitest';
import { createSuccess, writeResults, writeSampleResults } from '../../../report/test/results.ts';
import { runCli } from '../command-line.ts';

const runReport = (...args: string[]) => runCli(['report', ...args]);

describe('llmorch report', () => {
  it.each([[[]], [['service-3']]])('prints the text report, with the extra arguments %j', async (ids) => {
    const file = writeSampleResults(12);
    expect(`${(await runReport(file, ...ids)).stdout}\n`).toBe(await formatReport(await readReport(file, ...ids)));
  });

  it('writes the page, with its style sheet and script', async () => {
    const file = writeSampleResults(12);
    expect((await runReport(file, '--html', `${file}.html`)).exitCode).toBe(0);
    expect(readFileSync(`${file}.html`, 'utf8')).toBe(await renderReportPage(await readReport(file)));
  });

  it('rejects an unknown id, and an --html path that is the results file', async () => {
    const file = writeResults([createSuccess('a')]);
    const [unknownIdResult, overwriteResult] = await Promise.all([
      runReport(file, 'b'),
      runReport(file, '--html', file),
    ]);
    expect(unknownIdResult).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('no task with the id "b"') });
    expect(overwriteResult).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('would overwrite') });
  });
});
