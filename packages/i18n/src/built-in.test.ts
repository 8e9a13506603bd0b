import { hash } from 'node:crypto';
import { globSync } from 'node:fs';
import { join } from 'node:path';
import { type Bundle, english, type Wording } from '@llmorch/protocol';
import { describe, expect, it } from 'vitest';
import { builtInTables } from './built-in.ts';
import { locales } from './locale.ts';
import type { LocaleTable } from './locale-table.ts';

for (const file of globSync(join(import.meta.dirname, '../../*/src/**/messages.ts'))) await import(file);

const PLACEHOLDER = /\{\w+\}/g;
// Text that a user must type: flags, variables, and the names and commands that the English quotes.
const LITERAL = /--[a-z-]+|\b[A-Z]+_[A-Z]+\b|"[a-z][\w. -]*"/g;

const getTable = (language: string) => builtInTables.get(language) ?? {};
const hashTemplate = (template: Wording) => hash('sha256', JSON.stringify(template)).slice(0, 6);
const findMatches = (text: string, pattern: RegExp) => [...new Set(text.match(pattern))].sort();
const toPluralForms = (template: Wording): Record<string, string> =>
  typeof template === 'string' ? { other: template } : template;

function getBundle(language: string): Bundle {
  if (language === 'en') return english;
  return Object.fromEntries(Object.entries(getTable(language)).map(([id, [, translation]]) => [id, translation]));
}

/** Lists every difference between `bundle` and the English bundle in ids, placeholders, plural forms and literals. */
function listMismatches(language: string, bundle: Bundle): string[] {
  const rules = new Intl.PluralRules(language);
  const categories = new Set(Array.from({ length: 200 }, (_, count) => rules.select(count)));
  const isOneExact = rules.select(21) !== 'one';
  const mismatches = Object.keys(bundle).flatMap((id) => (id in english ? [] : `${id} is not a message`));

  for (const [id, original] of Object.entries<Wording>(english)) {
    const template = bundle[id];
    if (!template) {
      mismatches.push(`${id} is missing`);
      continue;
    }
    const { other: source = '' } = toPluralForms(original);
    const forms = toPluralForms(template);
    if (typeof template === 'object') {
      for (const category of categories) if (!forms[category]) mismatches.push(`${id} lacks the form "${category}"`);
    }
    for (const [category, text] of Object.entries(forms)) {
      const expected = [...findMatches(source, PLACEHOLDER), ...findMatches(source, LITERAL)];
      const optional = category === 'one' && isOneExact ? '{count}' : undefined;
      for (const part of expected)
        if (!text.includes(part) && part !== optional) mismatches.push(`${id} lacks ${part}`);
      for (const part of findMatches(text, PLACEHOLDER)) {
        if (!expected.includes(part)) mismatches.push(`${id} has the unknown placeholder ${part}`);
      }
      if (language !== 'en' && text === source && /[a-z] [a-z]/.test(text)) mismatches.push(`${id} is still English`);
    }
  }
  return mismatches;
}

function listStaleEntries(table: LocaleTable, source: Bundle): string[] {
  return Object.entries(source).flatMap(([id, template]) =>
    id in table && table[id]?.[0] !== hashTemplate(template)
      ? `${id} is stale: translate it again, then set its hash to ${hashTemplate(template)}`
      : [],
  );
}

it.each(locales)('%s has every id, placeholder, plural form and option name', (language) => {
  expect(listMismatches(language, getBundle(language))).toEqual([]);
});

it.each([...builtInTables.keys()])('%s translates the current English text of every message', (language) => {
  expect(listStaleEntries(getTable(language), english)).toEqual([]);
});

describe('the translation checks', () => {
  it.each<[Bundle, string]>([
    [{ 'wire.closed': '' }, 'wire.closed is missing'],
    [{ 'wire.gone': 'Нема.' }, 'wire.gone is not a message'],
    [{ 'doctor.ready': 'спреман' }, 'doctor.ready lacks {provider}'],
    [{ 'doctor.yes': '{да}{yes}' }, 'doctor.yes has the unknown placeholder {yes}'],
    [{ 'flag.prompt': 'Упит за --сваки.' }, 'flag.prompt lacks --each'],
    [{ 'queue.workers': { one: '{count} радник', other: '{count} радника' } }, 'queue.workers lacks the form "few"'],
    [{ 'queue.workers': { one: 'један', few: '{count}', other: '{count}' } }, 'queue.workers lacks {count}'],
    [{ 'wire.closed': english['wire.closed'] ?? '' }, 'wire.closed is still English'],
  ])('report %j', (changes, expected) => {
    expect(listMismatches('sr', { ...getBundle('sr'), ...changes })).toEqual([expected]);
  });

  it('report a translation whose English text has changed', () => {
    expect(listStaleEntries(getTable('de'), { ...english, 'wire.closed': 'Another text.' })).toEqual([
      expect.stringMatching(/^wire\.closed is stale/),
    ]);
  });
});
