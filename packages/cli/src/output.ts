import { builtInLocale } from '@llmorch/i18n/locale';
import { englishTranslator, type LlmorchError, type Message, type Translator } from '@llmorch/protocol';
import { createFormatter, escapeControlCharacters, type Formatter, UNSAFE_CHARACTERS } from '@llmorch/report/format';
import { createEnvironmentMasker, toJsonLine } from '@llmorch/runtime';

/** Writes all CLI output: results to stdout, everything else to stderr. */
export interface Output extends Formatter {
  readonly translator: Translator;
  /** Writes `text` to stdout. Escapes control characters only if stdout is a TTY. */
  writeResult(text: string): void;
  /** Writes one line of JSON to stdout. */
  writeJson(value: object): void;
  /** Writes one sanitized line to stderr. */
  logMessage(content: Message | string): void;
  /** Returns `error` masked and translated, for JSON output. */
  maskError(error: LlmorchError): LlmorchError;
}

export async function createOutput(locale: string | undefined): Promise<Output> {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  const language = builtInLocale(locale || LC_ALL || LC_MESSAGES || LANG || 'en') ?? 'en';
  // Load the translations only if `language` is not English.
  const translator = language === 'en' ? englishTranslator : (await import('@llmorch/i18n')).createTranslator(language);
  const masker = createEnvironmentMasker();
  const { sanitize } = createFormatter({ translator, language, masker });

  // Ignore EPIPE: a reader such as `head` may close the pipe early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') process.stderr.write(`${error.message}\n`, () => process.exit(1));
  });
  process.stderr.on('error', () => {});

  return {
    translator,
    language,
    sanitize,
    maskError: (error) => masker.error(error).translated(translator),
    writeResult: (text) => void process.stdout.write(process.stdout.isTTY ? escapeControlCharacters(text) : text),
    writeJson(value) {
      const toUnicodeEscape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
      process.stdout.write(toJsonLine(value).replace(UNSAFE_CHARACTERS, toUnicodeEscape));
    },
    logMessage: (content) => void process.stderr.write(`${sanitize(content)}\n`),
  };
}
