import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { vi } from 'vitest';
import { findFreePort } from '../../tooling/free-port.ts';
import { createTestDirectory, getToolPath } from './temp-projects.ts';

/** Starts Verdaccio on loopback. No uplink is configured, so requests are never forwarded to another registry. */
export async function startRegistry(): Promise<{ url: string } & AsyncDisposable> {
  const url = `http://127.0.0.1:${await findFreePort()}/`;
  const config = join(createTestDirectory(), 'config.yaml');
  const packages = { '@llmorch/*': { access: '$all', publish: '$all' } };
  const log = { type: 'stdout', level: 'error' };
  writeFileSync(config, JSON.stringify({ storage: 'storage', web: { enable: false }, packages, log }));
  const server = execa(getToolPath('verdaccio'), ['--config', config, '--listen', url], { reject: false });
  await vi.waitFor(() => fetch(`${url}-/ping`), { timeout: 60_000, interval: 100 });
  return {
    url,
    async [Symbol.asyncDispose]() {
      server.kill();
      await server;
    },
  };
}
