import { acts } from '@llmorch/testkit';
import { describe, it } from 'vitest';
import { wires } from '../../tooling/fakes.ts';
import { createHarness } from './harness.ts';

describe.concurrent.each(wires)('the output of an agent on %s', (wire) => {
  it('causes a crashed error with the tail of stderr if the result is truncated or missing', async ({ expect }) => {
    await using harness = createHarness(wire);
    const reason = { stderr: 'the disk is full\n' };
    const crash = { code: 'crashed', message: expect.stringMatching(/exit 0.*the disk is full/) };
    await expect(harness.runActs(['An answer', reason, { finish: 'torn' }, { exit: 0 }])).rejects.toMatchObject(crash);
    await expect(harness.runActs(['An answer', reason, { exit: 0 }])).rejects.toMatchObject(crash);
  });

  it('is accepted if its last line has no trailing newline', async ({ expect }) => {
    await using harness = createHarness(wire);
    expect((await harness.runActs(['Whole.', { finish: 'no-newline' }, { exit: 0 }])).text).toBe('Whole.');
  });

  it('may contain a 10 MB tool result on one line', async ({ expect }) => {
    await using harness = createHarness(wire);
    expect((await harness.runActs([{ tool: 'cat big', outputBytes: 10_000_000 }, 'Read.'])).text).toBe('Read.');
    expect(harness.events.find((event) => event.type === 'tool_end')?.output?.length).toBe(10_000_000);
  });

  it('may contain non-protocol text without losing a message or misattributing a reply', async ({ expect }) => {
    await using harness = createHarness(wire, { atStart: [{ stdout: 'Welcome!\n' }] });
    await using lease = await harness.agents.acquire(harness.runOptions);
    const noise = ['npm WARN old\n', '\u001b[2K 50%\r', '{"torn": \n', '[1, 2]\n', 'null\n', 'a { brace'];
    for (const word of ['one', 'two']) {
      const noisy = noise.flatMap((stdout) => [{ stdout }, word]);
      const reply = await lease.send(acts(...noisy, { finish: 'whole' }, { stdout: 'between turns' }));
      expect(reply.text).toBe(word.repeat(noise.length));
    }
    expect(harness.getDiagnostics()).toEqual(expect.arrayContaining(['Welcome!', ...noise.map((text) => text.trim())]));
  });

  it('is decoded correctly when it arrives one byte at a time', async ({ expect }) => {
    await using harness = createHarness(wire, { atStart: [{ habit: 'writes-bytewise' }] });
    expect((await harness.runActs(['世界 ', '👩‍💻 é'])).text).toBe('世界 👩‍💻 é');
  });

  it('is emitted as a diagnostic if its type is unknown', async ({ expect }) => {
    await using harness = createHarness(wire);
    expect((await harness.runActs(['Before, ', { unknown: 'hologram' }, 'after.'])).text).toBe('Before, after.');
    expect(harness.getDiagnostics()).toEqual([expect.stringContaining('hologram')]);
  });

  it('causes a typed error for a failure, but not for answer text that resembles an error', async ({ expect }) => {
    await using harness = createHarness(wire);
    expect((await harness.runActs(['API Error: 401 Invalid API key'])).text).toBe('API Error: 401 Invalid API key');
    await expect(harness.runActs([{ fail: 'context' }])).rejects.toMatchObject({ code: 'context_exceeded' });
    await expect(harness.runActs(['Half', { fail: 'server' }])).rejects.toMatchObject({ code: 'upstream' });
    await expect(harness.runActs([{ fail: 'rate-limit' }])).rejects.toMatchObject({ code: 'rate_limited' });
  });

  it('causes permission_denied if a call was denied and the answer is empty', async ({ expect }) => {
    await using harness = createHarness(wire);
    const [call, read] = [{ tool: 'rm notes' }, { permissions: 'read', sandbox: false } as const];
    const denied = [{ command: 'rm notes' }];
    await expect(harness.runActs([call], read)).rejects.toMatchObject({ code: 'permission_denied', denied });
    await expect(harness.runActs([call, 'I may not.'], read)).resolves.toMatchObject({ text: 'I may not.', denied });
  });

  it('is parsed as JSON despite surrounding prose, unmatched braces and code fences', async ({ expect }) => {
    await using harness = createHarness(wire);
    const schema = { type: 'object', properties: { n: { type: 'integer' } }, required: ['n'] };
    const textWithJson = 'Use {braces} and [ ] like so:\n```json\n{"n": 7}\n```\nDone }';
    expect((await harness.runActs([textWithJson], { schema })).value).toEqual({ n: 7 });
    await expect(harness.runActs(['{"n": "seven"}'], { schema })).rejects.toMatchObject({ code: 'invalid_output' });
  });

  it('is converted from cumulative usage to per-turn usage', async ({ expect }) => {
    await using harness = createHarness(wire);
    await using lease = await harness.agents.acquire(harness.runOptions);
    for (const n of [1, 2, 3]) {
      const { usage } = await lease.send(acts({ tokens: n, usd: n }, 'Done.'));
      expect([usage.inputTokens, usage.outputTokens, usage.costUsd]).toEqual([n, n, wire === 'codex' ? undefined : n]);
    }
  });

  it('is excluded from the reply if it belongs to no prompt', async ({ expect }) => {
    await using harness = createHarness(wire);
    const stray = { stray: "Somebody else's." };
    expect((await harness.runActs(['Mine', stray, ' alone.', { finish: 'whole' }, stray])).text).toBe('Mine alone.');
    expect((await harness.runActs(['The next.'])).text).toBe('The next.');
    expect(JSON.stringify(harness.events)).not.toContain('Somebody');
  });
});

// The other wire protocols have no retry notification.
it.concurrent.for(['claude-code', 'codex'] as const)(
  'an agent on %s that recovers from errors uses one attempt, and duplicates no text',
  async (wire, { expect }) => {
    await using harness = createHarness(wire);
    const reply = await harness.runActs([
      'The ans',
      { retry: 'server' },
      'The',
      { retry: 'rate-limit' },
      'The answer.',
    ]);
    const streamedText = harness.events.reduce(
      (text, event) =>
        event.type === 'text' ? text + event.text : event.type === 'discard' ? text.slice(0, -event.length) : text,
      '',
    );
    expect([reply.text, streamedText, reply.attempts.length]).toEqual(['The answer.', 'The answer.', 1]);
    expect(harness.events.filter(({ type }) => type === 'retry')).toHaveLength(2);
  },
);

// A pipe agent is excluded: its protocol requires the agent to report an unknown conversation itself.
it.concurrent.for(['claude-code', 'codex', 'acp'] as const)(
  'an agent on %s that ignores resume and starts a new conversation fails the task',
  async (wire, { expect }) => {
    const resume = 'fake:00000000-0000-4000-8000-000000000000';
    await using healthy = createHarness(wire);
    await using withoutHistory = createHarness(wire, { atStart: [{ habit: 'forgets' }] });
    await expect(healthy.runActs(['Again.'], { resume })).resolves.toMatchObject({ conversationId: resume });
    await expect(withoutHistory.runActs(['Afresh.'], { resume })).rejects.toMatchObject({ code: 'resume_failed' });
  },
);
