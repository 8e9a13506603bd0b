import { LlmorchError, limits } from '@llmorch/protocol';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { extractJson, jsonCandidates, parseResponse } from './index.ts';

const toFence = (body: string, language = 'json') => `\`\`\`${language}\n${body}\n\`\`\``;
const container = fc.oneof(fc.array(fc.jsonValue()), fc.dictionary(fc.string(), fc.jsonValue()));
const serialised = fc
  .tuple(container, fc.constantFrom(0, 2))
  .map(([value, indent]) => JSON.stringify(value, null, indent));
const createStringArbitrary = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 40 });
const jsonLikeText = createStringArbitrary(
  ...'{}[]",:\\ \n01-.e\'a',
  'true',
  '"a"',
  '```',
  '```json\n',
  '\\u00',
  '\ud83d',
  'İ',
  'Click ',
);

describe('jsonCandidates', () => {
  it.each(['42', '"a [1] b"', 'null', '\ufeff {"a": [1]}\r\n'])('returns only the entire text for %j', (text) => {
    expect(jsonCandidates(text)).toEqual([{ value: JSON.parse(text.trim()), source: 'whole' }]);
  });

  it.each(['{"a" 1 2}', '{"a", 1}', '{"a": 1, 2: 3}', '{"a": 1, {}: 3}', '[1: 2]', '[1,]'])(
    'returns no candidates for invalid JSON %j, without throwing',
    (text) => expect(jsonCandidates(text)).toEqual([]),
  );

  it.each<[string, string, unknown[]]>([
    ['tabs and CRLF in a value', 'Here: {\r\n\t"a": 1\r\n}', [{ a: 1 }]],
    ['prose before a code block', `Take [1].\n${toFence('let a = [2];', 'ts')}`, [[1]]],
    ['a scalar in a code block', toFence('7', 'python'), []],
    ['an unclosed fence', '```json\n7', [7]],
    ['a fence with trailing whitespace', '```json  \n7\n```  \nDone.', [7]],
    ['backticks within a sentence', 'Wrap it in ```ts and go on\nwith [1].', [[1]]],
    ['a malformed value terminated by a fence', '~~~\n{"a": "cut\n~~~\nAgain: [1]', [[1]]],
    ['a quoted bracket before a quoted word', 'It saw "[", "x" and then [1]', [[1]]],
  ])('parses %s', (_description, text, values) => {
    expect(jsonCandidates(text).map(({ value }) => value)).toEqual(values);
  });

  it('returns values in text order, each with its source', () => {
    const text = `See [1].\r\n${toFence('{"a": "```"}')}\nor {"b": "}"} Here: ${toFence('7')}\n~~~\n[2]\n~~~`;
    expect(jsonCandidates(text)).toEqual([
      { value: [1], source: 'prose' },
      { value: { a: '```' }, source: 'fence' },
      { value: { b: '}' }, source: 'prose' },
      { value: 7, source: 'fence' },
      { value: [2], source: 'fence' },
    ]);
  });

  it.each(['- [ ] to do', 'It returns string[] from rows[0]["id"].', toFence('const a = [1, 2];', 'ts')])(
    'ignores checkboxes and source code: %j',
    (text) => expect(jsonCandidates(text)).toEqual([]),
  );

  it.each([
    '{"a": {"b": 1}, "c": [2',
    '[{"a": 1}, {"a": 2},]',
    '[{"a": 1} {"a": 2}]',
    '["see [1] and',
    '{a: [1], b: {"c": 2}}',
    "{'a': '}', 'b': [1]}",
    '{“a”: [1]}',
    '{\\"a\\": [1]}',
    '{ // note\n"a": [1]}',
    '[NaN, [1]]',
    '[..., {"a": 1}]',
    '{"a": "5" tall", "b": "}", "c": [1]}',
    '{"a": {"b": 1}}, "c": {"d": 2}}',
    `{"a": "raw\n${toFence('[1]')}\n", "b": [2]}`,
  ])('returns no part of the malformed value %j', (malformed) => {
    expect([malformed, `Here: ${malformed}`, toFence(malformed)].flatMap(jsonCandidates)).toEqual([]);
  });

  it('returns no part of a value truncated at any offset', async () => {
    await fc.assert(
      fc.property(serialised, fc.nat(), (json, offset) => {
        // Until its first key is complete, an object is indistinguishable from an unmatched brace.
        const text = `{"answer": ${json}`.slice(0, 10 + (offset % (json.length + 2)));
        expect(jsonCandidates(`Here it is: ${text}`)).toEqual([]);
      }),
    );
  });

  it('accepts the same texts as JSON.parse', async () => {
    await fc.assert(
      fc.property(fc.oneof(jsonLikeText, fc.json()), (text) => {
        let valid = true;
        try {
          JSON.parse(text);
        } catch {
          valid = false;
        }
        expect(jsonCandidates(text)[0]?.source === 'whole').toBe(valid);
      }),
    );
  });
});

describe('extractJson', () => {
  it('returns the longest value in prose, regardless of position', () => {
    expect(extractJson('Not [1], but {"answer": 42}, nor [2, 3]')).toEqual({ answer: 42 });
  });

  it.each([
    'A stray { and [ before %, and } ] after',
    'Use "{" or "[" as in %',
    'In [0, 1) and {x} [see below]: %',
    'As [1] says of rows[10], % holds',
    '{{{{%',
    'First {"a": 1,} and then, fixed: %',
    `${toFence('{"a": "cut')}\nAgain:\n${toFence('%')}`,
    `${toFence('{"draft": "a much longer one"}')}\n${toFence('%')}\nNot {"this": "longer one in prose"}`,
    '```json %```',
    '%\n```- [ ] ',
  ])('finds the value in %j', (text) => {
    expect(extractJson(text.replace('%', '{"a":[1,"]"]}'))).toEqual({ a: [1, ']'] });
  });

  it.each(['', 'No JSON here.', '42', '- [ ] open', '{oops}'])('returns undefined for %j', (text) => {
    expect(extractJson(text)).toBeUndefined();
  });

  it('extracts any object or array surrounded by JSON-free prose', async () => {
    const anyText = fc.string({ unit: 'binary' }).map((text) => text.replace(/[[{"]/g, ''));
    const strayPunctuation = createStringArbitrary(
      'a { b ',
      'c [ d e ',
      '}',
      ']',
      'say "hi" ',
      "it's ",
      '\n',
      '```',
      '\\',
      '- [ ] ',
      '[x](y) ',
    );
    const prose = fc.oneof(anyText, strayPunctuation);
    await fc.assert(
      fc.property(prose, serialised, prose, (before, json, after) => {
        expect(extractJson(before + json + after)).toEqual(JSON.parse(json));
      }),
    );
  });

  it('parses a value nested 200,000 levels deep', () => {
    const depth = 200_000;
    let actualDepth = 0;
    let value = extractJson(`Deep: ${'['.repeat(depth)}${']'.repeat(depth)}.`);
    for (; Array.isArray(value); value = value[0]) actualDepth++;
    expect(actualDepth).toBe(depth);
  });
});

describe('adversarial input', () => {
  it('throws only LlmorchError', async () => {
    await fc.assert(
      fc.property(fc.oneof(jsonLikeText, fc.string({ unit: 'binary' })), (text) => {
        if (text.trim() === '') expect(() => parseResponse(text)).toThrow(LlmorchError);
        else expect(parseResponse(text).json).toEqual(extractJson(text));
      }),
    );
  });

  // A quadratic algorithm would exceed the test timeout on 1 MiB of input.
  it.each([
    ...[
      '{',
      '[',
      '["',
      '{"',
      '`',
      '~',
      ' ',
      '"',
      '\\"',
      '[ ',
      "{'",
      "['",
      '{a:',
      '{"a":',
      '[1,',
      '[{',
      '"[",',
      '[]',
      'a',
    ],
    ...['```\n', '```a', '{"a":```', '{},"', 'click ', 'crash (', '1. Click a\n'],
  ])('parses 1 MiB of %j in linear time', (unit) => {
    for (const start of ['x', '{"a":x ', '```']) {
      const text = start + unit.repeat((limits.replyBytes - 10) / unit.length);
      expect(parseResponse(text).issues).toEqual([]);
    }
  });

  it.each([extractJson, jsonCandidates, parseResponse])(
    'is rejected above the size limit, measured in bytes',
    (parse) => {
      expect(() => parse('é'.repeat(limits.replyBytes / 2))).not.toThrow();
      expect(() => parse(`${'é'.repeat(limits.replyBytes / 2)}.`)).toThrow(
        expect.objectContaining({ code: 'response_too_large' }),
      );
    },
  );
});
