import * as fs from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createOrchestrator } from '@llmorch/orchestrator';
import { pipeMessageSchema, type TaskEvent } from '@llmorch/protocol';
import { execa } from 'execa';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { type PipeOptions, pipe } from '../src/index.ts';

const getFixturePath = (name: string) => fileURLToPath(new URL(name, import.meta.url));
const createTempDirectory = () => fs.mkdtempSync(join(tmpdir(), 'pipe-'));
const toScript = (...steps: object[]) => JSON.stringify(steps);
const vectors = fs
  .readFileSync(getFixturePath('vectors/pipe.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

function startOrchestrator(kind: 'served' | 'plain', options: Partial<PipeOptions> = {}) {
  const provider = pipe({
    command: 'node',
    args: [getFixturePath(`${kind}-agent.mjs`)],
    allowedBinaries: ['node'],
    maxConcurrent: 1,
    ...options,
  });
  const agents = createOrchestrator({ providers: [provider] });
  const pids: (number | undefined)[] = [];
  agents.subscribe((event) => event.type === 'agent_started' && pids.push(event.pid));
  onTestFinished(() => agents.close());
  return { agents, pids };
}

describe('an agent that uses serve', () => {
  it('streams, counts usage, and isolates conversations in one process', async () => {
    const { agents, pids } = startOrchestrator('served');
    const lease = await agents.acquire();
    await lease.send('a');
    expect(await lease.send('b')).toMatchObject({ text: 'heard a,b', usage: { inputTokens: 3, costUsd: 0.5 } });
    await lease.release();
    const chunks = [];
    for await (const event of agents.stream('c')) if (event.type === 'text') chunks.push(event.text);
    expect(chunks).toEqual(['heard ', 'c']);
    expect(pids).toHaveLength(1);
  });

  it('fails with the thrown error code and the usage so far', async () => {
    await expect(startOrchestrator('served').agents.run('limit')).rejects.toMatchObject({
      code: 'rate_limited',
      usage: { inputTokens: 3 },
    });
  });

  it('stops a cancelled turn, and never delivers its late reply to the next', async () => {
    const { agents, pids } = startOrchestrator('served');
    const controller = new AbortController();
    const pending = agents.run('wait', {
      signal: controller.signal,
      onEvent: ({ type }) => type === 'text' && controller.abort(),
    });
    await expect(pending).rejects.toMatchObject({ code: 'cancelled' });
    expect((await agents.run('next')).text).toBe('heard next');
    expect(pids).toHaveLength(1);
  });

  it('runs a tool only if the permission level allows it', async () => {
    const [{ agents }, cwd] = [startOrchestrator('served'), createTempDirectory()];
    expect(await agents.run('write', { cwd })).toMatchObject({ text: 'false', denied: [{ name: 'save' }] });
    expect(fs.readdirSync(cwd)).toEqual([]);
    expect(await agents.run('write', { cwd, permissions: 'edit' })).toMatchObject({ text: 'true', denied: [] });
    expect(fs.readdirSync(cwd)).toEqual(['made.txt']);
  });

  it('receives the options listed in supports', async () => {
    const { agents } = startOrchestrator('served', { supports: ['cwd', 'model', 'systemPrompt', 'resume'] });
    const options = { model: 'toy', systemPrompt: 'Be brief.', cwd: createTempDirectory() };
    const { conversationId: resume } = await agents.run('a');
    expect(JSON.parse((await agents.run('settings', { ...options, resume })).text)).toEqual({
      ...options,
      resumed: true,
    });
  });

  it('passes large text and files through the mailbox, and retains artifacts for seven days', async () => {
    const [{ agents }, cwd] = [startOrchestrator('served'), createTempDirectory()];
    const artifactsDirectory = join(homedir(), '.cache/llmorch/artifacts');
    for (const days of [6, 8]) {
      const modifiedAt = new Date(Date.now() - days * 86_400_000);
      fs.mkdirSync(join(artifactsDirectory, `${days}`), { recursive: true });
      fs.utimesSync(join(artifactsDirectory, `${days}`), modifiedAt, modifiedAt);
    }
    fs.writeFileSync(join(cwd, '波.txt'), 'tide');
    await agents.run('Announce yourself', { cwd });
    const [prompt, events] = ['é'.repeat(200_000), [] as TaskEvent[]];
    const reply = await agents.run(prompt, { cwd, attachments: ['波.txt'], onEvent: (event) => events.push(event) });
    await agents.close();

    expect(reply.text).toBe(`${prompt}tide`);
    expect(events.find(({ type }) => type === 'text')).toMatchObject({
      raw: { metadata: { mailbox: expect.any(String) } },
    });
    expect(reply.artifacts).toMatchObject([
      { name: '波.txt', size: 4, path: expect.stringContaining(artifactsDirectory) },
    ]);
    expect(reply.artifacts?.map(({ path }) => fs.readFileSync(path, 'utf8'))).toEqual(['tide']);
    await expect.poll(() => fs.readdirSync(artifactsDirectory).filter((name) => name.length === 1)).toEqual(['6']);
  });

  it('receives the same prompt and files when it starts slowly', async () => {
    const [{ agents }, cwd] = [
      startOrchestrator('served', { args: [getFixturePath('served-agent.mjs'), '--late'] }),
      createTempDirectory(),
    ];
    fs.writeFileSync(join(cwd, 'a.txt'), 'tide');
    expect((await agents.run('high ', { cwd, attachments: ['a.txt'] })).text).toBe('high tide');
  });

  it('transfers 1 GB with the parent process under 200 MB of RSS', { timeout: 240_000 }, async () => {
    const directory = createTempDirectory();
    onTestFinished(() => fs.rmSync(directory, { recursive: true }));
    const { size, peak } = JSON.parse((await execa('node', [getFixturePath('gigabyte-parent.mjs'), directory])).stdout);
    expect(size).toBe(2 ** 30);
    expect(peak).toBeLessThan(200e6);
  });
});

describe('a plain agent', () => {
  it("is parsed in the Go module's wire format", async () => {
    expect(vectors.map((vector) => pipeMessageSchema.parse(vector))).toEqual(vectors);
    const lease = await startOrchestrator('plain').agents.acquire();
    const replayVector = (id: string) =>
      lease.send(
        toScript(
          ...vectors
            .filter(({ type, request_id }) => type !== 'prompt' && request_id === id)
            .map(({ request_id: _, ...rest }) => rest),
        ),
      );
    expect((await replayVector('req-ja-1')).text).toBe('灯台は無事です。');
    expect((await replayVector('req-sr-1')).text).toBe('Отварам мапу.');
    await expect(replayVector('req-es-1')).rejects.toMatchObject({ code: 'rate_limited', retryAt: expect.any(Date) });
  });

  it("receives prompts and attachments in the Go module's format, in a new process each time", async () => {
    const [{ agents, pids }, cwd] = [startOrchestrator('plain'), createTempDirectory()];
    const path = join(cwd, 'a.png');
    fs.writeFileSync(path, Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'));
    await agents.run('first', { cwd });
    expect(JSON.parse((await agents.run('look', { cwd, attachments: [path] })).text)).toEqual({
      type: 'prompt',
      content: `look\n[Attachment: a.png (image/png) at ${path}]`,
      image_path: path,
      metadata: { conversation: expect.any(String), cwd, permissions: 'read', attachments: expect.any(String) },
      timestamp: expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d+Z$/),
      request_id: expect.any(String),
    });
    expect(pids.length).toBeGreaterThan(1);
  });

  it('is matched by request id, and its other messages become diagnostics', async () => {
    const eventTypes: string[] = [];
    const unmatchedMessages = [
      { type: 'response', content: 'old', request_id: 'x' },
      { type: 'error', request_id: '' },
      { type: 'new' },
    ];
    const prompt = toScript(...unmatchedMessages, { type: 'heartbeat' }, { type: 'response', content: 'mine' });
    expect(
      (await startOrchestrator('plain').agents.run(prompt, { onEvent: ({ type }) => eventTypes.push(type) })).text,
    ).toBe('mine');
    expect(eventTypes.filter((type) => type === 'diagnostic')).toHaveLength(3);
  });

  it('is terminated when its turn is cancelled', async () => {
    const [{ agents, pids }, controller] = [startOrchestrator('plain'), new AbortController()];
    const prompt = toScript({ type: 'response', content: 'a', metadata: { done: 'false' } });
    const running = agents.run(prompt, {
      signal: controller.signal,
      onEvent: ({ type }) => type === 'text' && controller.abort(),
    });
    await expect(running).rejects.toMatchObject({ code: 'cancelled' });
    await expect.poll(() => fs.existsSync(`/proc/${pids[0]}`)).toBe(false);
  });

  it.each([{ model: 'toy' }, { systemPrompt: 'x' }, { mcpServers: { a: { command: 'a' } } }])(
    'is ineligible for %j',
    async (options) => {
      await expect(startOrchestrator('plain').agents.run('a', options)).rejects.toThrow(
        `does not declare support for "${Object.keys(options)[0]}"`,
      );
    },
  );

  it('is assumed to have side effects if it has write permission', async () => {
    const running = startOrchestrator('plain').agents.run(toScript({ exit: 1 }), { permissions: 'edit' });
    await expect(running).rejects.toMatchObject({ code: 'crashed', effects: [{ name: 'pipe' }] });
  });

  it("never runs a script from the task's directory", async () => {
    const cwd = createTempDirectory();
    fs.writeFileSync(join(cwd, 'agent.js'), '');
    await expect(startOrchestrator('plain', { args: ['agent.js'] }).agents.run('a', { cwd })).rejects.toMatchObject({
      code: 'not_allowed',
    });
  });

  const createArtifactSteps = (path: string) => [
    { file: 'outbox/m.json', json: { content: 'here', attachments: [{ path, name: '../up' }] } },
    { type: 'response', metadata: { mailbox: 'm' } },
  ];

  it('may exit immediately after sending an artifact', async () => {
    const prompt = toScript({ file: 'shared/a', json: 1 }, ...createArtifactSteps('a'), { exit: 0 });
    expect(await startOrchestrator('plain').agents.run(prompt)).toMatchObject({
      text: 'here',
      artifacts: [{ name: 'a', size: 1 }],
    });
  });

  it('has its artifacts saved in ~/.cache if XDG_CACHE_HOME is relative', async () => {
    vi.stubEnv('XDG_CACHE_HOME', relative('.', createTempDirectory()));
    onTestFinished(() => void vi.unstubAllEnvs());
    const prompt = toScript({ file: 'shared/a', json: 1 }, ...createArtifactSteps('a'));
    const { artifacts } = await startOrchestrator('plain').agents.run(prompt);
    expect(artifacts?.[0]?.path).toContain(join(homedir(), '.cache/llmorch/artifacts'));
  });

  it.each([
    ['a path outside the shared directory', createArtifactSteps('../outbox/m.json')],
    [
      'a symbolic link',
      [{ file: 'shared/a', link: getFixturePath('vectors/pipe.jsonl') }, ...createArtifactSteps('a')],
    ],
    ['a missing mailbox message', createArtifactSteps('a').slice(1)],
    ['non-string metadata', [{ type: 'response', metadata: { done: true } }]],
  ])('fails with a protocol error for %s', async (_description, steps) => {
    await expect(startOrchestrator('plain').agents.run(toScript(...steps))).rejects.toMatchObject({ code: 'protocol' });
  });
});
