#!/usr/bin/env node
// The fictional CLI that the example adapts: a JSON-RPC chat client with no tools, for an OpenAI-compatible endpoint.
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';

const { PARROT_URL, PARROT_API_KEY } = process.env;
const sendMessage = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
let chat;
let abortController;

const methods = {
  ping: () => ({}),
  stop: () => abortController?.abort(),
  reset({ model = 'parrot-1', system }) {
    chat = { model, messages: system ? [{ role: 'system', content: system }] : [] };
    return {};
  },
  async ask({ text }) {
    abortController = new AbortController();
    const messages = [...chat.messages, { role: 'user', content: text }];
    const response = await fetch(`${PARROT_URL}/chat/completions`, {
      method: 'POST',
      headers: { authorization: `Bearer ${PARROT_API_KEY}`, 'content-type': 'application/json' },
      body: JSON.stringify({ ...chat, messages, stream: true, stream_options: { include_usage: true } }),
      signal: abortController.signal,
    });
    if (!response.ok) throw Object.assign(new Error(await response.text()), { status: response.status });
    let [content, finish, tokens] = ['', 'none', {}];
    for await (const line of createInterface({ input: Readable.fromWeb(response.body) })) {
      if (!line.startsWith('data: {')) continue;
      const {
        choices: [{ delta, finish_reason } = {}],
        usage,
      } = JSON.parse(line.slice('data: '.length));
      if (delta?.content) sendMessage({ method: 'text', params: { text: delta.content } });
      [content, finish, tokens] = [content + (delta?.content ?? ''), finish_reason ?? finish, usage ?? tokens];
    }
    chat.messages = [...messages, { role: 'assistant', content }];
    return { finish, tokensIn: tokens.prompt_tokens, tokensOut: tokens.completion_tokens };
  },
};

createInterface({ input: process.stdin }).on('line', async (line) => {
  const { id, method, params } = JSON.parse(line);
  try {
    const result = await methods[method](params);
    if (id !== undefined) sendMessage({ id, result });
  } catch ({ status = 500, message }) {
    sendMessage({ id, error: { code: status, message } });
  }
});
