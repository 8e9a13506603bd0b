import { expect, it } from 'vitest';
import { wires } from '../../tooling/fakes.ts';
import { createHarness } from './harness.ts';
import { startParentProcess } from './start-parent-process.ts';

it('rejects a 1 GB line at the size limit, in bounded memory, on every wire protocol', async () => {
  await using parent = startParentProcess('writeOversizedLine', wires);
  const { outcomes, rssGrowthMegabytes } = await parent.report;
  expect(outcomes).toEqual(wires.map(() => ['response_too_large', 'Next.']));
  expect(rssGrowthMegabytes).toBeLessThan(300);
});

it('does not attribute an oversized line to a concurrent task in the same process', async () => {
  await using harness = createHarness('codex');
  const controller = new AbortController();
  const concurrentTask = harness
    .runActs(['Working.', { wait: 'forever' }], { signal: controller.signal })
    .catch(({ attempts }) => attempts);
  await expect.poll(() => harness.events.some(({ type }) => type === 'text')).toBe(true);
  await expect(harness.runActs([{ stdout: 'x'.repeat(1000), times: 40_000 }])).rejects.toThrow('more than');
  await expect.poll(() => harness.events.filter(({ type }) => type === 'text').length).toBe(2);
  controller.abort();
  expect(await concurrentTask).toMatchObject([{ error: { code: 'protocol' } }, { error: { code: 'cancelled' } }]);
});

// All wire protocols share the event buffer implementation, so only one is tested with 600 MB.
it.for([
  [600, ['acp']],
  [80, ['claude-code', 'codex', 'pipe']],
] as const)(
  'retains under 30 MB of %i MB of unread events, and completes a concurrent task',
  async ([size, selectedWires]) => {
    await using parent = startParentProcess(`stream${size}Megabytes`, selectedWires);
    const { outcomes, rssGrowthMegabytes } = await parent.report;
    const retainedMegabytes = expect.toSatisfy((megabytes: number) => megabytes < 30);
    const completionOrder = expect.arrayContaining(['Neighbour.', 'Flooded.']);
    expect(outcomes).toEqual(selectedWires.map(() => ({ completionOrder, retainedMegabytes, lastEventType: 'reply' })));
    expect(rssGrowthMegabytes).toBeLessThan(400);
  },
);

it('retains only the tail of 200 MB of stderr, half of it written while idle, on every wire protocol', async () => {
  await using parent = startParentProcess('floodStderr', wires);
  const { outcomes, rssGrowthMegabytes } = await parent.report;
  expect(outcomes).toEqual(wires.map(() => ['Answered.', 'last words', true]));
  expect(rssGrowthMegabytes).toBeLessThan(150);
});
