// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids exactly these in a string.
const STRING = /"[^"\\\x00-\x1f]*(?:\\(?:["\\/bfnrt]|u[\da-fA-F]{4})[^"\\\x00-\x1f]*)*"/y;
const LITERAL = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;

/** Returns the end index of the match of the sticky `pattern` at `index`, or -1 if there is no match. */
export function findMatchEnd(pattern: RegExp, text: string, index: number): number {
  pattern.lastIndex = index;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

/**
 * Returns the end index of the JSON value at `start`, or -1 if there is none. `JSON.parse` does not report that index,
 * and its exceptions are too slow for a text with a million brackets.
 */
export function scanValue(text: string, start: number): number {
  const closers: string[] = [];
  let expected: 'value' | 'key' | ':' | ',' = 'value';
  let canClose = false;
  let index = start;
  do {
    let char = text[index];
    while (char === ' ' || char === '\n' || char === '\r' || char === '\t') char = text[++index];

    if (canClose && char === closers.at(-1)) {
      closers.pop();
      expected = ',';
      index++;
    } else if (expected === ':' || expected === ',') {
      if (char !== expected) return -1;
      expected = char === ',' && closers.at(-1) === '}' ? 'key' : 'value';
      canClose = false;
      index++;
    } else if (expected === 'value' && (char === '{' || char === '[')) {
      closers.push(char === '{' ? '}' : ']');
      expected = char === '{' ? 'key' : 'value';
      canClose = true;
      index++;
    } else {
      index = findMatchEnd(char === '"' || expected === 'key' ? STRING : LITERAL, text, index);
      if (index < 0) return -1;
      expected = expected === 'key' ? ':' : ',';
      canClose = expected === ',';
    }
  } while (closers.length > 0);
  return index;
}
