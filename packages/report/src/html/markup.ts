/** Trusted HTML. The `html` tag escapes all other values. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

type TemplateValue = Markup | string | number | false | undefined | readonly TemplateValue[];

/** A template tag that escapes `values`, except for `Markup`. Attribute values must be in double quotes. */
export function html(strings: TemplateStringsArray, ...values: TemplateValue[]): Markup {
  return new Markup(strings.reduce((source, next, index) => source + toHtmlSource(values[index - 1]) + next));
}

function toHtmlSource(value: TemplateValue): string {
  if (value instanceof Markup) return value.source;
  if (Array.isArray(value)) return value.map(toHtmlSource).join('');
  if (value === false || value === undefined) return '';
  return String(value).replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
