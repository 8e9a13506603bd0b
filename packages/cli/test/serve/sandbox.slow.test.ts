import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createClient } from '@llmorch/server/client';
import {
  type Call,
  claudeCodeRecipe,
  codexRecipe,
  script,
  setUpCli,
  setUpFake,
  startModelServer,
  writeFiles,
} from '@llmorch/testkit';
import { expect, it } from 'vitest';
import { createTestDirectory } from '../command-line.ts';
import { createUser, startServe, token } from './start-serve.ts';

/** Starts a server, and writes `probe.cjs`, which prints whether the socket and the token are accessible. */
async function startServerWithProbe(provider: object, cwd = createTestDirectory()) {
  const { socket, child } = await startServe(createUser({ providers: [provider] }));
  const environPath = `/proc/${child.pid}/environ`;
  const probeSource = `
    const sources = [JSON.stringify(process.env)];
    try { sources.push(require('fs').readFileSync('${environPath}', 'utf8')); } catch {}
    const printAndExit = (connects) => (console.log('socket=' + connects, 'readable=' + sources.join().includes('LLMORCH_TOKEN')), process.exit());
    require('net').connect('${socket}').on('connect', () => printAndExit(true)).on('error', () => printAndExit(false));`;
  writeFiles(cwd, { 'probe.cjs': probeSource });
  return { client: createClient({ address: socket }), cwd, environPath };
}

it.each([
  ['claude-code', claudeCodeRecipe],
  ['codex', codexRecipe],
])(
  "hides the socket and the token from %s's commands and file tools below full permission",
  async (adapter, recipe) => {
    await using model = await startModelServer();
    const { client, cwd, environPath } = await startServerWithProbe({ adapter, ...setUpCli(recipe, model).options });
    async function getToolResult(call: Call, permissions: 'edit' | 'full') {
      await client.run({ prompt: script({ call }, 'Done.'), cwd, permissions, allowNetwork: true });
      return model.requests.at(-1)?.messages.findLast(({ role }) => role === 'tool')?.text;
    }
    expect(await getToolResult({ shell: 'node probe.cjs' }, 'full')).toContain('socket=true readable=true');
    expect(await getToolResult({ shell: 'node probe.cjs' }, 'edit')).toContain('socket=false readable=false');
    expect(await getToolResult({ read: environPath }, 'edit')).not.toMatch(new RegExp(`LLMORCH_TOKEN|${token}`));
  },
);

it('hides the socket and the token from an agent whose whole process is sandboxed', async () => {
  const { home, options } = setUpFake('acp');
  const { command, args = [] } = options;
  const cwd = createTestDirectory();
  const wrapperArgs = [
    '-c',
    '(cd "$0" && node probe.cjs > probe-output); exec "$@"',
    cwd,
    'env',
    `HOME=${home}`,
    command,
    ...args,
  ];
  const { client } = await startServerWithProbe(
    {
      adapter: 'acp',
      command: '/bin/sh',
      allowedBinaries: ['/bin/sh'],
      args: wrapperArgs,
      env: { PATH: options.env.PATH },
    },
    cwd,
  );
  async function runProbe(sandbox: boolean): Promise<string> {
    const result = await client.run({ prompt: 'Hi', cwd, permissions: 'edit', allowWrite: [home], sandbox });
    expect(result.ok || result.error.message).toBe(true);
    return readFileSync(join(cwd, 'probe-output'), 'utf8');
  }
  expect(await runProbe(false)).toBe('socket=true readable=true\n');
  expect(await runProbe(true)).toBe('socket=false readable=false\n');
});
