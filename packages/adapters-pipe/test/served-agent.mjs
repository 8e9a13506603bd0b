import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serve } from '../dist/agent.js';

// Simulates a slow startup: `serve` is called only after the first input arrives.
if (process.argv.includes('--late')) await once(process.stdin, 'readable');

async function* generateGigabyte() {
  const mebibyte = Buffer.alloc(2 ** 20, 'x');
  for (let count = 0; count < 1024; count++) yield mebibyte;
}

serve(async (turn) => {
  const { prompt, conversation, model, systemPrompt, cwd } = turn;
  const history = [...(conversation.state.get('history') ?? []), prompt];
  conversation.state.set('history', history);
  turn.used({ inputTokens: 3, costUsd: 0.5 });

  if (prompt === 'limit') throw Object.assign(new Error('slow down'), { code: 'rate_limited' });
  if (prompt === 'gigabyte') return { artifacts: [{ name: 'big.bin', content: generateGigabyte() }] };
  if (prompt === 'settings') return JSON.stringify({ model, systemPrompt, cwd, resumed: conversation.resumed });
  if (prompt === 'wait') {
    turn.write('waiting');
    await once(turn.signal, 'abort');
  }
  if (prompt === 'write') {
    const path = join(cwd, 'made.txt');
    const { allowed } = await turn.tool({ name: 'save', kind: 'edit', paths: [path] }, () => writeFileSync(path, ''));
    return String(allowed);
  }
  if (turn.attachments.length > 0) {
    return { text: prompt + readFileSync(turn.attachments[0].path), artifacts: turn.attachments };
  }
  await turn.write('heard ');
  return history.join();
});
