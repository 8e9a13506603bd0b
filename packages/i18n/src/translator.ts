import type { Bundle, Translator, Wording } from '@llmorch/protocol';
import { catalog, createLookupTranslator, english } from '@llmorch/protocol';
import { parseInput } from '@llmorch/runtime';
import * as z from 'zod';
import { builtInTables, isBuiltInMessage } from './built-in.ts';
import { getLanguage, toLanguageTag } from './locale.ts';

export interface TranslatorOptions {
  /** A language tag or a POSIX locale, such as `de`, `es-MX` or `sr_RS.UTF-8`. Default: `en`. */
  locale?: string;
  /** More languages, or more messages for a built-in one. They override the built-in messages. */
  bundles?: Readonly<Record<string, Bundle>>;
}

const optionsSchema = z.strictObject({
  locale: z.string().default('en'),
  bundles: z.record(z.string(), z.record(z.string(), z.custom<Wording>())).default({}),
});

/** Returns every id verbatim. */
export const noopTranslator: Translator = { t: (id) => id };

/** If the locale lacks a message, `t` returns its id, or its English text for a third-party message. */
export function createTranslator(options: TranslatorOptions | string = {}): Translator {
  const rawOptions = typeof options === 'string' ? { locale: options } : options;
  const { locale, bundles } = parseInput(optionsSchema, rawOptions, 'createTranslator');
  const language = getLanguage(locale);
  const findBundle = (tag: string) => Object.entries(bundles).find(([key]) => toLanguageTag(key) === tag)?.[1];
  const overrides = new Map(Object.entries({ ...findBundle(language), ...findBundle(toLanguageTag(locale)) }));

  function findDefaultTemplate(id: string): Wording | undefined {
    if (language === 'en') return english[id];
    if (isBuiltInMessage(id)) return builtInTables.get(language)?.[id]?.[1];
    return catalog.translations[id]?.[language] ?? english[id];
  }

  return createLookupTranslator(language, (id) => overrides.get(id) ?? findDefaultTemplate(id));
}
