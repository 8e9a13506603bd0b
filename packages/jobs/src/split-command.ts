// A separate module, so that `llmorch run --server` does not load the schemas.
import { splitCommandLine } from '@llmorch/process';
import { createInputError, type MessageParam } from '@llmorch/protocol';
import { message } from './messages.ts';

/** Splits `text` into arguments, with quoting. Throws for syntax that needs a shell, such as a pipe. */
export function splitCommand(text: string, subject: MessageParam): string[] {
  const { words, syntax } = splitCommandLine(text.trim());
  if (syntax) throw createInputError(message('job.shellSyntax', { subject, syntax }));
  if (words.length === 0)
    throw createInputError(message('input.field', { field: subject, problem: message('input.empty') }));
  return words;
}
