import { writeFileSync } from 'node:fs';
import { wrapFileErrors } from '@llmorch/jobs';
import { createInputError } from '@llmorch/protocol';
import { formatReport, readReport, renderReportPage } from '@llmorch/report';
import { tryRealPath } from '@llmorch/runtime';
import type { CliCommand } from '../command.ts';
import { message } from './messages.ts';

export const report: CliCommand = {
  operand: 'RESULTS.jsonl',
  secondOperand: 'ID',
  flags: { html: { help: message('report.flagHtml'), value: 'FILE' } },
  async execute(args, output) {
    const [file, htmlFile] = [args.operand, args.get('html')];
    if (!file) throw createInputError(message('report.noFile'));
    if (htmlFile && tryRealPath(htmlFile) && tryRealPath(htmlFile) === tryRealPath(file))
      throw createInputError(message('report.sameFile', { file }));

    const summary = await readReport(file, args.secondOperand);
    if (htmlFile === undefined) output.writeResult(await formatReport(summary, output));
    else {
      const page = await renderReportPage(summary, output);
      // The page contains log content, so it gets the same file mode as the logs.
      wrapFileErrors(htmlFile, () => writeFileSync(htmlFile, page, { mode: 0o600 }));
      output.logMessage(message('report.written', { file: htmlFile }));
    }
    return 0;
  },
};
