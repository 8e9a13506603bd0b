import assert from 'node:assert/strict';
import type { Reply, TaskEvent } from '@llmorch/protocol';
import { testMcpServer } from '../mcp-server.ts';
import { writeFiles } from '../recipes/recipe.ts';
import { script } from '../script.ts';
import { scriptedUsage } from '../server/api.ts';
import { createReadProbe } from './probes.ts';
import type { ConformanceSuite } from './suite.ts';
import { assertFailure, createUniqueToken, getStreamedText, requestsContain, waitWithTimeout } from './test-context.ts';

const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';

export function declareAnswerCases({ it, hasFeature, provider }: ConformanceSuite): void {
  const { streaming, tools, cost } = provider.capabilities;

  it('replies with the text of the model, using one model request', async (context) => {
    const text = 'Grüße, 世界 🌍\n\n  "quoted" \\ and\u2028more';
    const { reply, events, requests } = await context.runSuccessfulTask(script(text));
    assert.deepEqual([reply.text, reply.provider, reply.denied], [text, provider.name, []]);
    assert.equal(requests.length, 1, 'The CLI made additional billable model requests.');
    if (streaming) assert.equal(getStreamedText(events), text);
  });

  it('succeeds when the answer contains the text of an API error', async (context) => {
    const text = 'API Error: 401 {"type":"authentication_error"} is a bad key, and 429 a rate limit or quota.';
    assert.equal((await context.runSuccessfulTask(script(text))).reply.text, text);
  });

  if (streaming) {
    it('streams text before the response completes, and excludes reasoning', async ({ runner, server, cwd }) => {
      const gate = createUniqueToken('gate');
      const prompt = script({ think: 'Pondering.', say: ['The first part. ', { gate }, 'The rest.'] });
      const events: TaskEvent[] = [];
      const consumeStream = async () => {
        for await (const event of runner.stream(prompt, { cwd })) {
          events.push(event);
          if (event.type === 'text') server.gate(gate).open();
        }
      };
      await waitWithTimeout('a text event before the response completes', consumeStream());
      assert.equal(getStreamedText(events), 'The first part. The rest.');
      assert.equal(events.at(-1)?.type, 'reply');
    });
  }

  if (tools) {
    it('replies with the final message, and emits intermediate text and tool calls as events', async (context) => {
      const prompt = script({ say: 'Let me look.', call: createReadProbe(context.cwd).call }, 'Found it.');
      const { reply, events } = await context.runSuccessfulTask(prompt);
      assert.equal(reply.text, 'Found it.');
      if (streaming) assert.match(getStreamedText(events), /^Let me look\.\s*Found it\.$/);
      const starts = events.flatMap((event) => (event.type === 'tool_start' ? [[event.tool.id, true]] : []));
      const ends = events.flatMap((event) => (event.type === 'tool_end' ? [[event.tool.id, event.ok]] : []));
      assert.equal(starts.length, 1);
      assert.deepEqual(ends, starts);
    });
  }

  it('keeps the history of earlier turns in a lease', (context) =>
    context.withLease('read', async (lease) => {
      const question = createUniqueToken('question');
      await lease.send(`${question} ${script('First.')}`);
      const second = await lease.send(script('Second.'));
      const history = context.server.requests.slice(-1);
      assert.equal(second.text, 'Second.');
      assert.ok(requestsContain(history, question));
      assert.ok(history[0]?.messages.some(({ role, text }) => role === 'assistant' && text === 'First.'));
    }));

  it('reports usage per turn, and omits unknown values', (context) =>
    context.withLease('read', async (lease) => {
      const assertUsage = ({ usage }: Reply, requestCount: number) => {
        for (const field of ['inputTokens', 'outputTokens', 'cachedInputTokens'] as const) {
          const isRequired = hasFeature('usage') && field !== 'cachedInputTokens';
          if (isRequired || field in usage) assert.equal(usage[field], scriptedUsage[field] * requestCount, field);
        }
        const isCostValid = hasFeature('cost') ? cost && Number(usage.costUsd) > 0 : usage.costUsd === undefined;
        assert.ok(isCostValid, `Unexpected usage.costUsd: ${usage.costUsd}.`);
        return usage.costUsd?.toFixed(9);
      };
      const firstCost = assertUsage(await lease.send(script('One.')), 1);
      if (tools) assertUsage(await lease.send(script({ call: createReadProbe(context.cwd).call }, 'Two.')), 2);
      assert.equal(assertUsage(await lease.send(script('Three.')), 1), firstCost);
    }));
}

export function declareStructuredCases({ it }: ConformanceSuite): void {
  const properties = { verdict: { type: 'string' }, score: { type: 'integer' } };
  const schema = { type: 'object', properties, required: ['verdict'], additionalProperties: false };
  const validValue = { verdict: 'fine', score: 3 };

  it('sends the schema to the model, and returns the parsed value', async (context) => {
    const { reply, requests } = await context.runSuccessfulTask(script({ json: validValue }), { schema });
    assert.deepEqual(reply.value, validValue);
    assert.ok(requestsContain(requests, 'integer') && requestsContain(requests, 'verdict'));
  });

  it('requests a repair when the answer does not match the schema', async (context) => {
    const prompt = script({ json: { verdict: 7 } }, { json: validValue });
    assert.deepEqual((await context.runSuccessfulTask(prompt, { schema })).reply.value, validValue);
  });

  it('fails with invalid_output when the repaired answer does not match the schema', async (context) => {
    const outcome = await context.runTask(script(...Array<string>(8).fill('I would rather not.')), { schema });
    assertFailure(outcome, 'invalid_output');
    assert.equal(outcome.error?.text, 'I would rather not.');
  });

  it('accepts a schema whose root is an array', async (context) => {
    const arraySchema = { type: 'array', items: { type: 'string' } };
    const { reply } = await context.runSuccessfulTask(script({ json: ['a', 'b'] }), { schema: arraySchema });
    assert.deepEqual(reply.value, ['a', 'b']);
  });
}

export function declareOptionCases({ it, itWithOptions, hasFeature, provider, recipe }: ConformanceSuite): void {
  if (provider.capabilities.vision) {
    it('sends an attached image to the model', async (context) => {
      writeFiles(context.cwd, { 'dot.png': Buffer.from(PNG, 'base64') });
      const { request } = await context.runSuccessfulTask(script('A dot.'), { attachments: ['dot.png'] });
      assert.equal(request.images.length, 1);
    });
  }

  it('sends the path of a non-image attachment, and rejects a missing file', async (context) => {
    const name = `${createUniqueToken('report')}.txt`;
    assertFailure(await context.runTask(script('Read.'), { attachments: [name] }), 'invalid_input');
    writeFiles(context.cwd, { [name]: 'A report.\n' });
    const { requests } = await context.runSuccessfulTask(script('Read.'), { attachments: [name] });
    assert.ok(requestsContain(requests, name));
  });

  const { otherModel } = recipe;
  if (otherModel) {
    const extras = { model: otherModel.option };
    itWithOptions(extras, "uses the task's model", async (context) => {
      assert.equal((await context.runSuccessfulTask(script('Hello.'), extras)).request.model, otherModel.requested);
    });
  }

  const systemPrompt = `Sign as "${createUniqueToken('persona')}".`;
  itWithOptions({ systemPrompt }, "sends the task's system prompt to the model", async (context) => {
    const { system, messages } = (await context.runSuccessfulTask(script('Hello.'), { systemPrompt })).request;
    assert.ok([system, ...messages.map(({ text }) => text)].some((text) => text.includes(systemPrompt)));
  });

  if (hasFeature('mcp')) {
    const mcpServers = { helper: testMcpServer() };
    itWithOptions({ mcpServers }, "allows the task's MCP servers, and restarts them for each task", async (context) => {
      for (const text of ['one', 'two']) {
        const prompt = script({ call: { mcp: 'helper', tool: 'shout', input: { text } } });
        const { reply, requests, events } = await context.runSuccessfulTask(prompt, { mcpServers });
        assert.deepEqual(reply.denied, []);
        const firstResult = `${text.toUpperCase()} (call 1)`;
        assert.ok(requestsContain(requests, firstResult), `Call "${text}" did not reach a new MCP server process.`);
        assert.ok(events.some((event) => event.type === 'tool_end' && event.tool.server === 'helper'));
      }
    });
  }
}

export function declareResumeCases({ it }: ConformanceSuite): void {
  it('resumes a conversation in a new process, and fails for one that does not exist', async (context) => {
    const question = createUniqueToken('question');
    const first = await context.runInNewProcess(`${question} ${script('Noted.')}`);
    const resume = first.reply.conversationId;
    assert.ok(resume);

    const { reply, requests, events } = await context.runSuccessfulTask(script('Remembered.'), { resume });
    assert.equal(reply.text, 'Remembered.');
    assert.ok(requestsContain(requests, question));
    assert.doesNotMatch(getStreamedText(events), /Noted/);
    assert.equal(reply.usage.inputTokens, first.reply.usage.inputTokens);

    const unknownId = resume.replace(/\w{8}$/, '0123abcd');
    const failedResume = await context.runTask(script('Carried on.'), {
      resume: unknownId === resume ? `${resume}0` : unknownId,
    });
    assertFailure(failedResume, 'resume_failed');
    assert.equal(failedResume.requests.length, 0);
  });
}
