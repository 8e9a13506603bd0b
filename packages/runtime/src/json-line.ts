/** Encodes `value` as one JSON line. Escapes U+2028 and U+2029, which Node's `readline` treats as line ends. */
export function toJsonLine(value: object): string {
  return `${JSON.stringify(value).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029')}\n`;
}
