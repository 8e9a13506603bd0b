import { describe, expect, it } from 'vitest';
import { parseResponse } from './index.ts';

describe('parseResponse', () => {
  it('removes every code block from the content', () => {
    expect(parseResponse('```\na\n```\nOne\n```\nb\n```\nTwo\n').content).toBe('One\n\nTwo');
  });

  it('splits a reply into content, JSON, actions and issues', () => {
    const save = { type: 'click', target: 'Сачувај', confidence: 0.9 };
    const json = {
      actions: [save, save, { type: 'type', value: 42 }, { target: 'no type' }, null],
      issues: [
        { type: 'ux', severity: 'High', title: '遅い', screen_id: 's1', evidence: 'a.png' },
        { severity: 'low' },
      ],
    };
    const raw = `Click Cancel\n\`\`\`json\n${JSON.stringify(json)}\n\`\`\`\nDone.`;
    expect(parseResponse(raw)).toEqual({
      raw,
      content: 'Click Cancel\n\nDone.',
      json,
      actions: [save, { type: 'type', value: '42' }],
      issues: [{ type: 'ux', severity: 'high', title: '遅い', screenId: 's1', evidence: ['a.png'] }],
    });
  });

  it('distinguishes a top-level action from a top-level issue', () => {
    const { actions, issues } = parseResponse('[{"type":"back"}] {"type":"crash","severity":"low","title":"Boom"}');
    expect(actions).toEqual([{ type: 'back' }]);
    expect(issues).toEqual([{ type: 'crash', severity: 'low', title: 'Boom', evidence: [] }]);
  });

  it.each([
    ['2. Click Save', { type: 'click', target: 'Save' }],
    ['- **Tap** on "Yes, it is", then wait', { type: 'click', target: 'Yes, it is' }],
    ['Step 3: type "İȺ in 波" into Search.', { type: 'type', target: 'Search', value: 'İȺ in 波' }],
    ['Then go to https://example.com/a.html.', { type: 'navigate', target: 'https://example.com/a.html' }],
    ['Scroll down\r', { type: 'scroll', target: 'down' }],
    ['Go back.', { type: 'back' }],
  ])('parses the instruction %j', (line, action) => {
    expect(parseResponse(`Steps:\n${line}\n`).actions).toEqual([{ ...action, confidence: 0.5 }]);
  });

  it.each([
    'The prototype has a backup at home, so users click less.',
    'Type errors are common here.',
    '1. Click handlers are slow',
    '- Input validation',
    'Open questions:',
    'Home',
    'Do not click Delete',
    '```\nClick Save\n```',
    'There was no crash: all is well. The performance is high.',
    'Accessibility: no issues found',
  ])('extracts no actions or issues from %j', (text) => {
    expect(parseResponse(text)).toMatchObject({ actions: [], issues: [] });
  });

  it('takes the severity of each labelled issue from the same line', () => {
    const text =
      '- **Visual bug** (high): the logo is cut off\nI saw a critical crash: on save\nPerformance: slow below';
    expect(parseResponse(text).issues).toEqual([
      { type: 'visual', severity: 'high', title: 'Visual bug', description: 'the logo is cut off', evidence: [] },
      { type: 'crash', severity: 'critical', title: 'crash', description: 'on save', evidence: [] },
      { type: 'performance', title: 'Performance', description: 'slow below', evidence: [] },
    ]);
  });

  it.each([
    [' \n', 'empty_response'],
    [undefined, 'invalid_input'],
  ])('rejects %j', (text, code) => {
    expect(() => parseResponse(text as string)).toThrow(expect.objectContaining({ code }));
  });
});
