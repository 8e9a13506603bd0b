import { acts } from '@llmorch/testkit';
import { describe, it } from 'vitest';
import { wires } from '../../tooling/fakes.ts';
import { createHarness } from './harness.ts';

const timeouts = { idle: 1000 };
const LARGE_PROMPT = 'word '.repeat(1_000_000);

describe.concurrent.each(wires)('an agent on %s', (wire) => {
  it('fails with stalled after the idle timeout, and releases its slot', async ({ expect }) => {
    await using harness = createHarness(wire, { provider: { maxConcurrent: 1 } });
    await harness.warmUp();
    const [silent, next] = [harness.runActs(['Half', { wait: 'forever' }], { timeouts }), harness.runActs(['Next.'])];
    const message = expect.stringContaining('last event: text');
    await expect(silent).rejects.toMatchObject({ code: 'stalled', message });
    expect((await next).text).toBe('Next.');
  });

  it('may produce no output for three idle timeouts during a tool call', async ({ expect }) => {
    await using harness = createHarness(wire);
    await harness.warmUp();
    expect((await harness.runActs([{ tool: 'make', ms: 3 * timeouts.idle }, 'Built.'], { timeouts })).text).toBe(
      'Built.',
    );
  });

  it('never delivers the answer of a timed-out turn to another turn', async ({ expect }) => {
    await using harness = createHarness(wire, {
      atStart: [{ habit: 'ignores-cancel' }],
      provider: { maxConcurrent: 1 },
    });
    await harness.warmUp();
    const lateTask = harness.runActs([{ wait: 1000 }, 'Late.'], { timeouts: { turn: 200 } });
    const next = harness.runActs([{ wait: 1000 }, 'Next.']);
    await expect(lateTask).rejects.toMatchObject({ code: 'timeout' });
    expect((await next).text).toBe('Next.');
  });

  it('never delivers the answer of a cancelled turn to the next turn of the lease', async ({ expect }) => {
    await using harness = createHarness(wire, { atStart: [{ habit: 'ignores-cancel' }] });
    await using lease = await harness.agents.acquire(harness.runOptions);
    const controller = new AbortController();
    const onEvent = ({ type }: { type: string }) => type === 'text' && controller.abort();
    const lateTask = lease.send(acts('La', { wait: 300 }, 'te.'), { signal: controller.signal, onEvent });
    await expect(lateTask).rejects.toMatchObject({ code: 'cancelled' });
    expect((await lease.send(acts({ wait: 400 }, 'Next.'))).text).toBe('Next.');
  });

  it('fails only the task whose large prompt it stops reading', async ({ expect }) => {
    await using harness = createHarness(wire, { atStart: [{ habit: 'stops-reading-long-lines' }] });
    await expect(harness.agents.run(LARGE_PROMPT, { timeouts })).rejects.toMatchObject({ code: 'stalled' });
    expect((await harness.runActs(['Next.'])).text).toBe('Next.');
  });

  it('reports its stderr when it crashes on a large prompt', async ({ expect }) => {
    await using harness = createHarness(wire, { atStart: [{ habit: 'dies-on-long-lines' }] });
    const message = expect.stringContaining('the input is too long');
    await expect(harness.agents.run(LARGE_PROMPT)).rejects.toMatchObject({ code: 'crashed', message });
    expect((await harness.runActs(['Next.'])).text).toBe('Next.');
  });
});
