/** A message template with `{name}` placeholders, or one for each plural category of the `count` parameter. */
export type Wording = string | ({ readonly other: string } & { readonly [Category in Intl.LDMLPluralRule]?: string });

/** Templates by message id. */
export type Bundle = Readonly<Record<string, Wording>>;

/** Templates by message id, then by language. */
export type Translations = Readonly<Record<string, Readonly<Record<string, Wording>>>>;

export type MessageParam = string | number | Message;
export type MessageParams = Readonly<Record<string, MessageParam>>;

/** An untranslated user-facing message. It is JSON-serializable. */
export type Message = { readonly id: string; readonly params: MessageParams };

export interface Translator {
  t(id: string, params?: MessageParams): string;
}

type Placeholders<Text> = Text extends `${string}{${infer Name}}${infer Rest}` ? Name | Placeholders<Rest> : never;
type PlaceholderNames<W> = W extends string ? Placeholders<W> : 'count' | Placeholders<W[keyof W]>;
type ParamsArgument<Names extends string> = [Names] extends [never] ? [] : [params: Record<Names, MessageParam>];

/** Creates a message. The compiler checks its parameters against the English template. */
export type MessageMaker<English> = <Id extends keyof English & string>(
  id: Id,
  ...params: ParamsArgument<PlaceholderNames<English[Id]>>
) => Message;

type Catalog = { english: Record<string, Wording>; translations: Record<string, Translations[string]> };

// The catalog is global, because an adapter may load a second copy of this package.
const CATALOG = Symbol.for('llmorch.messages');
const globalStore: { [CATALOG]?: Catalog } = Object(globalThis);
globalStore[CATALOG] ??= { english: Object.create(null), translations: Object.create(null) };

/** The messages of every loaded package. */
export const catalog = globalStore[CATALOG];
export const english: Bundle = catalog.english;

export function registerMessages<English extends Bundle>(
  templates: English,
  translations?: Translations,
): MessageMaker<English> {
  Object.assign(catalog.english, templates);
  Object.assign(catalog.translations, translations);
  return (id, ...[params]) => ({ id, params: params ?? {} });
}

/** Creates a translator for `language`. If `findTemplate` has no template for an id, `t` returns the id. */
export function createLookupTranslator(
  language: string,
  findTemplate: (id: string) => Wording | undefined,
): Translator {
  let pluralRules: Intl.PluralRules | undefined;
  const t = (id: string, params: MessageParams = {}): string => {
    let template = findTemplate(id);
    if (typeof template === 'object') {
      pluralRules ??= new Intl.PluralRules(language);
      template = template[pluralRules.select(Number(params.count))] ?? template.other;
    }
    if (!template) return id;
    return template.replace(/\{(\w+)\}/g, (placeholder, name: string) => {
      const value = Object.hasOwn(params, name) ? params[name] : undefined;
      return typeof value === 'object' ? t(value.id, value.params) : String(value ?? placeholder);
    });
  };
  return { t };
}

export const englishTranslator: Translator = createLookupTranslator('en', (id) => english[id]);
