import { rmSync } from 'node:fs';
import { expect, it } from 'vitest';
import { reportedError } from '../src/index.ts';
import { createTestProvider, startTestAgent } from './harness.ts';

it.each([
  'Error: ENOSPC: no space left on device, write',
  "Error: EACCES: permission denied, mkdir '/home/user/.cli'",
  "ENOENT: no such file or directory, mkdir '/home/user/.cli/sessions'",
  'failed to open state DB: (code: 14) unable to open database file',
  'Error: Read-only file system (os error 30)',
])('reports an internal error if the CLI crashes with: %s', async (STDERR) => {
  await expect(startTestAgent(createTestProvider({ env: { START: 'crash', STDERR } }))).rejects.toMatchObject({
    code: 'internal',
    message: `cli cannot access its files. Check that HOME and TMPDIR are writable and have free space. Details: ${STDERR}`,
  });
});

it.each([
  ['ENOSPC: no space left on device, write', 'internal'],
  ['the model server has no space left on device', 'upstream'],
])('distinguishes local from upstream disk errors if a turn fails with: %s', async (errorText, code) => {
  const turn = () => Promise.reject(reportedError('upstream', 'cli', errorText));
  const conversation = await (await startTestAgent(createTestProvider({ conversation: () => ({ turn }) }))).open();
  await expect(conversation.turn({ prompt: '' })).rejects.toMatchObject({ code });
});

it("retires an agent whose temp directory was deleted, and reports crashed instead of the CLI's error", async () => {
  let tempDirectory = '';
  const { agent, open } = await startTestAgent(
    createTestProvider({
      onConnect(context) {
        tempDirectory = context.scratch;
      },
      conversation() {
        throw reportedError('auth', 'cli', 'Not logged in.');
      },
    }),
  );
  await expect(open()).rejects.toMatchObject({ code: 'auth' });
  expect(agent.reusable).toBe(true);
  rmSync(tempDirectory, { recursive: true });
  expect(agent.reusable).toBe(false);
  await expect(open()).rejects.toMatchObject({ code: 'crashed', message: expect.stringContaining(tempDirectory) });
});
