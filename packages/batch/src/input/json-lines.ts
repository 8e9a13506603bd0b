import { createInputError, limits, type Message } from '@llmorch/protocol';
import { message } from '../messages.ts';
import type { SourceEntry, TaskSource } from './source.ts';

export async function* readJsonLines(
  chunks: AsyncIterable<string>,
  formatLocation: TaskSource['formatLocation'],
): AsyncIterable<SourceEntry> {
  let lineCount = 0;
  let partialLine = '';
  for await (const text of chunks) {
    const lines = text.split('\n');
    lines[0] = partialLine + lines[0];
    partialLine = lines.pop() ?? '';
    for (const rawLine of lines) {
      const [position, line] = [++lineCount, rawLine.trim()];
      if (line) yield { position, readRow: () => ({ fields: parseLine(line, formatLocation(position)) }) };
    }
    if (partialLine.length > limits.lineBytes) {
      const subject = formatLocation(lineCount + 1);
      throw createInputError(message('batch.lineTooLong', { subject, mib: limits.lineBytes / 2 ** 20 }));
    }
  }
}

function parseLine(line: string, subject: Message): unknown {
  try {
    return JSON.parse(line);
  } catch {
    // The `JSON.parse` error message quotes the line, which may contain a secret.
    throw createInputError(
      line.includes('\0') ? message('input.notText', { file: subject }) : message('batch.notJson', { subject }),
    );
  }
}
