// Logs each prompt and returns it in upper case. "write" first edits a file, and "hold" waits until $GATE exists.
import { appendFileSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from '@llmorch/adapters-pipe/agent';

const { LOG, GATE, DELAY_MS = '0' } = process.env;

serve(async ({ prompt, cwd, signal, tool, used }) => {
  const path = join(cwd, 'made.txt');
  if (prompt.includes('write'))
    await tool({ name: 'write', kind: 'edit', paths: [path] }, () => writeFileSync(path, prompt));
  used({ inputTokens: 100 });
  appendFileSync(LOG, `${prompt}\n`);
  while (prompt.includes('hold') && !existsSync(GATE)) await sleep(20, undefined, { signal });
  await sleep(Number(DELAY_MS));
  return prompt.toUpperCase();
});
