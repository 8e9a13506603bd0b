import type { Locale } from './locale.ts';
import type { LocaleTable } from './locale-table.ts';
import { de } from './locales/de.ts';
import { es } from './locales/es.ts';
import { ja } from './locales/ja.ts';
import { sr } from './locales/sr.ts';
import { tr } from './locales/tr.ts';

/** By language. Only this package has translations, so a program that uses English alone loads none. */
export const builtInTables: ReadonlyMap<string, LocaleTable> = new Map(
  Object.entries({ sr, ja, es, de, tr } satisfies Record<Exclude<Locale, 'en'>, LocaleTable>),
);

/** Every table has the same ids, which a test checks. */
export function isBuiltInMessage(id: string): boolean {
  return Object.hasOwn(de, id);
}
