import * as fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { type Step, script } from '../script.ts';
import { type ModelServer, startModelServer } from './model-server.ts';

let server: ModelServer;
beforeEach(async () => {
  server = await startModelServer();
});
afterEach(() => server.close());

function postJson(path: string, body: object, init: RequestInit = {}, targetServer = server): Promise<Response> {
  return fetch(targetServer.url + path, { method: 'POST', body: JSON.stringify(body), ...init });
}

/** Sends `history` as alternating user and assistant messages. Returns the answer, or the status of an error. */
async function sendChat(history: string | string[], targetServer = server): Promise<string | number> {
  const messages = [history].flat().map((content, index) => ({ role: index % 2 ? 'assistant' : 'user', content }));
  const response = await postJson('/v1/chat/completions', { model: 'm', messages }, {}, targetServer);
  const body = (await response.json()) as { choices: [{ message: { content: string } }] };
  return response.ok ? body.choices[0].message.content : response.status;
}

function streamChat(step: Step, init?: RequestInit): Promise<Response> {
  return postJson('/chat/completions', { stream: true, messages: [{ role: 'user', content: script(step) }] }, init);
}

const schema = { properties: { command: {} } };
const DATA_URL = 'data:image/png;base64,AAAA';

const APIS = [
  {
    api: 'anthropic-messages',
    headers: [['x-api-key', 'k']],
    expectedTexts: {
      'max-tokens': '"max_tokens"',
      refusal: '"refusal"',
      quota: 'regain access on',
      context: 'too long',
    },
    getPath: () => '/v1/messages?beta=true',
    createBody: (text: string) => ({
      system: [{ type: 'text', text: 'Be brief.' }],
      messages: [
        { role: 'user', content: [{ type: 'image', source: { media_type: 'image/png', data: 'AAAA' } }, { text }] },
      ],
      tools: [{ name: 'bash', input_schema: schema }],
    }),
  },
  {
    api: 'openai-responses',
    headers: [['authorization', 'Bearer k']],
    expectedTexts: {
      'max-tokens': 'max_output_tokens',
      refusal: 'content_filter',
      quota: 'resets_at',
      context: 'context_len',
    },
    getPath: () => '/v1/responses',
    createBody: (text: string) => ({
      instructions: 'Be brief.',
      input: [{ role: 'user', content: [{ image_url: DATA_URL }, { text }] }],
      tools: [{ type: 'function', name: 'bash', parameters: schema }],
    }),
  },
  {
    api: 'openai-chat',
    headers: [['authorization', 'Bearer k']],
    expectedTexts: {
      'max-tokens': '"length"',
      refusal: 'content_filter',
      quota: 'insufficient_quota',
      context: 'context_len',
    },
    getPath: () => '/v1/chat/completions',
    createBody: (text: string) => ({
      messages: [
        { role: 'system', content: 'Be brief.' },
        { role: 'user', content: [{ image_url: { url: DATA_URL } }, { text }] },
      ],
      tools: [{ function: { name: 'bash', parameters: schema } }],
    }),
  },
  {
    api: 'gemini',
    headers: [['x-goog-api-key', 'k']],
    expectedTexts: { 'max-tokens': 'MAX_TOKENS', refusal: 'SAFETY', quota: 'PerDay', context: 'token count' },
    getPath: (stream: boolean) => `/v1beta/models/m:${stream ? 'streamGenerateContent?alt=sse' : 'generateContent'}`,
    createBody: (text: string) => ({
      systemInstruction: { parts: [{ text: 'Be brief.' }] },
      contents: [{ role: 'user', parts: [{ inlineData: { mimeType: 'image/png', data: 'AAAA' } }, { text }] }],
      tools: [{ functionDeclarations: [{ name: 'bash', parametersJsonSchema: schema }] }],
    }),
  },
];

describe.each(APIS)('$api', ({ api, headers, expectedTexts, getPath, createBody }) => {
  const sendPrompt = (prompt: string, stream: boolean) =>
    postJson(getPath(stream), { model: 'm', stream, ...createBody(prompt) }, { headers: Object.fromEntries(headers) });
  const getResponseText = async (step: Step, stream: boolean) => (await sendPrompt(script(step), stream)).text();

  it('records a request in an API-independent form', async () => {
    await sendPrompt('Hello', true);
    expect(server.requests).toMatchObject([
      {
        api,
        model: 'm',
        stream: true,
        key: 'k',
        system: 'Be brief.',
        prompt: 'Hello',
        messages: [{ role: 'user', text: 'Hello' }],
        tools: [{ name: 'bash', parameters: ['command'] }],
        images: [{ mimeType: 'image/png', base64: 'AAAA' }],
      },
    ]);
  });

  it('streams each chunk separately, and concatenates them when not streaming', async () => {
    const step = { think: 'Hmm', say: ['one ', 'two'], call: { shell: 'ls -l' } };
    expect(await getResponseText(step, true)).toMatch(/"Hmm".*\n\n.*"one ".*\n\n.*"two".*\n\n.*"bash".*ls -l/s);
    expect(JSON.stringify(JSON.parse(await getResponseText(step, false)))).toMatch(/"one two".*"bash".*ls -l/);
  });

  it.each([true, false])("uses the vendor's finish reasons and error format (streaming: %s)", async (stream) => {
    for (const end of ['max-tokens', 'refusal'] as const)
      expect(await getResponseText({ end }, stream)).toContain(expectedTexts[end]);
    for (const fail of ['quota', 'context'] as const)
      expect(await getResponseText({ fail }, stream)).toContain(expectedTexts[fail]);
    const faults = ['auth', 'rate-limit', 'server'] as const;
    const responses = await Promise.all(faults.map((fail) => sendPrompt(script({ fail }), stream)));
    expect(responses.map(({ status }) => status)).toEqual([401, 429, 500]);
  });
});

describe('scripts', () => {
  it('round-trip any text, and escape the characters that a CLI would interpret', () =>
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...'<>@$"\\]\n é🌍', '<<script [', ']>>')), async (fragments) => {
        const text = fragments.join('');
        expect(script(text)).not.toMatch(/[@$\n]/);
        expect(await sendChat(`Before ${script(text)} after`)).toBe(text);
      }),
    ));

  it('advance one step per response, and the latest script takes precedence', async () => {
    const prompt = script('one', 'two');
    expect(await sendChat([prompt, 'one', 'Again'])).toBe('two');
    expect(await sendChat([prompt, 'one', 'Again', 'two', 'More'])).toBe('echo: More');
    expect(await sendChat([prompt, 'one', `${prompt} ${script('new')}`])).toBe('new');
  });

  it('respond with "done" after a final call, and repeat a final fault', async () => {
    expect(await sendChat([script({ call: { shell: 'ls' } }), '', 'Result'])).toBe('done');
    expect(await sendChat([script({ say: 'Half', end: 'max-tokens' }), 'Half', 'Go on'])).toBe('Half');
  });

  it('use each step in `first` once', async () => {
    const prompt = script({ first: [{ fail: 'server' }, { fail: 'rate-limit' }], say: 'ok' });
    expect([await sendChat(prompt), await sendChat(prompt), await sendChat(prompt)]).toEqual([500, 429, 'ok']);
  });

  it('cause HTTP 400 when they are not valid JSON', async () => {
    expect(await sendChat('<<script [oops]>>')).toBe(400);
  });
});

describe('the server', () => {
  it('calls `respond` only for unscripted prompts, and records nothing if `record` is false', async () => {
    await using nonRecordingServer = await startModelServer({
      record: false,
      respond: ({ prompt }) => (prompt === 'Known' ? 'Yes' : undefined),
    });
    const answers = await Promise.all(
      ['Known', 'Task:\nOther', script('Mine')].map((text) => sendChat(text, nonRecordingServer)),
    );
    expect(answers).toEqual(['Yes', 'echo: Other', 'Mine']);
    expect(nonRecordingServer.requests).toEqual([]);
  });

  it('blocks the rest of a response at a gate', async () => {
    const { body } = await streamChat({ say: ['early', { gate: 'g' }, 'late'] });
    await server.gate('g').reached();
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    expect((await reader?.read())?.value).toMatch(/early(?!.*late)/s);
    server.gate('g').open();
    expect((await reader?.read())?.value).toContain('late');
    expect(await server.requests[0]?.completed).toBe(true);
  });

  it('resolves `completed` with false when the client aborts a stalled response', async () => {
    const controller = new AbortController();
    const request = server.nextRequest('stall');
    await sendChat('Something else');
    await streamChat({ say: 'Half', end: 'stall' }, { signal: controller.signal });
    controller.abort();
    expect(await (await request).completed).toBe(false);
  });

  it('closes the connection when `end` is "cut"', async () => {
    await expect((await streamChat({ say: 'Half', end: 'cut' })).text()).rejects.toThrow('terminated');
  });

  it('sets the Retry-After header from `retryAfter`', async () => {
    expect((await streamChat({ fail: 'rate-limit', retryAfter: 7 })).headers.get('retry-after')).toBe('7');
  });

  it('starts an outage after `after` responses, and ends it on endOutage()', async () => {
    server.startOutage({ fail: 'server' }, { after: 1 });
    expect([await sendChat('a'), await sendChat('b'), await sendChat(script('c'))]).toEqual(['echo: a', 500, 500]);
    server.endOutage();
    expect(await sendChat('d')).toBe('echo: d');
  });

  it('serves pages, and records the path of every non-model request', async () => {
    expect(await (await fetch(`${server.url}/page/a`)).text()).toBe('This is /page/a.');
    expect((await fetch(`${server.url}/other`)).status).toBe(404);
    expect(server.visits).toEqual(['/page/a', '/other']);
  });
});
