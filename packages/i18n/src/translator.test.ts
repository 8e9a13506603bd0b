import { defineMessages, english, message } from '@llmorch/protocol';
import { describe, expect, it } from 'vitest';
import '../../cli/src/batch/messages.ts';
import '../../cli/src/messages.ts';
import { createTranslator, noopTranslator } from './translator.ts';

it('noopTranslator returns every id verbatim', () => {
  const ids = [...Object.keys(english), '', '{count}', '__proto__'];
  expect(ids.map((id) => noopTranslator.t(id, { count: 2 }))).toEqual(ids);
});

describe('createTranslator', () => {
  it.each([
    [undefined, 'yes'],
    ['sr_RS.UTF-8@latin', 'да'],
    ['ja-JP', 'はい'],
    ['es_MX', 'sí'],
    ['DE', 'ja'],
    ['tr_TR.UTF-8', 'evet'],
  ])('uses the language of %s', (locale, yes) => {
    expect(createTranslator({ locale }).t('doctor.yes')).toBe(yes);
  });

  it.each([
    ['sr', [1, 2, 5, 11, 12, 21, 22], 'задатак задатка задатака задатака задатака задатак задатка'],
    ['en', [0, 1, 2, 21], 'tasks task tasks tasks'],
    ['es', [0, 1, 2, 1_000_000], 'tareas tarea tareas tareas'],
    ['de', [0, 1, 2], 'Aufgaben Aufgabe Aufgaben'],
    ['tr', [1, 2], 'görev görev'],
    ['ja', [1, 2], 'タスク タスク'],
  ])('follows the plural rules of %s', (locale, counts, nouns) => {
    const { t } = createTranslator(locale);
    expect(counts.map((count) => /\p{L}+/u.exec(t('batch.starting', { count, done: 0 }))?.[0]).join(' ')).toBe(nouns);
  });

  it.each(['fr', 'C', '', 'not a locale', 'constructor'])('shows ids for %j, which has no bundle', (locale) => {
    expect(createTranslator(locale).t('run.denied', { count: 1 })).toBe('run.denied');
  });

  it('shows the id of a message that is missing or blank, and never another language', () => {
    const { t } = createTranslator({ locale: 'de', bundles: { en: { hello: 'Hello' }, de: { blank: '' } } });
    expect(['hello', 'blank', 'toString'].map((id) => t(id))).toEqual(['hello', 'blank', 'toString']);
  });

  it("uses a third party's translations, and falls back to its English", () => {
    const { id, params } = defineMessages(
      { 'acme.full': '{name} is full.' },
      { 'acme.full': { de: '{name} ist voll.' } },
    )('acme.full', { name: 'A' });
    expect(['en', 'de', 'ja'].map((locale) => createTranslator(locale).t(id, params))).toEqual([
      'A is full.',
      'A ist voll.',
      'A is full.',
    ]);
  });

  it('accepts a new language, with its own plural rules', () => {
    const pl = { files: { one: '{count} plik', few: '{count} pliki', many: '{count} plików', other: '{count} pliku' } };
    const { t } = createTranslator({ locale: 'pl_PL', bundles: { pl } });
    expect([1, 2, 5, 1.5].map((count) => t('files', { count }))).toEqual([
      '1 plik',
      '2 pliki',
      '5 plików',
      '1.5 pliku',
    ]);
  });

  it("prefers the region's bundle, then the caller's, then the built-in one, and changes no other translator", () => {
    const bundles = { es: { 'doctor.yes': 'vale', 'doctor.no': 'nada' }, 'es-MX': { 'doctor.yes': 'sale' } };
    const [custom, plain] = [createTranslator({ locale: 'es_MX.UTF-8', bundles }), createTranslator('es-MX')];
    const ids = ['doctor.yes', 'doctor.no', 'help.usage'];
    expect(ids.map((id) => custom.t(id))).toEqual(['sale', 'nada', 'Uso']);
    expect(ids.map((id) => plain.t(id))).toEqual(['sí', 'no', 'Uso']);
  });

  it('translates nested messages, and takes parameters as plain text', () => {
    const problem = message('input.field', { field: '{problem} $&', problem: message('input.missing') });
    expect(createTranslator('de').t('input.invalid', { subject: 'a', problem })).toBe('a: "{problem} $&" fehlt.');
  });
});
