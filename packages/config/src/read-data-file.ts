import { createReadStream } from 'node:fs';
import { createInputError, getErrorMessage, LlmorchError } from '@llmorch/protocol';
import { message } from './messages.ts';
import { readText } from './read-text.ts';

const MAX_FILE_BYTES = 1024 * 1024;

/** Parses a YAML or JSON file. Resolves to `null` if the file is empty. */
export async function readDataFile(file: string): Promise<unknown> {
  const tooLargeError = createInputError(message('file.tooLarge', { file, limit: MAX_FILE_BYTES }));
  try {
    const text = await readText(createReadStream(file), file, MAX_FILE_BYTES, tooLargeError);
    try {
      // Try JSON first, to avoid loading the `yaml` package.
      return JSON.parse(text);
    } catch {
      return await parseYaml(text, file);
    }
  } catch (cause) {
    if (cause instanceof LlmorchError) throw cause;
    if (Object(cause).code === 'ENOENT') throw createInputError(message('file.missing', { file }));
    throw createInputError(message('file.unreadable', { file, detail: getErrorMessage(cause) }));
  }
}

async function parseYaml(text: string, file: string): Promise<unknown> {
  const { LineCounter, parseDocument } = (await import('yaml')).default;
  const lineCounter = new LineCounter();
  // YAML allows a lone CR as a line break but the `yaml` package does not, so a comment would run to the end of file.
  const normalizedText = text.replace(/\r(?!\n)/g, '\n');
  // `prettyErrors` would include the source line, which may contain a secret.
  const document = parseDocument(normalizedText, { lineCounter, prettyErrors: false, merge: true });
  const [parseError] = [...document.errors, ...document.warnings];
  if (!parseError) return document.toJS();
  const { line, col: column } = lineCounter.linePos(parseError.pos[0]);
  throw createInputError(message('file.syntax', { file, line, column, detail: parseError.message }));
}
