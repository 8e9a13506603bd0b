import { findMatchEnd, scanValue } from './scan-value.ts';

interface TextSpan {
  start: number;
  end: number;
}

const joinPatterns = (flags: string, ...patterns: RegExp[]) =>
  new RegExp(patterns.map(({ source }) => source).join('|'), flags);

// Match the text after a bracket that opens JSON, or the almost valid JSON that models write. Any other bracket is
// punctuation. Each pattern stops at the next quote or bracket, which keeps the search linear.
const OBJECT_BODY = joinPatterns(
  'uy',
  /\s*(?:\}|\/[/*]|\.\.\.|"[\w-]+")/,
  /\s*"[^"\\\n]*(?:\\[^\n][^"\\\n]*)*"\s*:/,
  /\s*(?:\\"|['“‘])[^\n{"'”’]*["'”’]\s*:/,
  /\s*[\p{L}\p{N}_$]+\s*:/u,
);
const ARRAY_BODY = joinPatterns(
  'y',
  /(?:\]|\/[/*]|\\"|"[\w-]+")/,
  /"[^"\\]*(?:\\[\s\S][^"\\]*)*(?:"\s*(?:[,\]"]|$)|\\?$)/,
  /['“‘][^\n['”’]*['”’]\s*[,\]]/,
  // An interval such as [0, 1) is prose.
  /[\w.+…-]+\s*(?:\]|,(?! ?[\w.+∞-]+\)))/,
);
const NESTED_ARRAYS = /(?:[[\s]*\[)?/y;
const ENDS_QUOTE = /"[\s.,;:)]/y;
const SPACE = /\s*/y;
const TRAILING_MEMBERS = /\s*,\s*"[^"\n]*"\s*:/y;

// A quote that does not delimit a valid string is skipped, so one unescaped quote cannot invert later string bounds.
const RECOVERY_TOKEN = joinPatterns(
  'gs',
  /"[^"\\]*(?:\\.[^"\\]*)*"(?=\s*[,:}\]])/,
  /'[^'\n]*'(?=\s*[,:}\]])/,
  /\\.|[{}[\]]|```|~~~/,
);

/** Returns the outermost JSON objects and arrays in `text`, except those nested in a malformed or truncated value. */
export function findSpans(text: string): TextSpan[] {
  const spans: TextSpan[] = [];
  const bracket = /[{[]/g;
  while (bracket.test(text)) {
    const start = bracket.lastIndex - 1;
    const isObject = text[start] === '{';
    // For nested brackets such as `[[[`, only the text after the innermost bracket is tested.
    const bodyStart = isObject ? start + 1 : findMatchEnd(NESTED_ARRAYS, text, start + 1);
    if (!(isObject ? isObjectStart(text, bodyStart) : isArrayStart(text, bodyStart))) {
      bracket.lastIndex = bodyStart;
      continue;
    }
    const end = scanValue(text, start);
    if (end < 0) {
      const isQuotedBracket = text[start - 1] === '"' && findMatchEnd(ENDS_QUOTE, text, start + 1) >= 0;
      if (!isQuotedBracket) bracket.lastIndex = skipMalformedValue(text, start + 1, isObject ? '{}' : '[]');
    } else if (isObject && findMatchEnd(TRAILING_MEMBERS, text, end) >= 0) {
      // An extra closing brace ended the object before its last members.
      bracket.lastIndex = skipMalformedValue(text, end, '{}');
    } else {
      spans.push({ start, end });
      bracket.lastIndex = end;
    }
  }
  return spans;
}

function isObjectStart(text: string, bodyStart: number): boolean {
  return findMatchEnd(OBJECT_BODY, text, bodyStart) >= 0;
}

function isArrayStart(text: string, bodyStart: number): boolean {
  const firstIndex = findMatchEnd(SPACE, text, bodyStart);
  return text[firstIndex] === '{'
    ? isObjectStart(text, firstIndex + 1)
    : findMatchEnd(ARRAY_BODY, text, firstIndex) >= 0;
}

/** Returns the end index of a malformed value: its closing bracket, the next code fence, or the end of `text`. */
function skipMalformedValue(text: string, startIndex: number, [opener, closer]: '{}' | '[]'): number {
  const tokenPattern = new RegExp(RECOVERY_TOKEN);
  tokenPattern.lastIndex = startIndex;
  for (let depth = 1; depth > 0;) {
    const token = tokenPattern.exec(text)?.[0];
    if (token === undefined) return text.length;
    if (token === '```' || token === '~~~') break;
    if (token === opener) depth++;
    if (token === closer) depth--;
  }
  return tokenPattern.lastIndex;
}
