import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipe } from '@llmorch/adapters-pipe';
import { createOrchestrator } from '@llmorch/orchestrator';
import { instrument } from '@llmorch/orchestrator/otel';
import { MASK, type RunOptions } from '@llmorch/protocol';
import { type Act, acts, setUpFake } from '@llmorch/testkit';
import { InMemorySpanExporter, SimpleSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import { describe, expect, it, onTestFinished } from 'vitest';
import { adapterFactories, wires } from '../../tooling/fakes.ts';
import { createHarness } from '../faults/harness.ts';
import { findLeaks, KEY, leakyAgent } from './key.ts';

/** Runs one task on `leakyAgent`. Returns its reply or error as `result`, with all `events` and `spans`. */
async function runLeakyTask(prompt: string, options: RunOptions = {}, names = ['a']) {
  const agents = createOrchestrator({ providers: names.map((name) => pipe({ ...leakyAgent, name })) });
  onTestFinished(() => agents.close());
  const exporter = new InMemorySpanExporter();
  const tracerProvider = new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter })] });
  instrument(agents, { tracerProvider, captureContent: true });
  const events: unknown[] = [];
  const recordEvent = (event: unknown) => void events.push(event);
  agents.subscribe(recordEvent);
  const cwd = mkdtempSync(join(tmpdir(), 'leak-'));
  const result = await agents
    .run(prompt, { cwd, onEvent: recordEvent, onPermission: recordEvent, ...options })
    .catch((error) => error);
  const spans = exporter
    .getFinishedSpans()
    .map(({ name, attributes, events, status }) => [name, attributes, events, status]);
  return { result, events, spans };
}

const throwErrorWithKey = () => {
  throw Object.assign(new Error(`Saw ${KEY}`), { stdout: KEY });
};

describe("an agent's key appears in no reply, error, cause, event, raw message or span", () => {
  it.each<[string, string, RunOptions, string | undefined]>([
    ['answers', 'answer', {}, undefined],
    ['reports an error', 'error', {}, 'refused'],
    ['violates the protocol', 'garble', {}, 'protocol'],
    ['crashes with ANSI colour codes inside the key', 'crash', {}, 'crashed'],
    ['fails a check that quotes it', 'answer', { check: () => `Found ${KEY}`, repairs: 0 }, 'invalid_output'],
    ['makes a check throw it', 'answer', { check: throwErrorWithKey }, 'invalid_input'],
    ['makes a rollback throw it', 'crash', { permissions: 'full', rollback: throwErrorWithKey }, 'crashed'],
  ])('when it %s', async (_description, prompt, options, code) => {
    const observed = await runLeakyTask(prompt, options, options.rollback ? ['a', 'b'] : ['a']);
    expect(observed.result.code).toBe(code);
    expect(observed.spans.length).toBeGreaterThanOrEqual(2);
    expect(JSON.stringify(observed.events)).toContain(`login ${MASK}`);
    expect(findLeaks(observed)).toEqual([]);
  });

  it("a callback's error that contains no secret is preserved as the cause", async () => {
    const cause = new Error('plain');
    expect((await runLeakyTask('answer', { check: () => Promise.reject(cause) })).result.cause).toBe(cause);
  });
});

describe.each(wires)('on the %s wire', (wire) => {
  const provider = { secrets: [KEY] };

  it('a value in secrets is masked in all agent output, even if split across chunks', async () => {
    await using harness = createHarness(wire, { provider });
    const leakingActs: Act[] = [{ stdout: `${KEY}\n` }, { unknown: KEY }, { think: KEY }, { tool: `login ${KEY}` }];
    const reply = await harness.runActs([...leakingActs, 'Key: ', ...KEY.split(/(?=-)/), '.']);
    const error = await harness.runActs([{ stderr: `Bad key ${KEY}` }, { exit: 1 }]).catch((thrown) => thrown);
    expect([reply.text, error.message]).toEqual([`Key: ${MASK}.`, expect.stringContaining(`Bad key ${MASK}`)]);
    // Skip `task_started`: it contains the caller's prompt, which includes the key in order to script the fake agent.
    const lifecycle = harness.lifecycleEvents.filter(({ type }) => type !== 'task_started');
    expect(findLeaks([reply, error, harness.events, lifecycle])).toEqual([]);
  });

  it('known key patterns are masked in the effects of an error, also on a lease', async () => {
    await using harness = createHarness(wire);
    const prompt = acts({ tool: `login ghp_${KEY.replaceAll('-', '').repeat(2)}` }, { exit: 1 });
    const runError = await harness.agents.run(prompt, harness.runOptions).catch((thrown) => thrown);
    await using lease = await harness.agents.acquire(harness.runOptions);
    const leaseError = await lease.send(prompt).catch((thrown) => thrown);
    expect([runError, leaseError]).toMatchObject(Array(2).fill({ effects: [{ command: `login ${MASK}` }] }));
    expect(findLeaks([runError, leaseError])).toEqual([]);
  });

  it('a diagnosis masks the stderr of an agent that fails to start', async () => {
    await using fake = setUpFake(wire, { atStart: [{ stderr: `Bad key ${KEY}` }, { exit: 1 }] });
    const diagnosis = await adapterFactories[wire]({ ...fake.options, ...provider }).diagnose();
    expect(diagnosis.error?.message).toContain(`Bad key ${MASK}`);
    expect(findLeaks(diagnosis)).toEqual([]);
  });
});

it.each([
  ['variables', { env: { SEARCH_TOKEN: KEY } }],
  ['arguments', { args: [`postgres://me:${KEY}@localhost/db`] }],
  ['flags', { args: ['--token', KEY] }],
])("masks the secrets in the %s of a task's MCP servers", async (_location, settings) => {
  await using harness = createHarness('acp');
  const mcpServers = { search: { command: process.execPath, ...settings } };
  expect((await harness.runActs([KEY], { mcpServers })).text).toBe(MASK);
});
