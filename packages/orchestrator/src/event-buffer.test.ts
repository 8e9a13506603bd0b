import type { TaskEvent } from '@llmorch/protocol';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { EventBuffer } from './event-buffer.ts';

const stamp = { task: 1, attempt: 1, time: 0 };

function drainBuffer(buffer: EventBuffer): TaskEvent[] {
  const events = [];
  for (let event = buffer.shift(); event; event = buffer.shift()) events.push(event);
  return events;
}

it('merges text events before dropping any', () => {
  const buffer = new EventBuffer(10_000, String);
  for (let n = 0; n < 5000; n++) buffer.push({ ...stamp, type: 'text', text: 'x', raw: { delta: 'x' } });
  expect(
    drainBuffer(buffer)
      .map((event) => (event.type === 'text' ? event.text : '!'))
      .join(''),
  ).toBe('x'.repeat(5000));
});

it('discards exactly the delivered text that the producer discarded', async () => {
  const stepArbitrary = fc.record({
    action: fc.constantFrom('text', 'text', 'discard', 'diagnostic', 'read'),
    n: fc.nat(200),
  });
  const property = fc.property(fc.array(stepArbitrary, { maxLength: 80, size: 'max' }), (steps) => {
    const buffer = new EventBuffer(500, String);
    let [expectedText, displayedText, deliveredText] = ['', '', ''];
    const consumeEvent = (event: TaskEvent | undefined) => {
      if (event?.type === 'text')
        [displayedText, deliveredText] = [displayedText + event.text, deliveredText + event.text];
      if (event?.type === 'discard') displayedText = displayedText.slice(0, -event.length);
    };
    for (const [index, { action, n }] of steps.entries()) {
      const [text, length] = [String.fromCharCode(0x100 + index).repeat(n), Math.min(n, expectedText.length)];
      if (action === 'read') consumeEvent(buffer.shift());
      else if (action === 'diagnostic') buffer.push({ ...stamp, type: 'diagnostic', text });
      else buffer.push(action === 'text' ? { ...stamp, type: 'text', text } : { ...stamp, type: 'discard', length });
      if (action === 'text') expectedText += text;
      if (action === 'discard') expectedText = expectedText.slice(0, expectedText.length - length);
    }
    drainBuffer(buffer).forEach(consumeEvent);
    expect(displayedText).toBe([...expectedText].filter((character) => deliveredText.includes(character)).join(''));
  });
  await fc.assert(property);
});
