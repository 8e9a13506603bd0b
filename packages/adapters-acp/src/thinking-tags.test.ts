import { expect, it } from 'vitest';
import { createThinkingSplitter } from './thinking-tags.ts';

it.each([
  ['\n<think>a < b</think>\n\nYes. <think>', 'a < b', 'Yes. <think>'],
  ['<thinking>never closed', 'never closed', ''],
  ['  <thin ice>', '', '  <thin ice>'],
  ['Use <think>x</think>', '', 'Use <think>x</think>'],
  ['<', '', '<'],
])('parses %j identically for every chunk boundary', (message, thought, text) => {
  const splitter = createThinkingSplitter();
  for (let splitIndex = 0; splitIndex <= message.length; splitIndex++) {
    const segments = [
      ...splitter.push(message.slice(0, splitIndex)),
      ...splitter.push(message.slice(splitIndex)),
      ...splitter.end(),
    ];
    const joinSegments = (type: string) =>
      segments.flatMap((segment) => (segment.type === type ? segment.text : [])).join('');
    expect([joinSegments('thought'), joinSegments('text')]).toEqual([thought, text]);
  }
});
