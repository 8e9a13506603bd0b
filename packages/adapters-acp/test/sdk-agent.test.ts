import { mkdtempSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import schema from '@agentclientprotocol/sdk/schema/v1/schema.json' with { type: 'json' };
import { createOrchestrator } from '@llmorch/orchestrator';
import type { RunOptions, TaskEvent } from '@llmorch/protocol';
import { createSettings } from '@llmorch/testkit';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { afterAll, describe, expect, it } from 'vitest';
import { type AcpOptions, acp } from '../src/index.ts';

interface Frame {
  method?: string;
  params?: Record<string, unknown>;
  result?: unknown;
  error?: unknown;
}

const createTestDirectory = () => realpathSync(mkdtempSync(join(tmpdir(), 'acp-')));
const cwd = createTestDirectory();
const GIF = 'R0lGODlhAQABAAAAADs=';
writeFileSync(join(cwd, 'dot.gif'), GIF, 'base64');
const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(schema, 'acp');
const methods = Object.entries(schema.$defs).filter(([name]) => /(Request|Notification)$/.test(name));

/** The envelope schema accepts any message as an extension, so the body is also validated against its definition. */
function getSchemaErrors(frame: Frame): string[] {
  const { method, params, result, error } = frame;
  const validateValue = (ref: string, value: unknown) =>
    ajv.validate(ref, value) ? [] : [`${ref}: ${ajv.errorsText()}`];
  const [request] = methods.find(([, definition]) => Object(definition)['x-method'] === method) ?? [];
  const name = method ? request : error ? 'Error' : 'RequestPermissionResponse';
  const body = method?.startsWith('_') ? [] : validateValue(`acp#/$defs/${name}`, params ?? result ?? error);
  return [...validateValue('acp', frame), ...body];
}

/** Sets up a mock agent with `profile`. After the suite, validates all frames sent to it against the ACP schema. */
function setUpMockAgent(profile: 'plain' | 'loads' | 'rich', options: Partial<AcpOptions> = {}) {
  const logPath = join(createTestDirectory(), 'frames.jsonl');
  const args = [fileURLToPath(new URL('sdk-agent.mjs', import.meta.url)), logPath, profile];
  const provider = acp({
    command: process.execPath,
    allowedBinaries: [process.execPath],
    args,
    writable: [logPath],
    ...options,
  });
  const agents = createOrchestrator({ providers: [provider] });
  const readFrames = (): Frame[] =>
    readFileSync(logPath, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  writeFileSync(logPath, '');
  afterAll(async () => {
    await agents.close();
    if (readFileSync(logPath).length > 0) expect(readFrames().flatMap(getSchemaErrors)).toEqual([]);
  });
  return {
    provider,
    agents,
    getSentParams: (method: string) => readFrames().findLast((frame) => frame.method === method)?.params,
    runActions: (actions: unknown[], task: RunOptions = {}) => agents.run(JSON.stringify(actions), { cwd, ...task }),
  };
}

describe('an agent with no optional capability', () => {
  const { agents, provider, runActions, getSentParams } = setUpMockAgent('plain', { maxConcurrent: 1 });

  it('replies with the last message, and streams the rest', async () => {
    const events: TaskEvent[] = [];
    const call = { toolCallId: 'a', title: 'Look', kind: 'read', locations: [{ path: 'x' }] };
    const reply = await runActions(
      [
        { update: { sessionUpdate: 'agent_thought_chunk', content: { type: 'text', text: 'Hm.' } } },
        'Looking.',
        { update: { sessionUpdate: 'tool_call', ...call } },
        { update: { sessionUpdate: 'tool_call_update', toolCallId: 'a', status: 'completed', rawOutput: 'seen' } },
        { update: { sessionUpdate: 'from_the_future' } },
        'Found ',
        'it.',
      ],
      { onEvent: (event) => events.push(event) },
    );
    expect([reply.text, reply.conversationId]).toEqual(['Found it.', undefined]);
    expect(events.filter(({ type }) => type !== 'start' && type !== 'reply')).toMatchObject([
      { type: 'thought', text: 'Hm.' },
      { type: 'text', text: 'Looking.' },
      { type: 'tool_start', tool: { id: 'a', kind: 'read', paths: ['x'] } },
      { type: 'tool_end', ok: true, output: 'seen' },
      { type: 'diagnostic', text: 'from_the_future' },
      { type: 'text', text: 'Found ' },
      { type: 'text', text: 'it.' },
    ]);
  });

  it('starts a new message when messageId changes', async () => {
    const createMessageChunk = (messageId: string, text: string) => ({
      update: { sessionUpdate: 'agent_message_chunk', messageId, content: { type: 'text', text } },
    });
    expect(
      (
        await runActions([
          createMessageChunk('1', 'First.'),
          createMessageChunk('2', 'Sec'),
          createMessageChunk('2', 'ond.'),
        ])
      ).text,
    ).toBe('Second.');
  });

  it.each([
    ['read', { kind: 'read', locations: [{ path: join(cwd, 'a') }] }, 'id-allow_once'],
    ['read', { kind: 'read', locations: [{ path: 'a' }], rawInput: { file_path: '../a' } }, 'id-reject_once'],
    ['read', { kind: 'search' }, 'id-reject_once'],
    ['read', { kind: 'edit', locations: [{ path: 'a' }] }, 'id-reject_once'],
    ['read', { kind: 'execute', rawInput: { command: ['bash', '-lc', 'ls'] } }, 'id-allow_once'],
    ['read', { kind: 'execute', rawInput: { command: 'ls', cwd: '..' } }, 'id-reject_once'],
    ['read', { kind: 'execute', title: 'ls' }, 'id-reject_once'],
    ['edit', { kind: 'edit', content: [{ type: 'diff', path: 'a', newText: '' }] }, 'id-allow_once'],
    ['edit', { kind: 'move', rawInput: { source: 'a', destination: '../a' } }, 'id-reject_once'],
    ['read', { kind: 'read', rawInput: { files: [{ path: 'a' }] } }, 'id-allow_once'],
    ['read', { kind: 'read', rawInput: { files: [{ path: 'a' }, { path: '../a' }] } }, 'id-reject_once'],
    ['read', { kind: 'execute', rawInput: { commands: ['ls', 'pwd'] } }, 'id-allow_once'],
    ['read', { kind: 'execute', rawInput: { command: 'ls', commands: ['rm a'] } }, 'id-reject_once'],
    ['edit', { kind: 'edit', rawInput: { input: '*** Begin Patch\n*** Add File: a\n+x' } }, 'id-allow_once'],
    ['edit', { kind: 'edit', rawInput: { path: 'a', input: '*** Move to: ../a' } }, 'id-reject_once'],
    ['edit', { kind: 'fetch' }, 'id-reject_once'],
    ['full', { kind: 'other' }, 'id-allow_once'],
  ] as const)('at %s responds to %j with %s', async (permissions, ask, answer) => {
    expect((await runActions([{ ask }], { permissions })).text).toBe(answer);
  });

  it('denies a call that has no allow_once option', async () => {
    const actions = [{ ask: { kind: 'edit' }, offers: ['allow_always', 'reject_always'] }];
    expect(await runActions(actions, { permissions: 'full' })).toMatchObject({
      text: 'cancelled',
      denied: [{ id: 'call' }],
    });
  });

  it('responds to an unsupported request with "method not found"', async () => {
    expect((await runActions([{ request: 'fs/read_text_file' }])).text).toBe('-32601');
  });

  it('prefixes a prompt that would be parsed as a slash command', async () => {
    await agents.run(' /init ["Text."]', { cwd });
    expect(getSentParams('session/prompt')?.prompt).toEqual([{ type: 'text', text: 'Task:\n /init ["Text."]' }]);
  });

  it.each<[string, RunOptions]>([
    ['model', { model: 'large' }],
    ['systemPrompt', { systemPrompt: 'Be brief.' }],
    ['resume', { resume: 'acp:session-1' }],
    ['mcpServers.docs.url', { mcpServers: { docs: { url: 'http://127.0.0.1/mcp' } } }],
    ['attachments', { attachments: ['dot.gif'] }],
  ])('rejects a task with the unsupported option %s', async (option, task) => {
    await expect(runActions(['Dropped.'], task)).rejects.toMatchObject({ code: 'invalid_input', params: { option } });
  });

  it('repeats session/cancel until the agent stops, and reuses the process', async () => {
    const controller = new AbortController();
    let pid = '';
    const onEvent = (event: TaskEvent) => {
      if (event.type !== 'text') return;
      pid = event.text;
      controller.abort();
    };
    const cancelled = runActions(['PID', { cancellations: 2 }], { signal: controller.signal, onEvent });
    await expect(cancelled).rejects.toMatchObject({ code: 'cancelled' });
    expect((await runActions(['PID'])).text).toBe(pid);
  });

  it('reuses a process only in the same directory, and not after a task with MCP servers', async () => {
    const getPid = async (task?: RunOptions) => (await runActions(['PID'], task)).text;
    const first = await getPid();
    expect(await getPid({ mcpServers: { docs: { command: '/bin/true' } } })).toBe(first);
    const second = await getPid();
    expect(new Set([first, second, await getPid({ cwd: createTestDirectory() })]).size).toBe(3);
  });

  it('reports the version from the handshake', async () => {
    expect(await provider.diagnose()).toMatchObject({ version: '1.2.3', starts: true, loggedIn: true });
  });
});

describe('an agent with every capability, shared', () => {
  const { agents, runActions, getSentParams } = setUpMockAgent('rich', { shared: true });

  it('receives the options of a task', async () => {
    const mcpServers = {
      local: { command: '/bin/true', env: { A: '1' } },
      remote: { url: 'http://127.0.0.1/mcp', headers: { B: '2' } },
    };
    const actions = [{ ask: { name: 'mcp__local__find' } }];
    const reply = await runActions(actions, {
      model: 'large',
      systemPrompt: 'Be brief.',
      mcpServers,
      attachments: ['dot.gif'],
    });
    expect(reply.text).toBe('id-allow_once');
    expect(getSentParams('session/new')).toEqual({
      cwd,
      systemPrompt: {
        mode: 'append',
        content: [{ type: 'text', text: expect.stringMatching(/^You may read .*\n\nBe brief\.$/) }],
      },
      mcpServers: [
        { name: 'local', command: '/bin/true', args: [], env: [{ name: 'A', value: '1' }] },
        { type: 'http', name: 'remote', url: 'http://127.0.0.1/mcp', headers: [{ name: 'B', value: '2' }] },
      ],
    });
    expect(getSentParams('session/set_config_option')).toMatchObject({ configId: 'm', value: 'large' });
    expect(getSentParams('session/prompt')?.prompt).toContainEqual({ type: 'image', mimeType: 'image/gif', data: GIF });
    await expect.poll(() => getSentParams('session/close')).toBeDefined();
  });

  it('fails if the agent selects a model other than the requested one', async () => {
    await expect(runActions(['Hi.'], { model: 'huge' })).rejects.toMatchObject({
      params: { model: 'huge', chosen: 'small' },
    });
  });

  it('receives an effort only if the selected model supports it', async () => {
    await runActions(['Hi.'], { model: 'large', effort: 'high' });
    expect(getSentParams('session/set_config_option')).toMatchObject({ configId: 'e', value: 'high' });
    for (const task of [{ effort: 'high' }, { model: 'large', effort: 'medium' }] as const) {
      await expect(runActions(['Hi.'], task)).rejects.toMatchObject({
        code: 'invalid_input',
        params: { option: 'effort' },
      });
    }
  });

  it("receives an MCP server's command as an absolute path", async () => {
    writeFileSync(join(cwd, 'serve'), '', { mode: 0o700 });
    await runActions(['Hi.'], { mcpServers: { near: { command: './serve' }, far: { command: 'true' } } });
    const commands = [join(cwd, 'serve'), expect.stringMatching(/^\/.*\/true$/)];
    expect(getSentParams('session/new')?.mcpServers).toMatchObject(commands.map((command) => ({ command })));
    const missing = runActions(['Hi.'], { mcpServers: { gone: { command: './gone' } } });
    await expect(missing).rejects.toMatchObject({ code: 'invalid_input', params: { server: 'gone' } });
  });

  it('serves several directories from one process if it is not sandboxed', async () => {
    const first = await runActions(['PID'], { permissions: 'full' });
    expect((await runActions(['PID'], { cwd: createTestDirectory(), permissions: 'full' })).text).toBe(first.text);
  });

  it('converts cumulative costs to per-turn costs', async () => {
    const lease = await agents.acquire({ cwd });
    const costs = [];
    for (const amount of [1, 3, 6]) {
      const update = { sessionUpdate: 'usage_update', used: 1, size: 9, cost: { amount, currency: 'USD' } };
      costs.push((await lease.send(JSON.stringify([{ update }, 'Paid.']))).usage.costUsd);
    }
    await lease.release();
    expect(costs).toEqual([1, 2, 3]);
  });

  it.each([
    ['within', { inputTokens: 100, outputTokens: 10 }],
    ['beside', { inputTokens: 80, outputTokens: 7 }],
  ])('counts cached and thought tokens once when they are %s the others', async (_, counts) => {
    const usage = { ...counts, cachedReadTokens: 20, thoughtTokens: 3, totalTokens: 110 };
    const reply = await runActions(['Hi.', { result: { stopReason: 'end_turn', usage } }]);
    expect(reply.usage).toEqual({ inputTokens: 100, outputTokens: 10, cachedInputTokens: 20 });
  });
});

describe.each(['loads', 'rich'] as const)('resuming a session with the profile %s', (profile) => {
  const { runActions } = setUpMockAgent(profile);

  it('excludes the replayed history from the reply, and fails for an unknown session', async () => {
    const { conversationId: resume } = await runActions(['First.']);
    expect(await runActions(['Second.'], { resume })).toMatchObject({ text: 'Second.', conversationId: resume });
    await expect(runActions(['Lost.'], { resume: 'acp:unknown' })).rejects.toMatchObject({ code: 'resume_failed' });
  });
});

describe('an agent that sends text after its response', () => {
  const { runActions } = setUpMockAgent('plain', { lateTextMs: 1000 });

  it('has the late text included in the reply', async () => {
    expect((await runActions(['Early, ', { later: 'late.' }])).text).toBe('Early, late.');
  });
});

describe('an agent that does not request permission', () => {
  const { runActions } = setUpMockAgent('plain');
  const createCompletedCall = (kind: string, rawInput: object) => ({
    update: { sessionUpdate: 'tool_call', toolCallId: 'a', title: 'Act', kind, rawInput, status: 'completed' },
  });

  it('can write only where its permission level allows, even without reporting a tool call', async () => {
    const [project, sibling] = [createTestDirectory(), createTestDirectory()];
    const writes = [project, sibling].map((directory) => ({ write: join(directory, 'made') }));
    expect((await runActions(writes, { cwd: project })).text).toBe('failed failed ');
    expect(readdirSync(project)).toEqual([]);
    expect((await runActions(writes, { cwd: project, permissions: 'edit' })).text).toBe('written failed ');
    expect([readdirSync(project), readdirSync(sibling)]).toEqual([['made'], []]);
  });

  it.each([
    ['edit', { path: 'a' }],
    ['execute', { command: 'touch a' }],
  ])('fails the task if it reports an %s call above its level, with or without a sandbox', async (kind, input) => {
    for (const sandbox of [true, false]) {
      await expect(runActions([createCompletedCall(kind, input), 'Done.'], { sandbox })).rejects.toMatchObject({
        code: 'permission_denied',
      });
    }
  });
});

describe('text that is not the answer', () => {
  const { provider, runActions } = setUpMockAgent('plain');
  const RETRY = 'Info: Request failed due to a transient API error. Retrying...';

  it.each([
    ['Copilot CLI', [RETRY, 'Error: Failed to get response from the AI model. Last error: 500']],
    ['pi', ['Retrying (attempt 1/3, waiting 2s)...', 'Retry finished, resuming.']],
  ])('fails the turn if %s reports a model service outage as reply text', async (_, chunks) => {
    const agent = await provider.start(createSettings(cwd));
    const turn = (await agent.open(createSettings(cwd))).turn({ prompt: JSON.stringify(chunks) });
    await expect(turn.finally(agent.stop)).rejects.toMatchObject({ code: 'upstream' });
  });

  it('is omitted if a retry succeeds, and an answer may start with "Error:"', async () => {
    expect((await runActions(['Hal', RETRY, 'Error: ', 'none found.'])).text).toBe('Error: none found.');
    expect((await runActions(['Error: none found.'])).text).toBe('Error: none found.');
  });

  it('is excluded from the reply if it is inside thinking tags', async () => {
    expect((await runActions(['<thi', 'nk>A draft.</think>\n', 'The answer.'])).text).toBe('The answer.');
  });
});

describe('a failing agent', () => {
  const { provider } = setUpMockAgent('plain');
  const settings = createSettings(cwd);

  it('has each failure classified, and still answers a ping', async () => {
    const failures = [
      [{ result: { stopReason: 'max_tokens' } }, 'incomplete'],
      [{ result: { stopReason: 'cancelled' } }, 'incomplete'],
      [{ result: { stopReason: 'refusal' } }, 'refused'],
      [{ error: [-32000, 'Authentication required'] }, 'auth'],
      [{ error: [-32003, 'No more today'] }, 'quota_exhausted'],
      [{ error: [429, 'Slow down'] }, 'rate_limited'],
      [{ error: [-32603, 'Internal error', { details: '401 no' }] }, 'auth'],
      [{ error: [-32603, 'Internal error: socket hang up'] }, 'upstream'],
    ] as const;
    const agent = await provider.start(settings);
    const conversation = await agent.open(settings);
    const codes = [];
    for (const [action] of failures) {
      codes.push(await conversation.turn({ prompt: JSON.stringify(['Half', action]) }).catch(({ code }) => code));
    }
    await agent.ping().finally(agent.stop);
    expect(codes).toEqual(failures.map(([, code]) => code));
  });
});

it('detects a frame that violates the schema', () => {
  const frame = { jsonrpc: '2.0', id: 1, method: 'session/new', params: { cwd } };
  expect(getSchemaErrors(frame)).toEqual([expect.stringContaining('mcpServers')]);
});
