/** The languages that have built-in messages. */
export const locales = ['en', 'sr', 'ja', 'es', 'de', 'tr'] as const;

export type Locale = (typeof locales)[number];

/** Returns the built-in language that matches `locale`, or `undefined`. */
export function builtInLocale(locale: string): Locale | undefined {
  return locales.find((language) => language === getLanguage(locale));
}

/** Returns `sr` for `sr_RS.UTF-8@latin`, and `und` for a locale without a language, such as `C`. */
export function getLanguage(locale: string): string {
  return /^[a-z]{2,3}(?=-|$)/.exec(toLanguageTag(locale))?.[0] ?? 'und';
}

/** Normalizes a language tag or a POSIX locale: `es-MX` and `es_MX.UTF-8` both become `es-mx`. */
export function toLanguageTag(locale: string): string {
  return locale
    .replace(/[.@].*/s, '')
    .replaceAll('_', '-')
    .toLowerCase();
}
