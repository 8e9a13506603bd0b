import { describe, expect, it } from 'vitest';
import { classifyFailure, serviceError } from '../index.ts';

const PROMPTS = [
  'Explain the usage limit banner',
  'Why do users see "invalid API key"? It doesn\'t expire.\nInvalid API key',
  'Fix this error: usage limit reached. Resets in 9h.',
  'Add a rate limit per minute, and authentication',
  'Handle {"error":{"code":429,"type":"authentication_error","message":"Invalid API key"}}',
];

const toAnthropicBody = (message: string) => ({ type: 'error', error: { type: 'invalid_request_error', message } });

const BODIES: Record<string, (prompt: string) => object> = {
  'an Anthropic message': (prompt) => toAnthropicBody(`messages.0.content: unexpected value: ${prompt}`),
  'a message without a delimiter': (prompt) => toAnthropicBody(`Unexpected token near ${prompt}`),
  'an OpenAI message': (prompt) => ({
    error: { message: `Invalid value: '${prompt}'.`, type: 'invalid_request_error', param: 'input[0]', code: null },
  }),
  'a Google field violation': (prompt) => ({
    error: {
      code: 400,
      message: `Invalid value at 'contents[0]', "${prompt}"`,
      status: 'INVALID_ARGUMENT',
      details: [{ fieldViolations: [{ field: 'contents[0]', description: prompt }] }],
    },
  }),
  'a Bedrock message': (prompt) => ({ message: `Malformed input request: ${prompt}, please reformat your input.` }),
  'a Pydantic input field': (prompt) => ({ detail: [{ type: 'missing', msg: 'Field required', input: prompt }] }),
  'a copy of the request': (prompt) => ({ request: { message: prompt, code: 402 }, error: { message: 'Bad input' } }),
  "a gateway's nested body": (prompt) => ({
    error: {
      code: 400,
      message: 'Provider returned error',
      metadata: { raw: JSON.stringify(toAnthropicBody(`Invalid request: ${prompt}`)) },
    },
  }),
};

describe.each(Object.entries(BODIES))('an HTTP 400 that echoes the prompt in %s', (_, createBody) => {
  it.each(PROMPTS)('is not classified by %j', (prompt) => {
    const body = createBody(prompt);
    const json = JSON.stringify(body);
    for (const failure of [
      { text: 'Failed.', body },
      { text: json },
      { text: `API Error: 400 ${json}` },
      { text: `unexpected status 400 Bad Request: ${json.slice(0, -4)}` },
      { text: `Failed to generate content: ${JSON.stringify({ error: { message: JSON.stringify(body, null, 2) } })}` },
    ]) {
      const { code, fault, retryAt } = serviceError('p', { ...failure, status: 400 });
      expect({ code, fault, retryAt }, failure.text).toEqual({ code: 'invalid_input', fault: 'unknown' });
    }
    expect(classifyFailure(undefined, `API Error: 400 ${json}`)).toBe('unknown_refusal');
  });
});

it.each([
  [400, `API Error: 400 Invalid request: ${PROMPTS[4]}`, 'unknown_refusal'],
  [400, "Invalid value: 'Describe the context window'", 'unknown_refusal'],
  [422, "{'detail': [{'msg': 'Field required', 'input': 'usage limit'}]}", 'unknown_refusal'],
  [400, 'prompt is too long: 213462 tokens. Received: explain the usage limit', 'context_exceeded'],
  [500, '{"error":{"message":"Crashed","input":"usage limit"}}', 'upstream'],
  [429, '{"error":{"message":"Slow down"},"messages":[{"content":"invalid API key"}]}', 'rate_limited'],
  [undefined, JSON.stringify(toAnthropicBody('Invalid request: usage limit')), 'unknown_refusal'],
])('ignores the echoed input of %s %j', (status, text, code) => {
  expect(classifyFailure(status, text)).toBe(code);
});

it.each([
  ["API Error: 400 You're out of extra usage.", 'quota_exhausted'],
  ['Your ANTHROPIC_API_KEY belongs to a disabled organization', 'auth'],
  ['Internal error: 400 Incorrect API key provided: xa***', 'auth'],
  ["Error code: 400 - {'error': {'message': 'Your credit balance is too low'}}", 'quota_exhausted'],
  [
    'litellm.BadRequestError: AnthropicException - {"error":{"message":"Your credit balance is too low"}}',
    'quota_exhausted',
  ],
  ['Call failed: {\\"error\\":{\\"message\\":\\"API key not valid.\\"}}', 'auth'],
  ['ThrottlingException: Rate exceeded', 'rate_limited'],
  ['{"input":"invalid API key","error":{"message":"Your credit balance is too low', 'quota_exhausted'],
])('classifies the HTTP 400 %j by its own message', (text, code) => {
  expect(classifyFailure(400, text)).toBe(code);
});
