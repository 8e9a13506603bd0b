import { expect, expectTypeOf, it } from 'vitest';
import * as z from 'zod';
import {
  collectEvents,
  createMemoryProvider,
  createTestOrchestrator,
  getRejection,
  type ScriptedTurn,
} from './set-up.ts';

function setUpWithReplies(...replies: string[]) {
  const turns: ScriptedTurn[] = [];
  const onTurn = (turn: ScriptedTurn) => {
    const text = replies[turns.push(turn) - 1] ?? replies.at(-1) ?? '';
    turn.emit({ type: 'text', text });
    turn.emit({ type: 'usage', usage: { outputTokens: 2 } });
    return text;
  };
  const provider = createMemoryProvider('a', { onTurn });
  return { orchestrator: createTestOrchestrator([provider]), turns, provider };
}

const numbersSchema = z.array(z.number());

it('infers the value type from a zod schema, and sends the input schema to the provider', async () => {
  const { orchestrator, turns } = setUpWithReplies('{"n":"12"}');
  const { value } = await orchestrator.run('go', { schema: z.object({ n: z.string().transform(Number) }) });
  expectTypeOf(value).toEqualTypeOf<{ n: number }>();
  expect(value).toEqual({ n: 12 });
  const schema = { type: 'object', properties: { n: { type: 'string' } }, required: ['n'] };
  expect(turns).toMatchObject([{ schema, settings: { schema } }]);
});

it.each([
  ['the entire text', ' [] ', []],
  ['the last fence', 'Draft:\n```json\n[1]\n```\nFinal:\n```json\n[2]\n```\nSee [3].', [2]],
  ['the only valid value in prose', '- [ ] use {"a": 1} or [] to get [4, 5], that is [4,5]', [4, 5]],
])('parses %s', async (_, text, value) => {
  expect((await setUpWithReplies(text).orchestrator.run('go', { schema: numbersSchema, repairs: 0 })).value).toEqual(
    value,
  );
});

it.each([
  ['an empty array in prose', 'I left [] alone.', 'no JSON'],
  ['two answers', 'Either [1, 2] or [3, 4].', 'several different'],
  ['a footnote', 'As [1] says: ["x", "y"]', '/0: Invalid input'],
  ['a draft before a malformed answer', '```json\n[1]\n```\n```json\n[2,]\n```', 'no JSON'],
  ['a draft before an invalid answer', '```json\n[1]\n```\n```json\n["x"]\n```', '/0: Invalid input'],
])('requests a repair for %s, then fails', async (_, text, reason) => {
  const { orchestrator, turns } = setUpWithReplies(text);
  const error = await getRejection(orchestrator.run('go', { schema: numbersSchema }));
  expect(error).toMatchObject({ code: 'invalid_output', text, usage: { outputTokens: 4 }, conversationId: 'a:c1' });
  expect(error.reasons?.[0]).toContain(reason);
  expect(turns.map(({ prompt }) => prompt)).toEqual(['go', expect.stringContaining(reason)]);
});

it('shares the repair limit between schema and check, and discards each rejected reply', async () => {
  const { orchestrator, turns } = setUpWithReplies('no', '[1]', '[1,2]');
  const checkReply = ({ value }: { value: number[] }) => (value.length < 2 ? 'Give two.' : undefined);
  const events = await collectEvents(
    orchestrator.stream('go', { schema: numbersSchema, check: checkReply, repairs: 2 }),
  );
  expect(events.flatMap((event) => (event.type === 'discard' ? event.length : []))).toEqual([2, 3]);
  expect(events.at(-1)).toMatchObject({ reply: { value: [1, 2], usage: { outputTokens: 6 }, attempts: [{}] } });
  expect(turns[2]?.prompt).toContain('Give two.');
});

it('fails only the affected task when check throws or returns an empty string', async () => {
  const { orchestrator } = setUpWithReplies('fine');
  const checkReply = () => Promise.reject(new Error('oops'));
  await expect(orchestrator.run('go', { check: checkReply })).rejects.toThrow('The "check" callback threw: oops');
  await expect(orchestrator.run('go', { check: () => '' })).rejects.toThrow('must return a validation error');
  expect((await orchestrator.run('go')).text).toBe('fine');
});

it.each([
  { $schema: 'http://json-schema.org/draft-07/schema#', items: [{ type: 'number' }] },
  { $schema: 'https://json-schema.org/draft/2019-09/schema', items: [{ type: 'number' }] },
  { $schema: 'https://json-schema.org/draft/2020-12/schema', prefixItems: [{ type: 'number' }] },
  { items: [{ type: 'number' }] },
  { items: { $ref: '#/definitions/n' }, definitions: { n: { type: 'number' } }, 'x-note': 1 },
  { $async: true, items: { type: 'number' } },
  { anyOf: [{ type: 'number' }, { type: 'array', items: { $ref: '#' } }] },
])('validates against the JSON Schema %j', async (schema) => {
  const { orchestrator, turns } = setUpWithReplies('["x"]', '[1]');
  expect((await orchestrator.run('go', { schema })).value).toEqual([1]);
  expect(turns).toHaveLength(2);
});

it('distinguishes two schemas with the same $id', async () => {
  const { orchestrator } = setUpWithReplies('1');
  const runWithType = (type: string) => orchestrator.run('go', { schema: { $id: 'https://example.com/s', type } });
  expect((await runWithType('number')).value).toBe(1);
  await expect(runWithType('string')).rejects.toMatchObject({ code: 'invalid_output' });
});

it.each([
  ['a misspelt type', { type: 'strnig' }, 'type must be'],
  ['a dangling reference', { $ref: '#/nowhere' }, '#/nowhere'],
  ['an unsupported draft', { $schema: 'http://json-schema.org/draft-04/schema#' }, 'draft-04'],
  ['a type that JSON cannot represent', z.date(), 'Date'],
  ['a Standard Schema with no JSON Schema', { '~standard': {} }, 'converts to one'],
  [
    'a schema nested 20,000 levels deep',
    Array.from({ length: 20_000 }).reduce((items) => ({ items }), {}) as Record<string, unknown>,
    '256 levels',
  ],
])('rejects %s before starting an agent', async (_, schema, detail) => {
  const { orchestrator, provider } = setUpWithReplies('1');
  const error = await getRejection(orchestrator.run('go', { schema }));
  expect([error.code, error.message, provider.starts]).toEqual(['invalid_input', expect.stringContaining(detail), 0]);
});

it('accepts a Standard Schema from another library', async () => {
  const validateValue = (value: unknown) =>
    value === 2 ? { value: 'two' } : { issues: [{ message: 'Not 2', path: [{ key: 'n' }] }] };
  const schema = Object.assign(() => {}, {
    '~standard': { types: undefined, validate: validateValue, jsonSchema: { input: () => ({ type: 'number' }) } },
  });
  const { orchestrator, turns } = setUpWithReplies('1', '2');
  expect((await orchestrator.run('go', { schema })).value).toBe('two');
  expect(turns).toMatchObject([{ schema: { type: 'number' } }, { prompt: expect.stringContaining('/n: Not 2') }]);
});

it.each([
  ['JSON Schema', { type: 'string', pattern: '^([A-Za-z]+ ?)*$' }],
  ['zod', z.string().regex(/^([A-Za-z]+ ?)*$/)],
])('times out a %s pattern with catastrophic backtracking, and requests a repair', async (_, schema) => {
  const { orchestrator, turns } = setUpWithReplies(JSON.stringify(`${'a'.repeat(60)}.`), '"fine"');
  expect((await orchestrator.run('go', { schema })).value).toBe('fine');
  expect(turns[1]?.prompt).toContain('could not be checked');
});

it('checks 60,000 objects for duplicates, regardless of key order', async () => {
  const items = Array.from({ length: 60_000 }, (_, a) => ({ a }));
  const { orchestrator, turns } = setUpWithReplies('[{"a":1,"b":2},{"b":2,"a":1}]', JSON.stringify(items));
  expect((await orchestrator.run('go', { schema: { uniqueItems: true } })).value).toHaveLength(items.length);
  expect(turns[1]?.prompt).toContain('duplicate items');
});

it.each(['', 'Here it is: '])('rejects a reply nested 6,000 levels deep, with the prefix %j', async (prefix) => {
  const { orchestrator } = setUpWithReplies(prefix + '['.repeat(6000) + ']'.repeat(6000));
  expect(await getRejection(orchestrator.run('go', { schema: {} }))).toMatchObject({
    code: 'invalid_output',
    message: expect.stringContaining('256 levels'),
  });
});

it.each([
  '<think>\n```json\n{"safe":true}\n```\n</think>\n{"safe":false}',
  '<thinking>{"safe":true}</thinking>\nSo: {"safe":false}',
  'Maybe\n```json\n{"safe":true}\n```\n</think>\n\n{"safe":false}',
  '{"safe":false,"why":"it prints </think> and {}"}',
])('ignores drafts in the reasoning block of %j', async (text) => {
  const schema = z.object({ safe: z.boolean() });
  expect((await setUpWithReplies(text).orchestrator.run('go', { schema, repairs: 0 })).value).toEqual({ safe: false });
});
