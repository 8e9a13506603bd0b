import type { TaskEvent } from '@llmorch/protocol';
import { opencodeRecipe, scriptedUsage, setUpCli, startModelServer } from '@llmorch/testkit';
import { expect, it } from 'vitest';
import { createTestContext } from './test-context.ts';

// A request with no tools is the CLI's summary request.
const server = await startModelServer({
  respond({ tools, raw }) {
    const keepsReading = raw.includes('KEEP_READING');
    if (tools.length === 0) return keepsReading ? 'A summary: KEEP_READING.' : 'A summary.';
    return keepsReading ? { call: { read: 'notes' } } : 'The answer.';
  },
});
// Every call fills this model's context window, as long instructions would for a small model.
const limit = { context: scriptedUsage.inputTokens + 50, output: 50 };
const { createDirectory, runTask } = createTestContext(server, setUpCli(opencodeRecipe, server), {
  OPENCODE_CONFIG_CONTENT: JSON.stringify({ provider: { scripted: { models: { scripted: { limit } } } } }),
});

it('excludes the summary from the reply when the CLI compacts after the final response', async () => {
  const events: TaskEvent[] = [];
  const { reply, requests } = await runTask('A question.', { onEvent: (event) => events.push(event) });
  expect(reply.text).toBe('The answer.');
  expect(events.flatMap((event) => (event.type === 'text' ? event.text : []))).toEqual(['The answer.']);
  expect(requests.map(({ tools }) => tools.length > 0)).toEqual([true, false]);
});

it('fails with context_exceeded when compaction never frees enough context', async () => {
  const task = runTask('KEEP_READING', { cwd: createDirectory({ notes: 'Notes.' }), timeouts: { turn: '20s' } });
  await expect(task).rejects.toMatchObject({ code: 'context_exceeded' });
});
