import { readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { codexRecipe, setUpCli, startModelServer, writeFiles } from '@llmorch/testkit';
import { expect, it, onTestFinished } from 'vitest';
import { createTestDirectory, runCli, writeTempFile } from './command-line.ts';

const ADAPTER_SOURCE = `export default () => ({
  name: 'newer',
  adapter: 'newer',
  diagnose: async () => ({ provider: 'newer', path: '/opt/newer', version: '2.0.0', newestTested: '1.5.0' }),
});`;
const configArgs = [
  '--config',
  writeTempFile('llmorch.json', { providers: [{ adapter: writeTempFile('newer.mjs', ADAPTER_SOURCE) }] }),
];

it('reports a newer version as untested but ready', async () => {
  const { stdout, exitCode } = await runCli(['doctor', '--deep', ...configArgs]);
  expect(stdout).toMatch(/newer: ready\n.*\n +Version +2\.0\.0 \(untested: the newest tested is 1\.5\.0\./);
  expect(stdout).toMatch(/Safety checks +none for this adapter/);
  expect(exitCode).toBe(0);
});

it.runIf(process.platform === 'linux')('prints install instructions if no sandbox is available', async () => {
  const { stdout } = await runCli(['doctor', ...configArgs], { env: { PATH: createTestDirectory() } });
  expect(stdout).toContain('Install the package "bubblewrap"');
});

it('runs safety checks through a version manager shim, without credentials or writes to HOME', async () => {
  const HOME = createTestDirectory();
  const codex = join(import.meta.dirname, '../../../tooling/agents/node_modules/.bin/codex');
  writeFiles(HOME, { '.volta/.keep': '' });
  symlinkSync(codex, join(HOME, '.volta/codex'));
  const shimDirectory = createTestDirectory();
  writeFileSync(join(shimDirectory, 'codex'), `#!/bin/sh\nexec "\${VOLTA_HOME:-$HOME/.volta}/codex" "$@"\n`, {
    mode: 0o755,
  });
  // The basic diagnosis, unlike the safety checks, uses the user's settings.
  const server = await startModelServer();
  onTestFinished(server.close);
  const { home } = setUpCli(codexRecipe, server, 'logged-out');
  const env = {
    HOME,
    CODEX_HOME: join(home, '.codex'),
    PATH: `${shimDirectory}:${process.env.PATH}`,
    HTTPS_PROXY: server.url,
  };

  const { stdout } = await runCli(['doctor', '--deep', '--json', '--provider', 'codex'], { env });
  const expectedChecks = ['answer', 'isolation', 'reads', 'writes', 'project', 'commands', 'resume', 'outage'];
  const [{ checks, loggedIn }] = JSON.parse(stdout).providers;
  expect({ checks, loggedIn }).toEqual({ checks: expectedChecks.map((check) => ({ check })), loggedIn: false });
  expect(server.requests).toEqual([]);
  expect(readdirSync(HOME)).not.toContain('.codex');
});
