// A pipe agent. A prompt that is a key of `actions` runs that action. Any other is echoed with its attachments.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { serve } from '@llmorch/adapters-pipe/agent';

const { FAIL_WITH, FAILURES = Infinity, SERVICE_TOKEN } = process.env;
// A pid cannot identify an agent: in the sandbox, every agent has the same pid.
const agentId = randomUUID();
let turnCount = 0;

function appendToFile({ cwd, tool }) {
  const path = join(cwd, 'edits.txt');
  return tool({ name: 'append', kind: 'edit', paths: [path] }, () => appendFileSync(path, 'x'));
}

const actions = {
  identity: () => agentId,
  crash: () => process.exit(3),
  hang: ({ signal }) => once(signal, 'abort').then(() => 'late'),
  environment: () => JSON.stringify(process.env),
  oversize: () => 'é'.repeat(2 ** 19 + 1),
  fullsize: () => 'é'.repeat(2 ** 19),
  count({ conversation: { state } }) {
    state.set('turns', (state.get('turns') ?? 0) + 1);
    return String(state.get('turns'));
  },
  edit: async (turn) => String((await appendToFile(turn)).allowed),
  async editAndCrash(turn) {
    await appendToFile(turn);
    process.exit(3);
  },
  async streamToken({ write }) {
    for (const character of `It is ${SERVICE_TOKEN}.`) await write(character);
  },
  throwToken() {
    throw new Error(`Rejected ${SERVICE_TOKEN}`);
  },
  async daemon({ cwd }) {
    const scriptPath = fileURLToPath(new URL('daemon.js', import.meta.url));
    const child = spawn(process.execPath, [scriptPath, cwd], { detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
    await once(child.stdout, 'data');
    return JSON.stringify([process.pid, child.pid]);
  },
};

serve((turn) => {
  if (FAIL_WITH && turnCount++ < Number(FAILURES)) {
    const retryAt = FAIL_WITH === 'quota_exhausted' ? new Date(Date.now() + 3_600_000) : undefined;
    throw Object.assign(new Error('Simulated failure'), { code: FAIL_WITH, retryAt });
  }
  return Object.hasOwn(actions, turn.prompt)
    ? actions[turn.prompt](turn)
    : { text: turn.prompt, artifacts: turn.attachments };
});
