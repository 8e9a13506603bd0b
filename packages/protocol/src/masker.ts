import { LlmorchError } from './error.ts';
import { URL_PASSWORD } from './secrets.ts';

export const MASK = '[secret]';

const KEY_PATTERNS = new RegExp(
  [
    /\b(?:sk|pk|rk)[-_][\w-]{20,}/,
    /\bAIza[\w-]{35}/,
    /\bya29\.[\w.-]{20,}/,
    /\b(?:gh[pousr]_|github_pat_|glpat-|npm_|xox[abprs]-|xai-|gsk_|hf_|perm-)[\w-]{20,}/,
    /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
    /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}/,
    /(?<=\bBearer )[\w.~+/=-]{16,}/,
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\w\s+/=\\]*/,
    URL_PASSWORD,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

/** Masks chunked text. It buffers any suffix that could be the prefix of a secret. */
export interface MaskingStream {
  push(chunk: string): string;
  /** Flushes the buffered text. */
  end(): string;
}

export interface Masker {
  /** For answers: masks the listed secrets and alters nothing else. */
  answer(text: string): string;
  /** For errors, diagnostics and logs: also masks common key formats and passwords in URLs. */
  diagnostic(text: string): string;
  /** Returns a masked copy of `error`. A cause of another class is reduced to its name, message and stack. */
  error(maskError: LlmorchError): LlmorchError;
  /** For any chunking of a text, the concatenated output equals `answer(text)`. */
  stream(): MaskingStream;
}

/** Masks `secrets` everywhere. `diagnosticSecrets`, which no agent received, are not masked in answers. */
export function createMasker(secrets: Iterable<string>, diagnosticSecrets: Iterable<string> = []): Masker {
  const encodings = listEncodings([...secrets]);
  const pattern = toAlternation(encodings);
  const diagnosticPattern = toAlternation(listEncodings([...diagnosticSecrets]));

  const maskAnswer = (text: string) => (encodings.length === 0 ? text : text.replace(pattern, MASK));
  const maskDiagnostic = (text: string) =>
    maskAnswer(text).replace(diagnosticPattern, MASK).replace(KEY_PATTERNS, MASK);

  function maskError(original: LlmorchError): LlmorchError {
    const { cause, text, reasons, denied, effects, attempts, wording } = original;
    const masked = cause instanceof LlmorchError ? maskError(cause) : maskCause(cause, maskDiagnostic);
    const context = {
      ...mapStrings({ reasons, denied, effects, attempts }, maskDiagnostic),
      text: text && maskAnswer(text),
    };
    return original.with({ ...context, cause: masked }, mapStrings(wording, maskDiagnostic));
  }

  /** Returns the first index at or after `from` where the rest of `text` is a proper prefix of a secret. */
  function findPartialMatch(text: string, from: number): number {
    for (
      let position = Math.max(from, text.length - (encodings[0]?.length ?? 0) + 1);
      position < text.length;
      position++
    ) {
      const startsWithSuffix = (secret: string) =>
        secret[0] === text[position] &&
        secret.length > text.length - position &&
        secret.startsWith(text.slice(position));
      if (encodings.some(startsWithSuffix)) return position;
    }
    return text.length;
  }

  function createStream(): MaskingStream {
    let buffered = '';
    return {
      push(chunk) {
        const text = buffered + chunk;
        let output = '';
        let consumed = 0;
        let partialMatchIndex = findPartialMatch(text, 0);
        for (const { index, 0: secret } of text.matchAll(pattern)) {
          if (index >= partialMatchIndex) break;
          output += text.slice(consumed, index) + MASK;
          consumed = index + secret.length;
          if (consumed > partialMatchIndex) partialMatchIndex = findPartialMatch(text, consumed);
        }
        buffered = text.slice(partialMatchIndex);
        return output + text.slice(consumed, partialMatchIndex);
      },
      end() {
        const rest = maskAnswer(buffered);
        buffered = '';
        return rest;
      },
    };
  }

  return { answer: maskAnswer, diagnostic: maskDiagnostic, error: maskError, stream: createStream };
}

/** Applies `transform` to every string and key in JSON-like data. Unchanged subtrees are not copied. */
export function mapStrings<T>(value: T, transform: (text: string) => string): T {
  if (typeof value === 'string') return transform(value) as T;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) {
    const items = value.map((item) => mapStrings(item, transform));
    return items.some((item, index) => item !== value[index]) ? (items as T) : value;
  }
  let changed = false;
  const entries = Object.entries(value).map(([key, item]) => {
    const entry = [transform(key), mapStrings(item, transform)] as const;
    changed ||= entry[0] !== key || entry[1] !== item;
    return entry;
  });
  return changed ? (Object.fromEntries(entries) as T) : value;
}

/** Lists each secret in plain, JSON and URL encoding. Sorted longest first, so that none is partially masked. */
function listEncodings(secrets: string[]): string[] {
  const encodings = secrets.flatMap((secret) => [
    secret,
    JSON.stringify(secret).slice(1, -1),
    new URLSearchParams({ s: secret }).toString().slice(2),
  ]);
  return [...new Set(encodings)].filter(Boolean).sort((a, b) => b.length - a.length);
}

function maskCause(cause: unknown, mask: (text: string) => string): unknown {
  if (!(cause instanceof Error)) return mapStrings(cause, mask);
  return Object.assign(new Error(mask(cause.message)), { name: cause.name, stack: mask(cause.stack ?? '') });
}

function toAlternation(texts: string[]): RegExp {
  return new RegExp(texts.map(RegExp.escape).join('|') || '(?!)', 'g');
}
