import assert from 'node:assert/strict';
import { extractJson, parseResponse } from '@llmorch/parser';
import { createLanguageInvariants } from '../fixtures.ts';
import type { Invariants } from '../invariant-context.ts';

export const parser: Invariants = {
  ...createLanguageInvariants('parser/finds-json-in-prose', ({ question, lead, value, answer }) => {
    assert.deepEqual(extractJson(`${question} ${lead} ${JSON.stringify(value)} ${answer}`), value);
  }),

  'parser/takes-the-last-fence'() {
    const toCodeFence = (json: string) => `\`\`\`json\n${json}\n\`\`\`\n`;
    assert.deepEqual(extractJson(`${toCodeFence('{"draft":true}')}Better:\n${toCodeFence('[1]')}`), [1]);
  },

  'parser/rejects-truncated-json'() {
    assert.equal(extractJson('Result: {"files": ["a.ts"], "risk'), undefined);
  },

  'parser/reads-actions'() {
    const { actions } = parseResponse('Do this: {"actions":[{"type":"click","target":"Сачувај"}]}');
    assert.deepEqual(
      actions.map(({ type, target }) => [type, target]),
      [['click', 'Сачувај']],
    );
  },

  'parser/limits-input-size-in-bytes'() {
    assert.throws(() => extractJson('é'.repeat(2 ** 19 + 1)), { code: 'response_too_large' });
  },
};
