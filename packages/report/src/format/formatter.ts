import { englishTranslator, type Masker, type Message, type Translator } from '@llmorch/protocol';
import { createEnvironmentMasker } from '@llmorch/runtime';

export interface Formatter {
  /** The language tag for dates and numbers. */
  readonly language: string;
  /** Translates `content`, masks secrets and escapes control characters. */
  sanitize(content: Message | string): string;
}

// Control characters can move the cursor, set the title or write the clipboard. Bidi overrides can spoof text.
export const UNSAFE_CHARACTERS = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Replaces individual characters, so an escape sequence that is split across chunks is also neutralized. */
export function escapeControlCharacters(text: string): string {
  return text.replace(UNSAFE_CHARACTERS, (character) => {
    const code = character.charCodeAt(0);
    if (character === '\r') return '';
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : '\ufffd';
  });
}

/** Defaults to English, and to masking the secrets in `process.env`. */
export function createFormatter(
  options: { translator?: Translator; language?: string; masker?: Masker } = {},
): Formatter {
  const { translator = englishTranslator, language = 'en', masker = createEnvironmentMasker() } = options;
  const translateMessage = (content: Message | string) =>
    typeof content === 'string' ? content : translator.t(content.id, content.params);
  return { language, sanitize: (content) => escapeControlCharacters(masker.diagnostic(translateMessage(content))) };
}
