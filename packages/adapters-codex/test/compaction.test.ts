import { script } from '@llmorch/testkit';
import { expect, it } from 'vitest';
import { setUpUser } from './user.ts';

it('does not stream the compaction summary, and retains the permission prompt', async () => {
  const user = await setUpUser();
  user.extendConfig('model_auto_compact_token_limit = 50\ncompact_prompt = "THE_SUMMARY"');
  const conversation = await user.openConversation();
  await conversation.turn({ prompt: 'one' });
  let streamed = '';
  const { text } = await conversation.turn({
    prompt: script('The answer.'),
    onEvent: (event) => {
      if (event.type === 'text') streamed += event.text;
    },
  });
  expect([text, streamed]).toEqual(['The answer.', 'The answer.']);
  expect(user.server.requests.at(-1)).toMatchObject({
    raw: expect.stringContaining('echo: THE_SUMMARY'),
    system: expect.stringContaining('may change nothing'),
  });
});
